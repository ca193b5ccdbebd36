//! The running text of a document.

use crate::source::{Framing, Location, Text, is_blank, squeeze};
use crate::span::Span;
use crate::structure::{Run, Style};

#[derive(Debug, Clone)]
pub(crate) enum DocInline {
    Text(Run),
    /// Text that is to be left exactly as it is.
    Literal(Box<Run>),
    /// A tag as it was typed, which shows nothing by itself but may hold data.
    Tag(Text),
    /// Something that looks like a tag, and is none that the format knows: `<Kasparov>`.
    UnknownTag(Text),
    Break(Span),
    Styled(Style, Vec<Self>, Span),
    Link(Box<DocLink>),
    Picture(Box<DocPicture>),
    /// An empty element that may show a small picture, with the symbol for that.
    Icon(char, Span),
    Anchor(String),
    /// The number of the printed page that starts here.
    PrintPage(String),
    /// What a `rotnbook:from` comment says.
    From(String, Span),
    /// The label of a footnote.
    NoteCall(String, Span),
    /// The box of a task list.
    Task {
        is_done: bool,
    },
}

#[derive(Debug, Clone)]
pub(crate) struct DocLink {
    /// The destination as the author wrote it.
    pub(crate) address: String,
    /// Whether that is the name of a file anywhere in the book, as in Obsidian.
    pub(crate) is_by_name: bool,
    pub(crate) content: Vec<DocInline>,
    pub(crate) span: Span,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct DocPicture {
    /// The path or address as the author wrote it.
    pub(crate) source: String,
    /// Where it is, if its reader knows that and there is no path to it.
    pub(crate) location: Option<Location>,
    /// As in [`DocLink`].
    pub(crate) is_by_name: bool,
    pub(crate) alt: String,
    pub(crate) title: String,
    /// Whether the author says that it tells a reader nothing.
    pub(crate) is_decorative: bool,
    pub(crate) framing: Framing,
    /// Whether it shares its place with something else, so that its file is not all that is shown.
    pub(crate) is_overlaid: bool,
    /// Its `data-` attributes.
    pub(crate) data: Vec<(String, String)>,
    pub(crate) span: Span,
}

impl DocLink {
    pub(crate) fn new(address: impl Into<String>, span: Span) -> Self {
        Self { address: address.into(), is_by_name: false, content: Vec::new(), span }
    }
}

impl DocInline {
    pub(crate) fn children(&self) -> &[Self] {
        match self {
            Self::Styled(_, content, _) => content,
            Self::Link(link) => &link.content,
            _ => &[],
        }
    }

    pub(crate) fn children_mut(&mut self) -> Option<&mut Vec<Self>> {
        match self {
            Self::Styled(_, content, _) => Some(content),
            Self::Link(link) => Some(&mut link.content),
            _ => None,
        }
    }

    /// Calls `visit` on this inline and on all inside it. Most have none, and need no further call.
    #[inline]
    pub(crate) fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Self)) {
        visit(self);
        if !self.children().is_empty() {
            self.walk_children(visit);
        }
    }

    fn walk_children<'a>(&'a self, visit: &mut impl FnMut(&'a Self)) {
        for child in self.children() {
            child.walk(visit);
        }
    }

    pub(crate) fn span(&self) -> Span {
        match self {
            Self::Text(Run { text, .. }) | Self::Tag(text) | Self::UnknownTag(text) => text.span(),
            Self::Literal(run) => run.text.span(),
            Self::Break(span)
            | Self::Styled(.., span)
            | Self::NoteCall(_, span)
            | Self::Icon(_, span) => *span,
            Self::Link(link) => link.span,
            Self::Picture(picture) => picture.span,
            Self::Anchor(_) | Self::PrintPage(_) | Self::From(..) | Self::Task { .. } => {
                Span::NOWHERE
            }
        }
    }

    /// The text of this inline itself, without that of its children.
    pub(crate) fn own_text(&self) -> &str {
        match self {
            Self::Text(Run { text, .. }) | Self::UnknownTag(text) => text.as_str(),
            Self::Literal(run) => run.text.as_str(),
            Self::Break(_) => " ",
            _ => "",
        }
    }

    /// Whether it is nothing but space.
    pub(crate) fn is_blank(&self) -> bool {
        match self {
            Self::Styled(_, content, _) => content.iter().all(Self::is_blank),
            Self::Link(link) => !link.content.is_empty() && link.content.iter().all(Self::is_blank),
            Self::Text(_) | Self::Literal(_) | Self::Break(_) => {
                self.own_text().chars().all(is_blank)
            }
            _ => false,
        }
    }

    /// Whether it only marks a place.
    pub(crate) fn is_marker(&self) -> bool {
        matches!(self, Self::Anchor(_) | Self::PrintPage(_) | Self::From(..))
    }
}

/// The text of `content` without any markup, on one line.
pub(crate) fn doc_text(content: &[DocInline]) -> String {
    let mut text = String::new();
    for inline in content {
        inline.walk(&mut |inline| text.push_str(inline.own_text()));
    }
    squeeze(&text)
}
