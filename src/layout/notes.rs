//! Footnotes: small type that starts with a raised number, which the page has before it too.

use super::columns::Flow;
use super::line::PageLine;

/// A note is in type of at most this share of the usual size.
const SMALL_TYPE: f64 = 0.93;
/// In points.
const SAME_SIZE: f64 = 0.3;

/// The label of a note, and its lines.
pub(crate) type PageNote = (String, Vec<PageLine>);

/// Takes the notes out of a page, and marks their calls.
pub(super) fn take_notes(flow: &mut Vec<Flow>, page: usize, body_size: f64) -> Vec<PageNote> {
    let mut notes: Vec<PageNote> = Vec::new();
    let mut is_in_note = false;
    for part in std::mem::take(flow) {
        match (part, notes.last_mut()) {
            (Flow::Line(mut line), _)
                if line.size < SMALL_TYPE * body_size
                    && line.words[0].is_raised
                    && line.words.len() > 1 =>
            {
                let label = format!("{page}-{}-{}", notes.len(), line.words[0].text);
                is_in_note = mark_call(flow, &line.words[0].text, &label);
                line.words[1].is_spaced = true;
                if is_in_note {
                    line.words.remove(0);
                    notes.push((label, vec![line]));
                } else {
                    flow.push(Flow::Line(line));
                }
            }
            (Flow::Line(line), Some((_, lines)))
                if is_in_note
                    && (line.size - lines[0].size).abs() < SAME_SIZE
                    && line.baseline > lines[0].baseline =>
            {
                lines.push(line)
            }
            (other, _) => {
                is_in_note = false;
                flow.push(other);
            }
        }
    }
    notes
}

/// Returns whether there is a call with this sign.
fn mark_call(flow: &mut [Flow], sign: &str, label: &str) -> bool {
    let mut words = flow
        .iter_mut()
        .filter_map(|part| if let Flow::Line(line) = part { Some(&mut line.words) } else { None })
        .flatten();
    let call = words.find(|word| word.is_raised && word.note.is_none() && word.text == sign);
    call.map(|call| call.note = Some(label.to_owned())).is_some()
}
