//! The blocks of a document.

use std::sync::Arc;

use rayon::iter::Either;

use super::inline::DocInline;
use crate::source::Text;
use crate::span::Span;
use crate::structure::{Container, Heading, RunFormat};

#[derive(Debug, Clone)]
pub(crate) enum DocBlock {
    Heading(Box<Heading<Paragraph>>),
    Paragraph(Paragraph),
    Container(Box<Container<Self>>, Span),
    Code(Box<CodeBlock>),
    /// A footnote, with the label by which it is called.
    Note(String, Vec<Self>),
    Rule(Span),
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Paragraph {
    pub(crate) content: Vec<DocInline>,
    pub(crate) span: Span,
    /// Whether it is inside raw HTML, where `migrate` can put no Markdown.
    pub(crate) is_html: bool,
}

#[derive(Debug, Clone)]
pub(crate) struct CodeBlock {
    /// Its language, and whatever follows that.
    pub(crate) info: String,
    pub(crate) code: Text,
    pub(crate) format: Option<Arc<RunFormat>>,
    pub(crate) span: Span,
    /// Whether only its indentation makes it code, which its author may not have meant.
    pub(crate) is_indented: bool,
}

impl DocBlock {
    pub(crate) fn paragraph(&self) -> Option<&Paragraph> {
        match self {
            Self::Heading(heading) => Some(&heading.content),
            Self::Paragraph(paragraph) => Some(paragraph),
            _ => None,
        }
    }

    pub(crate) fn paragraph_mut(&mut self) -> Option<&mut Paragraph> {
        match self {
            Self::Heading(heading) => Some(&mut heading.content),
            Self::Paragraph(paragraph) => Some(paragraph),
            _ => None,
        }
    }

    pub(crate) fn children(&self) -> impl Iterator<Item = &Vec<Self>> {
        match self {
            Self::Container(container, _) => Either::Left(container.children()),
            Self::Note(_, blocks) => Either::Right(Some(blocks).into_iter()),
            _ => Either::Right(None.into_iter()),
        }
    }

    pub(crate) fn span(&self) -> Span {
        match self {
            Self::Heading(heading) => heading.content.span,
            Self::Paragraph(Paragraph { span, .. })
            | Self::Container(_, span)
            | Self::Rule(span) => *span,
            Self::Code(code) => code.span,
            Self::Note(_, blocks) => {
                blocks.iter().map(Self::span).reduce(Span::to).unwrap_or_default()
            }
        }
    }
}

/// Calls `visit` on every block, outer ones first.
pub(crate) fn each_block_mut(blocks: &mut [DocBlock], visit: &mut impl FnMut(&mut DocBlock)) {
    for block in blocks {
        visit(block);
        match block {
            DocBlock::Container(container, _) => {
                for inner in container.children_mut() {
                    each_block_mut(inner, visit);
                }
            }
            DocBlock::Note(_, inner) => each_block_mut(inner, visit),
            _ => {}
        }
    }
}

/// Calls `visit` on the content of every paragraph and heading, and on that of each inline in it.
pub(crate) fn each_content_mut(
    blocks: &mut [DocBlock],
    visit: &mut impl FnMut(&mut Vec<DocInline>),
) {
    fn descend(content: &mut Vec<DocInline>, visit: &mut impl FnMut(&mut Vec<DocInline>)) {
        visit(content);
        content
            .iter_mut()
            .filter_map(DocInline::children_mut)
            .for_each(|inner| descend(inner, visit));
    }
    each_block_mut(blocks, &mut |block| {
        if let Some(paragraph) = block.paragraph_mut() {
            descend(&mut paragraph.content, visit);
        }
    });
}
