//! The changes to a source that take the ROTN of one diagram away.

use std::ops::Range;

use super::insertion::{Insertion, TypedText};
use crate::book::{Diagram, Origin, OriginKind};
use crate::rotn;
use crate::source::Edit;

/// What becomes of a block.
#[derive(Clone, Copy)]
pub(super) enum Fate {
    /// Something else gives its position.
    Removed,
    /// A FEN takes its place.
    Replaced,
}

/// There are none if the block cannot be taken away.
pub(super) fn edits(source: TypedText<'_>, diagram: &Diagram, fate: Fate) -> Vec<Edit> {
    let Some(block) = diagram.origin(OriginKind::Rotn) else { return Vec::new() };
    let layout = source.layout(block);
    let edit = match fate {
        Fate::Removed => removal(source, block, &layout),
        Fate::Replaced => replacement(source, diagram, block, &layout),
    };
    let Some(edit) = edit else { return Vec::new() };
    let mut edits = vec![edit];
    if let Some(description) = diagram.origin(OriginKind::Description) {
        let range = description.span.range();
        let text = source.authors_words(&source.text[range.clone()], &layout);
        edits.push(Edit { range: with_gap(source, range, &layout), text });
    }
    edits.sort_by_key(|edit| edit.range.start);
    // A block that opens the moves of a game takes the space after it, and so must its description.
    if let [first, second] = &mut edits[..]
        && second.range.start < first.range.end
    {
        second.range.start = first.range.end;
        if second.text.is_empty() && source.text[second.range.end..].starts_with(' ') {
            second.range.end += 1;
        }
    }
    edits
}

fn removal(source: TypedText<'_>, block: &Origin, layout: &Insertion) -> Option<Edit> {
    let range = source.standing_alone(block).unwrap_or(block.span.range());
    if source.is_pgn {
        // A comment may hold the author's words beside the block.
        let inner = source.text[range.clone()].strip_prefix('{')?.strip_suffix('}')?.trim();
        if rotn::read(inner).1 < inner.len() || !rotn::starts_block(inner) {
            return None;
        }
    }
    Some(Edit { range: with_gap(source, range, layout), text: String::new() })
}

fn replacement(
    source: TypedText<'_>,
    diagram: &Diagram,
    block: &Origin,
    layout: &Insertion,
) -> Option<Edit> {
    if source.is_pgn {
        return None;
    }
    let Some(range) = source.standing_alone(block) else {
        return Some(Edit { range: block.span.range(), text: diagram.position()?.to_fen() });
    };
    // The picture above it has its own caption still.
    let is_of_picture = |caption: &String| {
        let picture = diagram.picture.as_ref();
        picture
            .is_some_and(|own| rotn::says_the_same(&format!("{} {}", own.alt, own.title), caption))
    };
    let caption = diagram.caption.clone().filter(|caption| !is_of_picture(caption));
    Some(Edit { range, text: layout.fen(&Diagram { caption, ..diagram.clone() })? })
}

/// `range` with the gap that `migrate` has put between it and its neighbour.
fn with_gap(source: TypedText<'_>, range: Range<usize>, layout: &Insertion) -> Range<usize> {
    let gap = layout.gap();
    let (before, after) = (&source.text[..range.start], &source.text[range.end..]);
    if before.ends_with(&gap) {
        range.start - gap.len()..range.end
    } else if source.is_pgn && after.starts_with(' ') {
        range.start..range.end + 1
    } else {
        range
    }
}
