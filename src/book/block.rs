//! The blocks of a book, and ways to walk them.

use rayon::iter::Either;

use super::diagram::Diagram;
use super::game::{Game, GameTitle};
use super::inline::{Inline, NoteLabel};
use crate::structure::{Container, Grouping, Heading, ParagraphRole};

#[derive(Debug, Clone)]
pub(crate) enum Block {
    Heading(Box<Heading<Vec<Inline>>>),
    Paragraph(ParagraphRole, Vec<Inline>),
    Container(Box<Container<Self>>),
    Note(Box<Note>),
    Code(String),
    Rule,
    Diagram(Box<Diagram>),
    Game(Box<Game>),
    /// What is known of the game in prose whose heading has just come.
    GameTitle(Box<GameTitle>),
    /// The source of a diagram that could not be read.
    Unreadable(String),
}

#[derive(Debug, Clone)]
pub(crate) struct Note {
    pub(crate) label: NoteLabel,
    pub(crate) blocks: Vec<Block>,
}

impl From<Diagram> for Block {
    fn from(diagram: Diagram) -> Self {
        Self::Diagram(Box::new(diagram))
    }
}

impl Block {
    pub(crate) fn prose(content: Vec<Inline>) -> Self {
        Self::Paragraph(ParagraphRole::Prose, content)
    }

    pub(crate) fn group(grouping: Grouping, blocks: Vec<Self>) -> Self {
        Self::Container(Box::new(Container::Group(Box::new(grouping), blocks)))
    }

    pub(crate) fn heading_level(&self) -> Option<u8> {
        if let Self::Heading(heading) = self { Some(heading.level) } else { None }
    }

    /// Whether it is a paragraph that only marks a place.
    pub(crate) fn is_marker(&self) -> bool {
        let Self::Paragraph(_, content) = self else { return false };
        content.iter().all(|inline| inline.is_marker() || inline.is_blank())
    }

    /// Each list of blocks directly inside this one.
    pub(crate) fn children(&self) -> impl Iterator<Item = &Vec<Self>> {
        match self {
            Self::Container(container) => Either::Left(container.children()),
            Self::Note(note) => Either::Right(Some(&note.blocks).into_iter()),
            _ => Either::Right(None.into_iter()),
        }
    }

    pub(crate) fn children_mut(&mut self) -> impl Iterator<Item = &mut Vec<Self>> {
        match self {
            Self::Container(container) => Either::Left(container.children_mut()),
            Self::Note(note) => Either::Right(Some(&mut note.blocks).into_iter()),
            _ => Either::Right(None.into_iter()),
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
    #[inline]
    pub(crate) fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Self)) {
        visit(self);
        if self.has_children() {
            self.walk_children(visit);
        }
    }

    fn walk_children<'a>(&'a self, visit: &mut impl FnMut(&'a Self)) {
        for children in self.children() {
            for block in children {
                block.walk(visit);
            }
        }
    }

    fn has_children(&self) -> bool {
        matches!(self, Self::Container(_) | Self::Note(_))
    }

    /// The running text of this block itself.
    pub(crate) fn inlines(&self) -> &[Inline] {
        match self {
            Self::Heading(heading) => &heading.content,
            Self::Paragraph(_, content) => content,
            Self::Diagram(diagram) => &diagram.title,
            _ => &[],
        }
    }

    pub(crate) fn inlines_mut(&mut self) -> Option<&mut Vec<Inline>> {
        match self {
            Self::Heading(heading) => Some(&mut heading.content),
            Self::Paragraph(_, content) => Some(content),
            Self::Diagram(diagram) => Some(&mut diagram.title),
            _ => None,
        }
    }
}

/// Calls `visit` on every block, outer ones first.
pub(crate) fn walk_mut(blocks: &mut [Block], visit: &mut impl FnMut(&mut Block)) {
    for block in blocks {
        visit(block);
        if block.has_children() {
            for children in block.children_mut() {
                walk_mut(children, visit);
            }
        }
    }
}

/// Calls `visit` on each list of blocks that has a diagram among its own blocks, inner ones first.
pub(crate) fn each_list_with_diagrams(blocks: &mut [Block], visit: &mut impl FnMut(&mut [Block])) {
    let mut has_diagram = false;
    for block in blocks.iter_mut() {
        has_diagram |= matches!(block, Block::Diagram(_));
        if block.has_children() {
            for children in block.children_mut() {
                each_list_with_diagrams(children, visit);
            }
        }
    }
    if has_diagram {
        visit(blocks);
    }
}

/// Calls `visit` on every inline of every block, outer ones first.
pub(crate) fn walk_inlines_mut(blocks: &mut [Block], visit: &mut impl FnMut(&mut Inline)) {
    walk_mut(blocks, &mut |block| {
        for inline in block.inlines_mut().map_or(&mut [][..], Vec::as_mut_slice) {
            inline.walk_mut(visit);
        }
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
