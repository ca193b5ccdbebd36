//! Every picture of a book, with the position that the book gives it.

use crate::book::{Asset, Block, Diagram, Inline, Picture};
use crate::diagnostic::{Code, Diagnostic, Finding};
use crate::pipeline::Unit;
use crate::project::Project;

/// One use of a picture file.
pub(super) struct Sighting {
    /// Its key in `positions.toml`.
    pub(super) key: String,
    pub(super) asset: Asset,
    pub(super) diagram: Option<Diagram>,
    /// Only its file, line and column are meant.
    place: Diagnostic,
}

impl Sighting {
    /// The diagram, if it is the author's word and not an earlier reading.
    pub(super) fn label(&self) -> Option<&Diagram> {
        self.diagram.as_ref().filter(|diagram| !diagram.is_unchecked)
    }

    pub(super) fn remark(&self, code: Code, message: String, hint: &str) -> Diagnostic {
        Diagnostic {
            column: self.place.column,
            ..Finding::new(0, code, message, hint).on_line(&self.place.file, self.place.line)
        }
    }
}

pub(super) fn in_unit(mut unit: Unit, project: &Project) -> (Vec<Sighting>, Vec<Diagnostic>) {
    let mut found: Vec<(usize, Picture, Option<Diagram>)> = Vec::new();
    let mut visit = |block: &Block| {
        if let Block::Diagram(diagram) = block
            && let Some(picture) = &diagram.picture
        {
            found.push((diagram.at(), (**picture).clone(), Some((**diagram).clone())));
        }
        for inline in block.inlines() {
            inline.walk(&mut |inline| match inline {
                Inline::Picture(picture) if !picture.has_alternative => {
                    found.push((picture.span.start, (**picture).clone(), None))
                }
                _ => {}
            });
        }
    };
    unit.read(project, |blocks| blocks.iter().for_each(|block| block.walk(&mut visit)));
    found.sort_by_key(|(at, ..)| *at);
    found.dedup_by_key(|(at, ..)| *at);
    let places = unit.source.locate(
        found.iter().map(|(at, ..)| Finding::new(*at, Code::UnreadPicture, "", "")).collect(),
    );
    let sighting = |((_, picture, diagram), place): ((usize, Picture, _), _)| {
        Some(Sighting { key: picture.key, asset: picture.asset?, diagram, place })
    };
    (found.into_iter().zip(places).filter_map(sighting).collect(), unit.diagnostics())
}
