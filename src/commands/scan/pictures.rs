//! What the reading of each picture means for the author.

use shakmaty::{Bitboard, Board, Color};

use crate::book::{Block, Diagram, Inline, Picture, Provenance, plain_text};
use crate::chess::GivenPosition;
use crate::diagnostic::{Code, Diagnostic, Finding, quoted};
use crate::passes::{Positions, why_unread};
use crate::pipeline::Unit;
use crate::project::Project;
use crate::vision::{Doubt, PictureError, Verdict};
use crate::writers::{ReviewState, ReviewedPicture};

/// How much of the text on either side of a picture is shown with it.
const NEARBY_BYTES: usize = 200;

/// The pictures to review, the diagnostics, and how many bytes of the input they stand for.
pub(super) fn in_unit(
    mut unit: Unit,
    project: &Project,
) -> (Vec<ReviewedPicture>, Vec<Diagnostic>, u64) {
    let (mut reviewed, mut findings) = (Vec::new(), Vec::new());
    unit.read(project, |blocks, _| {
        reviewed.append(&mut to_review(&blocks, &project.positions));
        for block in &blocks {
            block.walk(&mut |block| {
                if let Block::Diagram(diagram) = block
                    && let Some(picture) = &diagram.picture
                    && matches!(diagram.verdict(), Some(Verdict::Undecodable(_)))
                {
                    findings.extend(unread(picture));
                }
                findings.extend(pictures_in(block).into_iter().filter_map(unread));
            });
        }
    });
    unit.findings.append(&mut findings);
    (reviewed, unit.diagnostics(), unit.bytes)
}

/// Each picture that `positions.toml` answers for or could, with the text around it.
pub(in crate::commands) fn to_review(
    blocks: &[Block],
    positions: &Positions,
) -> Vec<ReviewedPicture> {
    let mut in_order = Vec::new();
    for block in blocks {
        block.walk(&mut |block| in_order.push(block));
    }
    let words_of = |block: &&Block| {
        let text = plain_text(block.inlines());
        (!text.is_empty() && !matches!(block, Block::Diagram(_))).then_some(text)
    };
    let mut reviewed = Vec::new();
    for (index, block) in in_order.iter().enumerate() {
        let mut own = Vec::new();
        if let Block::Diagram(diagram) = block {
            own.extend(of_diagram(diagram, positions));
        }
        own.extend(pictures_in(block).into_iter().filter_map(|own| of_picture(own, positions)));
        for mut picture in own {
            let before = in_order[..index].iter().rev().find_map(words_of).unwrap_or_default();
            let after = in_order[index + 1..].iter().find_map(words_of).unwrap_or_default();
            picture.before = end_of(&before);
            picture.after = start_of(&after);
            if picture.description.is_none() {
                picture.caption = start_of(&plain_text(block.inlines()));
            }
            reviewed.push(picture);
        }
    }
    reviewed
}

fn start_of(text: &str) -> String {
    let end = text.floor_char_boundary(NEARBY_BYTES);
    if end < text.len() { format!("{}…", &text[..end]) } else { text.to_owned() }
}

fn end_of(text: &str) -> String {
    let start = text.ceil_char_boundary(text.len().saturating_sub(NEARBY_BYTES));
    if start > 0 { format!("…{}", &text[start..]) } else { text.to_owned() }
}

fn pictures_in(block: &Block) -> Vec<&Picture> {
    let mut pictures = Vec::new();
    for inline in block.inlines() {
        inline.walk(&mut |inline| {
            if let Inline::Picture(picture) = inline {
                pictures.push(&**picture);
            }
        });
    }
    pictures
}

fn of_diagram(diagram: &Diagram, positions: &Positions) -> Option<ReviewedPicture> {
    let picture = diagram.picture.as_ref()?;
    let state = match diagram.provenance {
        Provenance::Read => ReviewState::Read,
        Provenance::Listed => ReviewState::Listed,
        Provenance::Confirmed => ReviewState::Confirmed,
        // A position that the manuscript itself gives is corrected there.
        Provenance::Given if positions.diagram(&picture.key).is_none() => return None,
        Provenance::Given => ReviewState::Answered,
    };
    let reading = diagram.verdict().and_then(Verdict::reading);
    Some(ReviewedPicture {
        state,
        position: diagram.position()?.clone(),
        view: diagram.view,
        is_view_assumed: state == ReviewState::Read
            && reading.is_some_and(|reading| reading.is_view_assumed),
        marks: diagram.marks.clone(),
        doubts: diagram.contradicted,
        cause: String::new(),
        ..as_read(picture)?
    })
}

fn of_picture(picture: &Picture, positions: &Positions) -> Option<ReviewedPicture> {
    let mut reviewed = as_read(picture)?;
    if picture.has_alternative {
        reviewed.description = Some(positions.description(&picture.key)?.to_owned());
        reviewed.state = ReviewState::Answered;
        reviewed.cause.clear();
    } else if let Some(listed) = positions.diagram(&picture.key)
        && let Some(position) = listed.position()
    {
        reviewed.position = position.clone();
        reviewed.view = listed.view;
        reviewed.cause = "it seems to differ from the position that it has been given".into();
    }
    Some(reviewed)
}

/// A picture with the best guess at its position, and with what is doubtful about that.
fn as_read(picture: &Picture) -> Option<ReviewedPicture> {
    let verdict = picture.verdict.as_deref();
    let reading = verdict.and_then(Verdict::reading);
    let men = reading.map_or(Board::empty(), |reading| reading.board.clone());
    Some(ReviewedPicture {
        key: picture.key.clone(),
        asset: picture.asset.clone()?,
        state: ReviewState::Unread,
        position: GivenPosition::from_placement(men),
        view: reading.map_or(Color::White, |reading| reading.view),
        is_view_assumed: false,
        marks: reading.map(|reading| reading.highlights.clone()).unwrap_or_default(),
        is_drawn_on: verdict.is_some_and(Verdict::is_drawn_on),
        doubts: match verdict {
            Some(
                Verdict::Unread(
                    _,
                    Doubt::Squares { squares, .. }
                    | Doubt::Moves(squares)
                    | Doubt::FairyMen(squares),
                )
                | Verdict::Compared(_, squares),
            ) => *squares,
            _ => Bitboard::EMPTY,
        },
        cause: verdict
            .and_then(why_unread)
            .map_or("no chessboard was found in it".to_owned(), |(cause, _)| cause),
        description: None,
        caption: String::new(),
        before: String::new(),
        after: String::new(),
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
