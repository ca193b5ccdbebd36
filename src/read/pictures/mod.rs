//! The author's pictures: which file each is, and whether it comes with a position.

mod alternative;
mod file;

use super::Reader;
use super::links::is_remote;
use super::manuscript::Place;
use super::positions::{Label, diagram_of};
use crate::book::{Block, Diagram, Inline, Origin, OriginKind, Picture};
use crate::diagnostic::{Code, quoted};
use crate::diagrams::{fen_length, in_url, malformed};

pub(crate) use file::{asset_at, load_asset};

impl Reader {
    /// The picture, or the diagram that it is known to show. `fen` is one that its tag gives.
    pub(super) fn picture(
        &mut self,
        mut picture: Picture,
        fen: Option<&str>,
        place: Place<'_>,
    ) -> Inline {
        self.find_file(&mut picture, place);
        let label = place.shelf.positions.get(&picture.key);
        let read = match label {
            Some(Label::Diagram(diagram)) if !diagram.is_unchecked => Some(Ok((**diagram).clone())),
            Some(Label::Alternative(alt)) => {
                picture.alt.clone_from(alt);
                picture.has_alternative = true;
                None
            }
            _ => fen
                .map(diagram_of)
                .or_else(|| take_written_position(&mut picture))
                .or_else(|| in_url(&picture.source)),
        };
        let diagram = match (read, label) {
            (Some(Ok(diagram)), _) => diagram,
            (None, Some(Label::Diagram(unchecked))) => (**unchecked).clone(),
            (fault, _) => {
                self.findings.extend(
                    fault
                        .and_then(Result::err)
                        .map(|cause| malformed(picture.span.start, "FEN", &cause)),
                );
                return Inline::Picture(Box::new(picture));
            }
        };
        Inline::Blocks(vec![Block::Diagram(Box::new(with_picture(diagram, Box::new(picture))))])
    }

    fn find_file(&mut self, picture: &mut Picture, place: Place<'_>) {
        picture.key.clone_from(&picture.source);
        if picture.source.is_empty() || is_remote(&picture.source) {
            return;
        }
        let written = picture.source.split(['?', '#']).next().unwrap_or_default();
        let by_name = || place.shelf.find_by_name(written).filter(|_| picture.is_wiki);
        let path = place.shelf.find(place.folder(), written).or_else(by_name);
        let (cause, hint) = match path.as_ref().map(|path| (path, place.shelf.key_of(path))) {
            _ if picture.source.starts_with("data:") => {
                ("it is written into the text".into(), "save it as a file, and refer to that")
            }
            None => (
                "there is no such file".into(),
                "correct its path, which starts from the folder of this file",
            ),
            Some((_, None)) => (
                "it lies outside the book's root".into(),
                "move it into the book, or name a folder that holds both with --root",
            ),
            Some((path, Some(key))) => {
                picture.key = key;
                match asset_at(path, &picture.key) {
                    Ok(asset) => return picture.asset = Some(asset),
                    Err(cause) => (cause, "replace it with a plain picture file"),
                }
            }
        };
        let message = format!("the picture {} is left out: {cause}", quoted(&picture.source));
        self.report(picture.span.start, Code::MissingPicture, message, hint);
    }

    /// Judges a picture that turned out to have no position.
    pub(super) fn judge_picture(&mut self, picture: &mut Picture) {
        picture.has_alternative = picture.has_alternative || alternative::is_real(picture);
        if picture.has_alternative {
            return;
        }
        let name = if picture.source.is_empty() {
            "this illustration".to_owned()
        } else {
            format!("the picture {}", quoted(&picture.source))
        };
        let hint = if picture.source.is_empty() {
            "put its FEN on the next line, or replace it with a description"
        } else {
            "put its FEN after it, give its fen or alt in positions.toml, or run rotnbook scan"
        };
        self.report(
            picture.span.start,
            Code::PictureWithoutPosition,
            format!("{name} has neither a position nor a description"),
            hint,
        );
        if !alternative::is_caption(&picture.alt) {
            picture.alt.clear();
        }
    }
}

/// Makes `picture` that of `diagram`, with its title as the caption.
pub(super) fn with_picture(mut diagram: Diagram, picture: Box<Picture>) -> Diagram {
    let own_caption = diagram.caption.take();
    for text in
        [&picture.alt, &picture.title].into_iter().filter(|text| alternative::is_caption(text))
    {
        diagram.add_caption(text);
    }
    diagram.add_caption(own_caption.as_deref().unwrap_or_default());
    let index = diagram.origins.partition_point(|origin| origin.span.start < picture.span.start);
    diagram.origins.insert(index, Origin::new(OriginKind::Picture, picture.span.clone()));
    diagram.picture = Some(picture);
    diagram
}

/// Takes a FEN or a diagram mark out of the alt text or the title.
fn take_written_position(picture: &mut Picture) -> Option<Result<Diagram, String>> {
    [&mut picture.alt, &mut picture.title].into_iter().find_map(|text| {
        let starts_word = |at: &usize| {
            !text[..*at].ends_with(|symbol: char| symbol.is_alphanumeric() || symbol == '/')
        };
        let length_at = |at: usize| {
            if text[at..].starts_with("[#]") { Some(3) } else { fen_length(&text[at..]) }
        };
        let span = text
            .char_indices()
            .map(|(at, _)| at)
            .filter(starts_word)
            .find_map(|at| Some(at..at + length_at(at)?))?;
        let read = diagram_of(&text[span.clone()]);
        if read.is_ok() {
            let before = text[..span.start].trim_end_matches([' ', ':', '(']);
            *text = format!(
                "{} {}",
                before.strip_suffix("FEN").unwrap_or(before),
                text[span.end..].trim_start_matches(')')
            );
        }
        Some(read)
    })
}
