//! Running text.

use std::sync::Arc;

use shakmaty::uci::UciMove;
use shakmaty::{Chess, Move, Role};

use super::{Block, Picture};
use crate::chess::{Annotation, Man, Outcome, Ply, SquareName, Written};

#[derive(Debug, Clone)]
pub(crate) enum Inline {
    /// The author's text, which may hold moves.
    Text(Text),
    /// The author's text, to be left exactly as it is.
    Literal(String),
    /// Our own wording, in the language of the pack.
    Words(String),
    Space,
    Break,
    Styled(Style, Vec<Inline>),
    Link(Box<Link>),
    Picture(Box<Picture>),
    Anchor(String),
    /// Only while reading: a diagram or game that is yet to be lifted out of its paragraph.
    Blocks(Vec<Block>),
    /// Before narration only.
    Notation(Box<Notation>),
    /// After narration only.
    Move(SpokenMove),
}

#[derive(Debug, Clone)]
pub(crate) struct Text {
    pub(crate) text: String,
    /// Its offset in the source.
    pub(crate) at: usize,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Style {
    Emphasis,
    Strong,
    Code,
    Deleted,
    Inserted,
    Marked,
    Subscript,
    Superscript,
}

#[derive(Debug, Clone)]
pub(crate) struct Link {
    pub(crate) target: Target,
    pub(crate) content: Vec<Inline>,
    /// Where it is in the source; empty for a link of our own.
    pub(crate) span: std::ops::Range<usize>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Target {
    /// Only while reading: the destination as the author wrote it.
    Unresolved(String),
    /// Only while reading: a note or heading named as Obsidian does.
    Wiki(String),
    Web(String),
    /// An id in the same file.
    Here(String),
    /// An id in the input with this index, or its start when the id is empty.
    File(usize, String),
    /// Only while reading: a footnote, by its label.
    Note(String),
    NumberedNote {
        number: usize,
        is_first_call: bool,
    },
    /// The place in the text where the footnote with this number is first called.
    NoteCall(usize),
    /// A dead link, of which only the text is kept.
    Nowhere,
}

/// A piece of chess notation in running text.
#[derive(Debug, Clone)]
pub(crate) struct Notation {
    pub(crate) token: Token,
    /// As the author wrote it.
    pub(crate) source: String,
    /// Whether its paragraph or cell holds nothing but moves.
    pub(crate) is_score: bool,
    pub(crate) starts_sentence: bool,
    /// What must follow its words to keep them apart from what comes next.
    pub(crate) pause: Pause,
    /// Whether it touches the token before it, as `!` does, so that words need a space.
    pub(crate) is_glued: bool,
    /// Whether it touches a word after it, as a sign may touch its square.
    pub(crate) touches_word: bool,
}

#[derive(Debug, Clone)]
pub(crate) enum Token {
    /// A move number, and whether its words must say whose move it is.
    Number {
        ply: Ply,
        names_side: bool,
    },
    /// Dots with no number, which say that the next move is Black's.
    Ellipsis,
    /// Dots that only fill the place of a move yet to come.
    Filler,
    /// A move, with its meaning when that is certain.
    Move(Written, Option<Box<Meaning>>),
    Annotation(Annotation),
    Outcome(Outcome),
    Figurine(Role),
    /// A further square of a manoeuvre.
    Waypoint(shakmaty::Square),
    /// A square in descriptive notation, such as `KB3`.
    Square(SquareName),
    /// A man in descriptive notation, such as `QBP`.
    Man(Man),
    /// Stands in a sentence for the diagram that was lifted out of it.
    Pointer,
    /// The box of a task list.
    Task {
        is_done: bool,
    },
}

#[derive(Debug, Clone)]
pub(crate) struct Meaning {
    pub(crate) before: Chess,
    pub(crate) chosen: Move,
    /// False where the move is the same on several boards, of which `before` is only one.
    pub(crate) is_only_board: bool,
}

impl Notation {
    /// A token in the middle of a sentence.
    pub(crate) fn new(token: Token, source: &str) -> Self {
        let source = source.to_owned();
        Self {
            token,
            source,
            is_score: false,
            starts_sentence: false,
            pause: Pause::None,
            is_glued: false,
            touches_word: false,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Pause {
    None,
    Comma,
    Semicolon,
    FullStop,
}

#[derive(Debug, Clone)]
pub(crate) struct SpokenMove {
    pub(crate) words: String,
    /// Present exactly when the move was played on a board.
    pub(crate) uci: Option<UciMove>,
    /// The FEN before and after it, for the explorable board.
    pub(crate) fens: Option<Box<[Arc<str>; 2]>>,
}

impl Inline {
    pub(crate) fn text(text: impl Into<String>, at: usize) -> Self {
        Self::Text(Text { text: text.into(), at })
    }

    pub(crate) fn words(words: impl Into<String>) -> Self {
        Self::Words(words.into())
    }

    /// A token that stands for no text of the author's.
    pub(crate) fn notation(token: Token) -> Self {
        Self::Notation(Box::new(Notation::new(token, "")))
    }

    pub(crate) fn link(target: Target, content: Self) -> Self {
        Self::Link(Box::new(Link { target, content: vec![content], span: 0..0 }))
    }

    pub(crate) fn children(&self) -> &[Self] {
        match self {
            Self::Styled(_, content) => content,
            Self::Link(link) => &link.content,
            _ => &[],
        }
    }

    pub(crate) fn children_mut(&mut self) -> Option<&mut Vec<Self>> {
        match self {
            Self::Styled(_, content) => Some(content),
            Self::Link(link) => Some(&mut link.content),
            _ => None,
        }
    }

    pub(crate) fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Self)) {
        visit(self);
        self.children().iter().for_each(|child| child.walk(visit));
    }

    pub(crate) fn walk_mut(&mut self, visit: &mut impl FnMut(&mut Self)) {
        visit(self);
        self.children_mut().into_iter().flatten().for_each(|child| child.walk_mut(visit));
    }

    /// The text of this inline itself, without that of its children.
    pub(crate) fn own_text(&self) -> &str {
        match self {
            Self::Text(Text { text, .. }) | Self::Literal(text) | Self::Words(text) => text,
            Self::Space | Self::Break => " ",
            Self::Picture(picture) => &picture.alt,
            Self::Notation(notation) => &notation.source,
            Self::Move(spoken) => &spoken.words,
            Self::Styled(..) | Self::Link(_) | Self::Anchor(_) | Self::Blocks(_) => "",
        }
    }

    /// Whether a reader would find nothing here.
    pub(crate) fn is_blank(&self) -> bool {
        !matches!(self, Self::Picture(_) | Self::Blocks(_) | Self::Anchor(_) | Self::Notation(_))
            && !matches!(self, Self::Link(link) if link.content.is_empty())
            && self.own_text().chars().all(crate::source::is_blank)
            && self.children().iter().all(Self::is_blank)
    }
}

/// The text of `inlines` without any markup, on one line.
pub(crate) fn plain_text(inlines: &[Inline]) -> String {
    let mut text = String::new();
    for inline in inlines {
        inline.walk(&mut |inline| text.push_str(inline.own_text()));
    }
    crate::source::squeeze(&text)
}
