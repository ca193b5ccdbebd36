//! The book between reading and writing.
//!
//! Readers make [`Block`]s that still hold chess: diagrams, games and notation. The narrator
//! replaces those with words and figures, and writers see only what is left.

mod address;
mod diagram;
mod game;
mod inline;
mod metadata;
mod picture;
mod tally;

pub(crate) use address::{host_of, web_address};
pub(crate) use diagram::{Diagram, Figure, Origin, OriginKind, Placing};
pub(crate) use game::{Game, Line, Step, Unplayed};
pub(crate) use inline::{
    Inline, Link, Meaning, Notation, Pause, SpokenMove, Style, Target, Token, plain_text,
};
pub(crate) use metadata::{Metadata, Stylesheet};
pub(crate) use picture::{Asset, MediaType, Picture};
pub(crate) use tally::Tally;

#[derive(Debug, Clone)]
pub(crate) enum Block {
    Heading(Heading),
    Paragraph(Role, Vec<Inline>),
    List(List),
    Table(Table),
    Group(Group),
    Code(String),
    Rule,
    /// Before narration only.
    Diagram(Box<Diagram>),
    /// Before narration only.
    Game(Box<Game>),
    /// After narration only.
    Figure(Box<Figure>),
}

#[derive(Debug, Clone)]
pub(crate) struct Heading {
    /// From 1 to 6 once narrated. Until then only its order among the levels counts.
    pub(crate) level: u8,
    pub(crate) id: String,
    pub(crate) content: Vec<Inline>,
}

/// What a paragraph is for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    Prose,
    /// Nothing but moves.
    Score,
    /// The players of a game that has no heading.
    Title,
    /// Where and when a game was played, and the like.
    Facts,
    Result,
    /// Tells the reader where they are, or links to where they may go.
    Signpost,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct List {
    pub(crate) items: Vec<Item>,
    /// Whether the items carry their own numbers, as moves do.
    pub(crate) is_bare: bool,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Item {
    pub(crate) number: Option<u32>,
    pub(crate) blocks: Vec<Block>,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Table {
    pub(crate) rows: Vec<Vec<Cell>>,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Cell {
    pub(crate) is_header: bool,
    pub(crate) alignment: Option<Alignment>,
    /// How many columns and rows it covers beyond its own.
    pub(crate) extra_span: (u32, u32),
    pub(crate) blocks: Vec<Block>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Alignment {
    Centre,
    Right,
}

#[derive(Debug, Clone)]
pub(crate) struct Group {
    pub(crate) kind: GroupKind,
    pub(crate) blocks: Vec<Block>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum GroupKind {
    Quote,
    Variation,
    /// Only while reading: a footnote, with its label.
    Note(String),
    NumberedNote {
        number: usize,
        is_called: bool,
    },
    /// The source of a diagram that could not be read.
    Unreadable,
}

impl Block {
    pub(crate) fn prose(content: Vec<Inline>) -> Self {
        Self::Paragraph(Role::Prose, content)
    }

    /// Keeps the text of a diagram that could not be read.
    pub(crate) fn unreadable(source: &str) -> Self {
        let blocks = vec![Self::Code(source.trim_matches('\n').to_owned())];
        Self::Group(Group { kind: GroupKind::Unreadable, blocks })
    }

    /// Each list of blocks directly inside this one.
    pub(crate) fn children_mut(&mut self) -> Vec<&mut Vec<Self>> {
        match self {
            Self::List(list) => list.items.iter_mut().map(|item| &mut item.blocks).collect(),
            Self::Table(table) => {
                table.rows.iter_mut().flatten().map(|cell| &mut cell.blocks).collect()
            }
            Self::Group(group) => vec![&mut group.blocks],
            _ => Vec::new(),
        }
    }

    /// The diagram that this block is, or those of the game that it is.
    pub(crate) fn diagrams_mut(&mut self) -> Vec<&mut Diagram> {
        match self {
            Self::Diagram(diagram) => vec![diagram],
            Self::Game(game) => game.diagrams_mut(),
            _ => Vec::new(),
        }
    }

    /// Calls `visit` on this block and then on every block inside it.
    pub(crate) fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Self)) {
        visit(self);
        let mut inside = |blocks: &'a [Self]| blocks.iter().for_each(|block| block.walk(visit));
        match self {
            Self::List(list) => list.items.iter().for_each(|item| inside(&item.blocks)),
            Self::Table(table) => table.rows.iter().flatten().for_each(|cell| inside(&cell.blocks)),
            Self::Group(group) => inside(&group.blocks),
            _ => {}
        }
    }

    /// The running text of this block itself.
    pub(crate) fn inlines(&self) -> &[Inline] {
        match self {
            Self::Heading(Heading { content, .. }) | Self::Paragraph(_, content) => content,
            Self::Diagram(diagram) => &diagram.title,
            Self::Figure(figure) => &figure.caption,
            _ => &[],
        }
    }

    pub(crate) fn inlines_mut(&mut self) -> Option<&mut Vec<Inline>> {
        match self {
            Self::Heading(Heading { content, .. }) | Self::Paragraph(_, content) => Some(content),
            Self::Diagram(diagram) => Some(&mut diagram.title),
            Self::Figure(figure) => Some(&mut figure.caption),
            _ => None,
        }
    }
}

/// Calls `visit` on every block, outer ones first.
pub(crate) fn walk_mut(blocks: &mut [Block], visit: &mut impl FnMut(&mut Block)) {
    for block in blocks {
        visit(block);
        for children in block.children_mut() {
            walk_mut(children, visit);
        }
    }
}

/// Calls `visit` on every inline of every block, outer ones first.
pub(crate) fn walk_inlines_mut(blocks: &mut [Block], visit: &mut impl FnMut(&mut Inline)) {
    walk_mut(blocks, &mut |block| {
        block.inlines_mut().into_iter().flatten().for_each(|inline| inline.walk_mut(visit));
    });
}

/// Every diagram in reading order, those of games included.
pub(crate) fn diagrams(blocks: &[Block]) -> Vec<&Diagram> {
    let mut found = Vec::new();
    for block in blocks {
        block.walk(&mut |block| match block {
            Block::Diagram(diagram) => found.push(&**diagram),
            Block::Game(game) => found.extend(game.diagrams()),
            _ => {}
        });
    }
    found
}

/// `text` as an id or a file name, made the way GitHub makes the id of a heading. Ids of our own
/// hold a full stop, which this never does.
pub(crate) fn slug(text: &str) -> String {
    let ascii = deunicode::deunicode_with_tofu(text.trim(), "");
    let keep = |symbol: char| match symbol {
        ' ' | '\n' | '-' => Some('-'),
        '_' => Some('_'),
        _ => symbol.is_ascii_alphanumeric().then(|| symbol.to_ascii_lowercase()),
    };
    ascii.chars().filter_map(keep).collect()
}

/// A slug of at most `length` characters with no doubled or outer hyphen, or `fallback`.
pub(crate) fn file_stem(text: &str, length: usize, fallback: &str) -> String {
    let slug = slug(&text.replace(['.', '/'], " "));
    let mut stem =
        slug.split(['-', '_']).filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-");
    stem.truncate(length);
    if stem.is_empty() { fallback } else { stem.trim_end_matches('-') }.to_owned()
}
