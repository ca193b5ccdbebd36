//! The running text of a script.

use std::sync::Arc;

use compact_str::CompactString;
use shakmaty::uci::UciMove;

use super::chart::ChartStop;
use crate::book::MoveId;
use crate::source::{Asset, squeeze};
use crate::structure::{PrintPage, RunFormat, Style, Target};

#[derive(Debug, Clone)]
pub(crate) enum ScriptInline {
    /// The author's text, with its language and direction where those are not the book's.
    Text(CompactString, Option<Arc<RunFormat>>),
    /// Our own wording, in the language of the pack.
    Words(CompactString),
    Space,
    Break,
    Styled(Style, Vec<Self>),
    Link(Box<ScriptLink>),
    Picture(Box<Illustration>),
    Anchor(String),
    PrintPage(Box<PrintPage>),
    Move(SpokenMove),
}

#[derive(Debug, Clone)]
pub(crate) struct ScriptLink {
    pub(crate) target: Target,
    pub(crate) content: Vec<ScriptInline>,
    /// Whether the narrator made it, and not the author.
    pub(crate) is_ours: bool,
}

/// A picture that is no diagram.
#[derive(Debug, Clone)]
pub(crate) struct Illustration {
    pub(crate) alt: String,
    pub(crate) title: String,
    pub(crate) is_decorative: bool,
    pub(crate) asset: Option<Asset>,
    /// Where a picture on the web is. It is never fetched, but the reader may follow a link to it.
    pub(crate) address: Option<String>,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct SpokenMove {
    pub(crate) words: String,
    /// Present exactly when the move was played on a board.
    pub(crate) uci: Option<UciMove>,
    /// The FEN after it, and its place in a game whose moves were given, for the explorable board.
    pub(crate) fen: Option<Arc<str>>,
    pub(crate) stop: Option<ChartStop>,
    /// What the games of its book know it by, if it stands in prose.
    pub(crate) token: Option<MoveId>,
    /// Whether a number or dots come straight before it there.
    pub(crate) is_numbered: bool,
    /// Whether its words there are a sentence of their own, and no part of the author's.
    pub(crate) is_sentence: bool,
}

impl ScriptInline {
    pub(crate) fn text(text: impl Into<CompactString>) -> Self {
        Self::Text(text.into(), None)
    }

    pub(crate) fn words(words: impl Into<CompactString>) -> Self {
        Self::Words(words.into())
    }

    /// A link of our own.
    pub(crate) fn link(target: Target, content: Self) -> Self {
        Self::Link(Box::new(ScriptLink { target, content: vec![content], is_ours: true }))
    }

    pub(crate) fn children(&self) -> &[Self] {
        match self {
            Self::Styled(_, content) => content,
            Self::Link(link) => &link.content,
            _ => &[],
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

    /// The text of this inline itself, without that of its children.
    pub(crate) fn own_text(&self) -> &str {
        match self {
            Self::Text(text, _) | Self::Words(text) => text,
            Self::Space | Self::Break => " ",
            Self::Picture(picture) => &picture.alt,
            Self::Move(spoken) => &spoken.words,
            Self::Styled(..) | Self::Link(_) | Self::Anchor(_) | Self::PrintPage(_) => "",
        }
    }
}

/// The text of `content` without any markup, on one line.
pub(crate) fn script_text(content: &[ScriptInline]) -> String {
    if let [ScriptInline::Text(only, _)] = content {
        return squeeze(only);
    }
    let mut text = String::with_capacity(content.iter().map(|own| own.own_text().len()).sum());
    for inline in content {
        inline.walk(&mut |inline| text.push_str(inline.own_text()));
    }
    squeeze(&text)
}
