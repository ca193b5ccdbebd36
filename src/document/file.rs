//! A file as a whole.

use std::borrow::Cow;
use std::collections::HashMap;

use kurbo::BezPath;

use super::block::DocBlock;
use super::facsimile::Facsimile;
use super::inline::doc_text;
use crate::diagnostic::{Code, Finding};
use crate::language::Direction;
use crate::source::{Location, Sources};
use crate::span::Span;

/// The font of text that a machine has recognised in a picture, and so may have got wrong.
pub(crate) const RECOGNISED_FONT: &str = "(recognised)";

#[derive(Debug)]
pub(crate) struct Document {
    pub(crate) blocks: Vec<DocBlock>,
    pub(crate) sources: Sources,
    pub(crate) metadata: DocMetadata,
    /// Whether a person typed the sources. They may then hold markup that their format does not
    /// know, and their notes are wherever it was handy to write them.
    pub(crate) is_typed: bool,
    /// Whether it keeps the layout of print, in which a caption is just a line beside its figure,
    /// and a figure may interrupt a sentence.
    pub(crate) has_print_layout: bool,
    /// In order.
    pub(crate) facsimiles: Vec<Facsimile>,
    /// The outlines of the glyphs that stand alone in their font, by that font and their character.
    pub(crate) glyphs: HashMap<(String, char), BezPath>,
    pub(crate) allowances: Vec<Allowance>,
    pub(crate) findings: Vec<Finding>,
}

impl Document {
    pub(crate) fn new(sources: Sources) -> Self {
        Self {
            blocks: Vec::new(),
            sources,
            metadata: DocMetadata::default(),
            is_typed: false,
            has_print_layout: false,
            facsimiles: Vec::new(),
            glyphs: HashMap::new(),
            allowances: Vec::new(),
            findings: Vec::new(),
        }
    }

    /// Enough of its text to tell how it writes things.
    pub(crate) fn sample(&self) -> Cow<'_, str> {
        const SAMPLE_BYTES: usize = 256 << 10;
        fn collect(blocks: &[DocBlock], sample: &mut String) {
            for block in blocks {
                if sample.len() > SAMPLE_BYTES {
                    return;
                }
                match block {
                    DocBlock::Code(code) => sample.push_str(code.code.as_str()),
                    _ => sample.extend(block.paragraph().map(|own| doc_text(&own.content))),
                }
                sample.push('\n');
                for inner in block.children() {
                    collect(inner, sample);
                }
            }
        }
        if self.is_typed {
            return self.sources.first().text.as_str().into();
        }
        let mut sample = String::new();
        collect(&self.blocks, &mut sample);
        sample.into()
    }
}

/// What a file says about itself, as it says it.
#[derive(Debug, Clone, Default)]
pub(crate) struct DocMetadata {
    pub(crate) title: Option<String>,
    pub(crate) authors: Vec<String>,
    pub(crate) language: Option<String>,
    pub(crate) direction: Option<Direction>,
    pub(crate) publisher: Option<String>,
    pub(crate) rights: Option<String>,
    pub(crate) description: Option<String>,
    pub(crate) date: Option<String>,
    /// The edition whose pages it marks.
    pub(crate) page_source: Option<String>,
    pub(crate) cover: Option<Location>,
    /// Whether some of its text was recognised by a machine.
    pub(crate) is_recognised: bool,
}

/// A kind of diagnostic that the author has allowed for one block.
#[derive(Debug, Clone)]
pub(crate) struct Allowance {
    pub(crate) code: Code,
    pub(crate) span: Span,
}

impl Allowance {
    pub(crate) fn covers(&self, code: Code, span: Span) -> bool {
        self.code == code && self.span.covers(span.before())
    }
}
