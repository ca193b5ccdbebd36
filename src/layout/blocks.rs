//! Joins lines into paragraphs and tables, across columns and pages.

use super::columns::Flow;
use super::line::PageLine;
use super::sheet::PlacedFigure;
use super::tables;
use crate::document::is_symbol;

/// These are in ems. The distance from one baseline to the next is within this range.
const LEADINGS: std::ops::Range<f64> = 0.8..2.5;
const COMMON_LEADING: f64 = 1.2;
/// A line that leaves more of its column free, at both ends together, is short.
const SHORT_LINE: f64 = 3.0;
/// The room that a space needs.
const WORD_SPACE: f64 = 0.5;
const LEAST_INDENT: f64 = 0.7;
/// A figurine that is a picture may push its line down by this much.
const PICTURE_RISE: f64 = 0.4;
/// Centred lines have their middles this near each other.
const CENTRED: f64 = 0.3;
/// Lines of one paragraph differ in size by less than this share, and in their distance by less
/// than this factor.
const SAME_SIZE: f64 = 0.08;
const LOOSEST: f64 = 1.2;
/// The row of a board has this many glyphs at least.
const SQUARES: usize = 8;

/// A line with the index of its page.
pub(crate) type PagedLine = (usize, PageLine);

#[derive(Debug)]
pub(crate) enum PageBlock {
    Paragraph(Vec<PagedLine>),
    /// These two have the index of their page.
    Table(usize, Vec<PageLine>),
    Figure(usize, Box<PlacedFigure>),
}

pub(super) fn blocks_of(pages: Vec<Vec<Flow>>) -> Vec<PageBlock> {
    let leading = usual_leading(&pages);
    let mut blocks = Vec::new();
    for (page, flow) in pages.into_iter().enumerate() {
        let mut flow = flow.into_iter().map(without_leaders).peekable();
        while let Some(part) = flow.next() {
            let line = match part {
                Flow::Line(line) => line,
                Flow::Figure(figure) => {
                    blocks.push(PageBlock::Figure(page, figure));
                    continue;
                }
            };
            let starts_table = match flow.peek() {
                Some(Flow::Line(next)) => {
                    !starts_item(&line) && tables::goes_on(std::slice::from_ref(&line), next)
                }
                _ => false,
            };
            match blocks.last_mut() {
                Some(PageBlock::Table(own, rows))
                    if *own == page && tables::goes_on(rows, &line) =>
                {
                    rows.push(line)
                }
                _ if starts_table => blocks.push(PageBlock::Table(page, vec![line])),
                Some(PageBlock::Paragraph(lines)) if goes_on(lines, page, &line, leading) => {
                    lines.push((page, line))
                }
                _ => blocks.push(PageBlock::Paragraph(vec![(page, line)])),
            }
        }
    }
    blocks
}

fn without_leaders(mut part: Flow) -> Flow {
    if let Flow::Line(line) = &mut part {
        tables::drop_leaders(line);
    }
    part
}

/// The distance from a full line to the next, in ems.
fn usual_leading(pages: &[Vec<Flow>]) -> f64 {
    let distance = |pair: &[Flow]| match pair {
        [Flow::Line(one), Flow::Line(next)] if one.is_nearly_full() => {
            Some((next.baseline - one.baseline) / one.size)
                .filter(|distance| LEADINGS.contains(distance))
        }
        _ => None,
    };
    let mut distances: Vec<f64> =
        pages.iter().flat_map(|flow| flow.windows(2)).filter_map(distance).collect();
    distances.sort_by(f64::total_cmp);
    distances.get(distances.len() / 3).copied().unwrap_or(COMMON_LEADING)
}

pub(crate) fn starts_item(line: &PageLine) -> bool {
    line.words.len() > 1
        && ["•", "◦", "▪", "‣", "●", "\u{f0b7}", "\u{f0a7}"].contains(&line.words[0].text.as_str())
}

/// Whether `line` is short and bold, and its neighbour is not bold at all. A player's name or a
/// main move has its line to itself, even if the word after it would not have fitted there.
fn is_set_off(line: &PageLine, neighbour: &PageLine) -> bool {
    line.is_bold()
        && line.indent() + line.room() > SHORT_LINE
        && neighbour.words.iter().all(|word| !word.look.is_bold)
}

