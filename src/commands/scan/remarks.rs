//! What the reading of a picture means for the author.

use super::sightings::Sighting;
use crate::chess::by_file;
use crate::diagnostic::{Code, Diagnostic, listed, quoted};
use crate::vision::{Doubt, PictureError, Verdict};

pub(super) fn on_file(sighting: &Sighting, error: &PictureError) -> Diagnostic {
    let (code, hint) = match error {
        PictureError::TooLarge { .. } => (Code::LimitExceeded, "scale it down"),
        _ => (Code::UnreadableFile, "replace it with a sound copy"),
    };
    sighting.remark(
        code,
        format!("the picture {} cannot be scanned: {error}", quoted(&sighting.key)),
        hint,
    )
}

/// `unlocks` is how many other pictures a position for this one would make readable, if it is
/// among the best to label.
pub(super) fn on_verdict(
    sighting: &Sighting,
    verdict: &Verdict,
    unlocks: Option<usize>,
) -> Option<Diagnostic> {
    let name = quoted(&sighting.key);
    let cause = match verdict {
        Verdict::Contradicted { squares, .. } => {
            let message = format!(
                "the picture {name} differs from its position on {}",
                listed(by_file(*squares))
            );
            return Some(sighting.remark(
                Code::PositionMismatch,
                message,
                "correct whichever is wrong",
            ));
        }
        Verdict::Read { .. } | Verdict::Confirmed { .. } | Verdict::Unconfirmed(_) => return None,
        Verdict::Doubtful(Doubt::NotOneBoard) => {
            "it is not one whole board of eight by eight".to_owned()
        }
        Verdict::Doubtful(Doubt::NoExamples) => {
            "no picture in its style has a known position".to_owned()
        }
        Verdict::Doubtful(Doubt::Orientation) => {
            "nothing shows from which side it is seen".to_owned()
        }
        Verdict::Doubtful(Doubt::Squares { squares, viewpoint }) => {
            let side =
                if viewpoint.is_none() { ", taking it as seen from White's side" } else { "" };
            format!("it has a mark or an unfamiliar man on {}{side}", listed(by_file(*squares)))
        }
    };
    let hint = match unlocks.filter(|&others| others > 0) {
        Some(others) => {
            format!("label this one first: with its FEN, about {others} more can be read")
        }
        None => "put its FEN after it or in positions.toml, then scan again".to_owned(),
    };
    Some(sighting.remark(
        Code::UnreadPicture,
        format!("the picture {name} is not read: {cause}"),
        &hint,
    ))
}
