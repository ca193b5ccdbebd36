//! Which file a picture is, and whether it comes with a position.

use super::alternative;
use super::doubts::why_unread;
use super::positions::{Label, Positions, diagram_of};
use crate::address::is_remote;
use crate::book::{Diagram, Origin, OriginKind, Picture, malformed};
use crate::chess::fen_length;
use crate::diagnostic::{Code, Finding, quoted};
use crate::document::DocPicture;
use crate::passes::addresses::in_url;
use crate::source::{Framing, Location, PictureFault, Resources};
use crate::vision::{PictureError, Verdict};

/// The diagram that a picture is known to show, or else the picture. `base` is where its source is.
pub(in crate::passes) fn identify(
    written: DocPicture,
    base: Option<&Location>,
    resources: &Resources,
    positions: &Positions,
    findings: &mut Vec<Finding>,
) -> Result<Diagram, Box<Picture>> {
    let DocPicture {
        source,
        location,
        is_by_name,
        alt,
        title,
        is_decorative,
        framing,
        is_overlaid,
        data,
        span,
    } = written;
    let mut picture =
        Box::new(Picture { key: source.clone(), source, alt, title, span, ..Picture::default() });
    if !picture.source.is_empty() && !is_remote(&picture.source) {
        let location =
            location.or_else(|| resources.locate_picture(base, &picture.source, is_by_name));
        findings.extend(find_asset(&mut picture, location, framing, resources));
    }
    picture.verdict = is_overlaid.then(|| Box::new(Verdict::Undecodable(PictureError::Overlaid)));
    // Publishers mark diagrams as decorative too, to keep screen readers quiet.
    let shows_board =
        |picture: &Picture| picture.asset.as_ref().is_some_and(alternative::shows_board);
    picture.is_decorative = is_decorative && !shows_board(&picture);
    picture.has_alternative = picture.is_decorative;
    let label = positions
        .get(&picture.key)
        .or_else(|| positions.get(&picture.source).filter(|_| picture.source.starts_with("data:")));
    let read = match label {
        Some(Label::Diagram(diagram)) if !diagram.provenance.is_unchecked() => {
            Some(Ok((**diagram).clone()))
        }
        Some(Label::Alternative(alt)) if !alt.trim().is_empty() || !shows_board(&picture) => {
            picture.alt.clone_from(alt);
            picture.has_alternative = true;
            picture.is_decorative = alt.trim().is_empty();
            None
        }
        _ => (data.iter().find(|(name, _)| name == "data-fen"))
            .map(|(_, fen)| diagram_of(fen))
            .or_else(|| take_written_position(&mut picture))
            .or_else(|| is_address(&picture.source).then(|| in_url(&picture.source))?),
    };
    match (read, label) {
        (Some(Ok(diagram)), _) => Ok(with_picture(diagram, picture)),
        (None, Some(Label::Diagram(unchecked))) => Ok(with_picture((**unchecked).clone(), picture)),
        (fault, _) => {
            findings
                .extend(fault.and_then(Result::err).map(|cause| malformed(span, "FEN", &cause)));
            Err(picture)
        }
    }
}

fn is_address(source: &str) -> bool {
    !source.starts_with("data:")
}

/// Returns why the picture cannot be embedded, if it cannot.
fn find_asset(
    picture: &mut Picture,
    location: Option<Location>,
    framing: Framing,
    resources: &Resources,
) -> Option<Finding> {
    let (cause, hint) = match location
        .ok_or(PictureFault::Missing)
        .and_then(|location| resources.picture(location, framing))
    {
        Ok((key, asset)) => {
            picture.key = key;
            picture.asset = Some(asset);
            return None;
        }
        Err(PictureFault::Missing) if !is_address(&picture.source) => {
            ("its data is damaged".into(), "embed it again")
        }
        Err(PictureFault::Missing) => (
            "there is no such file".into(),
            "correct its path, which starts from the folder of this file",
        ),
        Err(PictureFault::Refused(refusal)) => (refusal.to_string(), refusal.hint()),
        Err(PictureFault::Unusable(key, cause)) => {
            picture.key = key;
            (cause, "replace it with a plain picture file")
        }
    };
    let message = format!("the picture {} is left out: {cause}", quoted(&picture.source));
    Some(Finding::new(picture.span, Code::MissingPicture, message, hint))
}

/// Judges a picture that turned out to have no position.
pub(in crate::passes) fn judge_picture(picture: &mut Picture) -> Option<Finding> {
    picture.has_alternative = picture.has_alternative || alternative::is_real(picture);
    if picture.has_alternative {
        return None;
    }
    if !alternative::is_caption(&picture.alt) {
        picture.alt.clear();
        picture.alt_notation.clear();
    }
    if !alternative::is_caption(&picture.title) {
        picture.title.clear();
    }
    let (name, hint) = if picture.source.is_empty() {
        (
            "this illustration".to_owned(),
            "put its FEN on the next line, or replace it with a description",
        )
    } else {
        (
            format!("the picture {}", quoted(&picture.key)),
            "put its FEN after it, or give its fen or alt in positions.toml",
        )
    };
    let caption = if picture.alt.is_empty() { "" } else { "a caption, but " };
    let message = format!("{name} has {caption}neither a position nor a description");
    let (message, hint) = match picture.verdict.as_deref().and_then(why_unread) {
        Some((cause, hint)) => (format!("{message}, and is not read: {cause}"), hint),
        None => (message, hint.to_owned()),
    };
    Some(Finding::new(picture.span, Code::PictureWithoutPosition, message, hint))
}

/// Makes `picture` that of `diagram`, with its title as the caption.
pub(in crate::passes) fn with_picture(mut diagram: Diagram, picture: Box<Picture>) -> Diagram {
    let own_caption = diagram.caption.take();
    for text in
        [&picture.alt, &picture.title].into_iter().filter(|text| alternative::is_caption(text))
    {
        diagram.add_caption(text);
    }
    diagram.add_caption(own_caption.as_deref().unwrap_or_default());
    let index = diagram.origins.partition_point(|origin| origin.span < picture.span);
    diagram.origins.insert(index, Origin::new(OriginKind::Picture, picture.span));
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