/// Whether the words show that a sentence goes on in `next`. Two or three lines under a board do
/// not show where their column ends, so it cannot be seen that they are full.
fn reads_on(last: &PageLine, next: &PageLine) -> bool {
    const FEWEST_WORDS: usize = 5;
    let first = next.words[0].text.trim_end_matches([',', '.']);
    last.words.len() >= FEWEST_WORDS
        && last.text().ends_with(|end: char| end.is_lowercase() || [',', '-'].contains(&end))
        && first.len() > 1
        && first.chars().all(char::is_lowercase)
        && (last.bounds.x0 - next.bounds.x0).abs() < CENTRED * last.size
        && next.bounds.x1 - last.bounds.x1 < SHORT_LINE * last.size
}

/// Whether `next` is the next line of a paragraph.
fn goes_on(lines: &[PagedLine], page: usize, next: &PageLine, leading: f64) -> bool {
    let Some((last_page, last)) = lines.last() else { return false };
    // The rows of a board in a font are lines of one long word each.
    let is_row = |line: &PageLine| {
        line.words[1..].iter().all(|word| !word.is_spaced)
            && line.text().len() >= SQUARES
            && !line.text().ends_with(['-', '.', ','])
    };

    if is_row(last) && is_row(next)
        || is_set_off(last, next)
        || next.indent() > LEAST_INDENT && is_set_off(next, last)
        || tables::is_lettered(next)
        || lines.len() > 1 && tables::has_label_beside(next, last)
        || starts_item(next)
        || next.words[0].is_raised
        || (last.size / next.size - 1.0).abs() > SAME_SIZE
    {
        return false;
    }
    let first_word = next
        .words
        .iter()
        .enumerate()
        .take_while(|(index, word)| *index == 0 || !word.is_spaced)
        .last()
        .map_or(next.bounds.x0, |(_, word)| word.right);
    let needed = (first_word - next.bounds.x0) / next.size + WORD_SPACE;
    // Lines that hang from a label are indented too, but they start under each other.
    let is_centred = last.indent() > 1.0
        && (last.bounds.center().x - next.bounds.center().x).abs() < CENTRED * last.size
        && (last.bounds.x0 - next.bounds.x0).abs() > CENTRED * last.size;
    let end = last.words[last.words.len() - 1].text.trim_end_matches(['"', '”', '’', ')']);
    let is_hyphenated =
        end.strip_suffix('-').is_some_and(|stem| stem.ends_with(char::is_alphabetic));
    let is_full = last.room() + if is_centred { last.indent() } else { 0.0 } < needed
        || is_hyphenated && last.is_nearly_full();
    let ends_sentence = end.ends_with(['.', '!', '?', ':'])
        && !end.trim_end_matches('.').ends_with(|sign: char| {
            sign.is_ascii_digit() && end.starts_with(|first: char| first.is_ascii_digit())
        });
    let drop = (next.baseline - last.baseline) / last.size;
    // The stretches of one column may have been given different right edges.
    let is_in_same_column =
        *last_page == page && (last.edges.0 - next.edges.0).abs() < last.size && drop > 0.0;
    let is_indented = next.indent()
        > LEAST_INDENT + if lines.len() > 1 || is_in_same_column { last.indent() } else { 0.0 };
    let hangs = lines.len() == 1
        && (starts_item(last)
            || tables::has_label_beside(last, next)
            || !ends_sentence && last.is_justified());
    if !(is_full || reads_on(last, next))
        || is_indented && !hangs && !is_centred
        || !tables::cell_starts(last).is_empty() && !starts_item(last)
    {
        false
    } else if is_in_same_column {
        let has_picture = next.words.iter().any(|word| word.text.starts_with(is_symbol));
        drop < LOOSEST * leading + if has_picture { PICTURE_RISE } else { 0.0 }
    } else {
        // A short bold line at the head of a column is a title, whatever came before it.
        !is_set_off(next, last)
            && (!ends_sentence || next.words[0].text.starts_with(char::is_lowercase))
    }
}
