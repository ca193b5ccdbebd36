//! Footnotes: small type at the end of a page, each part of which starts with a raised number that
//! the page has above too.

use super::columns::Flow;
use super::line::TextLine;

/// Takes the notes out of a page, and marks their calls. Each comes with its label.
pub(super) fn take_notes(
    flow: &mut Vec<Flow>,
    page: usize,
    body_size: f64,
) -> Vec<(String, Vec<TextLine>)> {
    let small = |part: &Flow| matches!(part, Flow::Line(line) if line.size < 0.93 * body_size);
    let starts_note = |part: &Flow| matches!(part, Flow::Line(line) if line.words[0].is_raised && line.words.len() > 1);
    let small_from = flow.len() - flow.iter().rev().take_while(|part| small(part)).count();
    let Some(start) = (small_from..flow.len()).find(|&index| starts_note(&flow[index])) else {
        return Vec::new();
    };
    let mut notes: Vec<Vec<TextLine>> = Vec::new();
    for part in flow.split_off(start) {
        notes.extend(starts_note(&part).then(Vec::new));
        if let (Flow::Line(line), Some(note)) = (part, notes.last_mut()) {
            note.push(line);
        }
    }
    let mut called = Vec::new();
    for mut note in notes {
        let label = format!("{page}-{}", note[0].words[0].text);
        let mut words = flow
            .iter_mut()
            .filter_map(
                |part| if let Flow::Line(line) = part { Some(&mut line.words) } else { None },
            )
            .flatten();
        match words.find(|word| {
            word.is_raised && word.note.is_none() && word.text == note[0].words[0].text
        }) {
            Some(call) => {
                call.note = Some(label.clone());
                note[0].words.remove(0);
                called.push((label, note));
            }
            None => {
                note[0].words[1].is_spaced = true;
                flow.extend(note.into_iter().map(Flow::Line));
            }
        }
    }
    called
}
