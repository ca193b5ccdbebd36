//! Every picture of a book, with the position that the book gives it.

use crate::book::{Block, Diagram, Inline, Picture};
use crate::diagnostic::{Code, Diagnostic, Finding, Place};
use crate::pipeline::Unit;
use crate::project::Project;
use crate::source::Asset;
use crate::span::Span;

/// One use of a picture file.
pub(super) struct Sighting {
    /// Its key in `positions.toml`.
    pub(super) key: String,
    pub(super) asset: Asset,
    pub(super) diagram: Option<Diagram>,
    place: Place,
}

impl Sighting {
    /// The diagram, if it is the author's word and not an earlier reading.
    pub(super) fn label(&self) -> Option<&Diagram> {
        self.diagram.as_ref().filter(|diagram| !diagram.is_unchecked)
    }

    pub(super) fn remark(&self, code: Code, message: String, hint: &str) -> Diagnostic {
        Finding::of_file(code, message, hint).at(&self.place)
    }
}

pub(super) fn in_unit(mut unit: Unit, project: &Project) -> (Vec<Sighting>, Vec<Diagnostic>) {
    let mut found: Vec<(Span, Picture, Option<Diagram>)> = Vec::new();
    let mut visit = |block: &Block| {
        if let Block::Diagram(diagram) = block
            && let Some(picture) = &diagram.picture
        {
            found.push((diagram.at(), (**picture).clone(), Some((**diagram).clone())));
        }
        for inline in block.inlines() {
            inline.walk(&mut |inline| match inline {
                Inline::Picture(picture) if !picture.has_alternative => {
                    found.push((picture.span.before(), (**picture).clone(), None))
                }
                _ => {}
            });
        }
    };
    unit.read(project, |blocks| blocks.iter().for_each(|block| block.walk(&mut visit)));
    found.sort_by_key(|(at, ..)| *at);
    found.dedup_by_key(|(at, ..)| *at);
    let mut counter = unit.sources.line_counter();
    let sighting = |(span, picture, diagram): (Span, Picture, _)| {
        Some(Sighting {
            key: picture.key,
            asset: picture.asset?,
            diagram,
            place: counter.place(span),
        })
    };
    (found.into_iter().filter_map(sighting).collect(), unit.diagnostics())
}
