//! Running text.

use std::borrow::Cow;

use super::notation::{Lexeme, MoveId};
use super::picture::Picture;
use crate::source::{Text, is_blank, squeeze, squeezed};
use crate::span::Span;
use crate::structure::{PrintPage, Run, Style, Target};

#[derive(Debug, Clone)]
pub(crate) enum Inline {
    /// The author's text, which may hold moves.
    Text(Run),
    /// The author's text, to be left exactly as it is.
    Literal(Box<Run>),
    Space,
    Break,
    Styled(Style, Vec<Self>),
    Link(Box<Link>),
    Picture(Box<Picture>),
    Anchor(String),
    PrintPage(Box<PrintPage>),
    NoteCall(NoteLabel),
    Task {
        is_done: bool,
    },
    /// The author's word on where the next moves start: a diagram's name, a FEN or `start`.
    Pin(String, Span),
    /// Stands in a sentence for the diagram that was taken out of it.
    Pointer,
    Notated(Box<Notated>),
}

/// A paragraph, heading or cell that has notation. Its text stays as the author wrote it.
#[derive(Debug, Clone)]
pub(crate) struct Notated {
    pub(crate) content: Vec<Inline>,
    pub(crate) lexemes: Box<[Lexeme]>,
    /// The first move in a later cell of its row, which a number in this cell may belong to.
    pub(crate) later_move: Option<MoveId>,
}

#[derive(Debug, Clone)]
pub(crate) struct Link {
    /// The destination as the author wrote it.
    pub(crate) address: String,
    /// Whether that is the name of a file anywhere in the book.
    pub(crate) is_by_name: bool,
    /// Of a link that leads nowhere, only the text is kept.
    pub(crate) target: Option<Target>,
    pub(crate) content: Vec<Inline>,
    pub(crate) span: Span,
}

/// What ties a footnote to its calls.
#[derive(Debug, Clone)]
pub(crate) struct NoteLabel {
    pub(crate) written: String,
    /// Its place in the order of calls, from 1.
    pub(crate) number: usize,
    /// Whether this is the first call of a note, or a note that has one.
    pub(crate) is_linked_back: bool,
}

impl NoteLabel {
    pub(crate) fn new(written: String) -> Self {
        Self { written, number: 0, is_linked_back: false }
    }
}

impl From<Text> for Inline {
    fn from(text: Text) -> Self {
        Self::Text(text.into())
    }
}

impl Inline {
    pub(crate) fn literal(text: impl Into<String>) -> Self {
        Self::Literal(Box::new(Text::new(text.into(), Span::NOWHERE).into()))
    }

    pub(crate) fn children(&self) -> &[Self] {
        match self {
            Self::Styled(_, content) => content,
            Self::Link(link) => &link.content,
            Self::Notated(notated) => &notated.content,
            _ => &[],
        }
    }

    pub(crate) fn children_mut(&mut self) -> Option<&mut Vec<Self>> {
        match self {
            Self::Styled(_, content) => Some(content),
            Self::Link(link) => Some(&mut link.content),
            Self::Notated(notated) => Some(&mut notated.content),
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

    #[inline]
    pub(crate) fn walk_mut(&mut self, visit: &mut impl FnMut(&mut Self)) {
        visit(self);
        if let Some(children) = self.children_mut() {
            Self::walk_all_mut(children, visit);
        }
    }

    fn walk_all_mut(all: &mut [Self], visit: &mut impl FnMut(&mut Self)) {
        for inline in all {
            inline.walk_mut(visit);
        }
    }

    /// The text of this inline itself, without that of its children.
    pub(crate) fn own_text(&self) -> &str {
        match self {
            Self::Text(run) => run.text.as_str(),
            Self::Literal(run) => run.text.as_str(),
            Self::Space | Self::Break => " ",
            Self::Picture(picture) => &picture.alt,
            _ => "",
        }
    }

    /// Whether it is nothing but space.
    pub(crate) fn is_blank(&self) -> bool {
        match self {
            Self::Styled(_, content) => content.iter().all(Self::is_blank),
            Self::Link(link) => !link.content.is_empty() && link.content.iter().all(Self::is_blank),
            Self::Text(_) | Self::Literal(_) | Self::Space | Self::Break => {
                self.own_text().chars().all(is_blank)
            }
            _ => false,
        }
    }

    /// Whether it only marks a place.
    pub(crate) fn is_marker(&self) -> bool {
        matches!(self, Self::Anchor(_) | Self::PrintPage(_) | Self::Pin(..))
    }
}

/// The text of `inlines` without any markup, on one line.
pub(crate) fn plain_text(inlines: &[Inline]) -> String {
    plain_text_of(inlines).into_owned()
}

/// The same, with no copy if it stands like that in the one text that they have.
pub(crate) fn plain_text_of(inlines: &[Inline]) -> Cow<'_, str> {
    match inlines {
        [Inline::Text(only)] => return squeezed(only.text.as_str()),
        [Inline::Styled(_, content)] => return plain_text_of(content),
        _ => {}
    }
    let mut text = String::with_capacity(text_length(inlines));
    for inline in inlines {
        inline.walk(&mut |inline| text.push_str(inline.own_text()));
    }
    squeeze(&text).into()
}

/// How many bytes of text there are in `inlines`, with all that is inside them.
pub(crate) fn text_length(inlines: &[Inline]) -> usize {
    let mut length = 0;
    for inline in inlines {
        inline.walk(&mut |inline| length += inline.own_text().len());
    }
    length
}

/// The first piece of text in `inlines` that is not blank. Unlike [`plain_text`] it copies nothing,
/// and it mostly shows that nothing more need be looked at.
pub(crate) fn first_text(inlines: &[Inline]) -> &str {
    for inline in inlines {
        let text = match inline.children() {
            [] => inline.own_text().trim_start_matches(is_blank),
            children => first_text(children),
        };
        if !text.is_empty() {
            return text;
        }
    }
    ""
}

/// The word with which [`first_text`] starts, or else its first character.
pub(crate) fn first_word(inlines: &[Inline]) -> &str {
    let text = first_text(inlines);
    let ascii = text.bytes().take_while(u8::is_ascii_alphabetic).count();
    let rest = text[ascii..].trim_start_matches(char::is_alphabetic);
    &text[..text.ceil_char_boundary((text.len() - rest.len()).max(1))]
}
