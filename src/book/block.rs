//! The blocks of a book, and ways to walk them.

use super::diagram::Diagram;
use super::game::{Game, GameTitle};
use super::inline::{Inline, NoteLabel};
use crate::structure::{Container, Grouping, Heading, ParagraphRole};

#[derive(Debug, Clone)]
pub(crate) enum Block {
    Heading(Box<Heading<Vec<Inline>>>),
    Paragraph(ParagraphRole, Vec<Inline>),
    Container(Box<Container<Self>>),
    Note(Box<NoteLabel>, Vec<Self>),
    Code(String),
    Rule,
    Diagram(Box<Diagram>),
    Game(Box<Game>),
    /// What is known of the game in prose whose heading has just come.
    GameTitle(Box<GameTitle>),
    /// The source of a diagram that could not be read.
    Unreadable(String),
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
    pub(crate) fn children(&self) -> Vec<&Vec<Self>> {
        match self {
            Self::Container(container) => container.children(),
            Self::Note(_, blocks) => vec![blocks],
            _ => Vec::new(),
        }
    }

    pub(crate) fn children_mut(&mut self) -> Vec<&mut Vec<Self>> {
        match self {
            Self::Container(container) => container.children_mut(),
            Self::Note(_, blocks) => vec![blocks],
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
        self.children().into_iter().flatten().for_each(|block| block.walk(visit));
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
