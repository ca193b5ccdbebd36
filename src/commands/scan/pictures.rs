//! What the reading of each picture means for the author.

use shakmaty::{Bitboard, Board, Color};

use crate::book::{Block, Diagram, Inline, Picture, Provenance};
use crate::diagnostic::{Code, Diagnostic, Finding, quoted};
use crate::passes::why_unread;
use crate::pipeline::Unit;
use crate::project::Project;
use crate::vision::{Doubt, PictureError, Verdict};
use crate::writers::{ReviewState, ReviewedPicture};

/// The pictures to review, the diagnostics, and how many bytes of the input they stand for.
pub(super) fn in_unit(
    mut unit: Unit,
    project: &Project,
) -> (Vec<ReviewedPicture>, Vec<Diagnostic>, u64) {
    let (mut reviewed, mut findings) = (Vec::new(), Vec::new());
    let mut visit = |block: &Block| {
        if let Block::Diagram(diagram) = block {
            reviewed.extend(of_diagram(diagram));
            let is_undecodable = |picture: &&Picture| {
                matches!(picture.verdict.as_deref(), Some(Verdict::Undecodable(_)))
            };
            findings.extend(diagram.picture.as_deref().filter(is_undecodable).and_then(unread));
        }
        for inline in block.inlines() {
            inline.walk(&mut |inline| {
                if let Inline::Picture(picture) = inline {
                    reviewed.extend(of_unread(picture));
                    findings.extend(unread(picture));
                }
            });
        }
    };
    unit.read(project, |blocks, _| blocks.iter().for_each(|block| block.walk(&mut visit)));
    unit.findings.append(&mut findings);
    (reviewed, unit.diagnostics(), unit.bytes)
}

fn of_diagram(diagram: &Diagram) -> Option<ReviewedPicture> {
    let state = match diagram.provenance {
        Provenance::Given => return None,
        Provenance::Listed | Provenance::Read => ReviewState::Read,
        Provenance::Confirmed => ReviewState::Confirmed,
    };
    let picture = diagram.picture.as_ref()?;
    Some(ReviewedPicture {
        key: picture.key.clone(),
        asset: picture.asset.clone()?,
        state,
        board: diagram.position()?.board().clone(),
        view: diagram.view,
        is_view_assumed: state == ReviewState::Read
            && diagram
                .verdict()
                .and_then(Verdict::reading)
                .is_some_and(|reading| reading.is_view_assumed),
        doubts: Bitboard::EMPTY,
        cause: String::new(),
    })
}

fn of_unread(picture: &Picture) -> Option<ReviewedPicture> {
    let verdict = picture.verdict.as_deref();
    let reading = verdict.and_then(Verdict::reading);
    Some(ReviewedPicture {
        key: picture.key.clone(),
        asset: picture.asset.clone().filter(|_| !picture.has_alternative)?,
        state: ReviewState::Unread,
        board: reading.map_or(Board::empty(), |reading| reading.board.clone()),
        view: reading.map_or(Color::White, |reading| reading.view),
        is_view_assumed: false,
        doubts: match verdict {
            Some(Verdict::Unread(_, Doubt::Squares { squares, .. } | Doubt::Moves(squares))) => {
                *squares
            }
            _ => Bitboard::EMPTY,
        },
        cause: verdict
            .and_then(why_unread)
            .map_or("no chessboard was found in it".to_owned(), |(cause, _)| cause),
    })
}

fn unread(picture: &Picture) -> Option<Finding> {
    let verdict = picture.verdict.as_deref()?;
    let (cause, hint) = why_unread(verdict)?;
    let code = match verdict {
        Verdict::Undecodable(PictureError::TooLarge { .. }) => Code::LimitExceeded,
        Verdict::Undecodable(_) => Code::UnreadableFile,
        _ => Code::UnreadPicture,
    };
    Some(Finding::new(
        picture.span,
        code,
        format!("the picture {} is not read: {cause}", quoted(&picture.key)),
        hint,
    ))
}
