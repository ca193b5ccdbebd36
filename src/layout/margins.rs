//! Takes running heads and page numbers off the pages.
//! They are what repeats at the top and the bottom.

use std::collections::{HashMap, HashSet};

use rayon::prelude::*;

use super::line::{PageLine, lines_of};
use super::sheet::Sheet;
use super::word::PlacedWord;
use crate::words::{Cue, phrases_in};

/// The share of a page's height, at either end, that may be margin. Further in, a line is taken for
/// a running head only if it has the page's number.
const MARGIN: f64 = 0.15;
const WIDEST_MARGIN: f64 = 0.24;
const MOST_LINES: usize = 3;
/// In ems from one baseline to the next. A running head stands further from the text than this.
const APART: f64 = 1.7;
/// A rule this near a line, in ems, parts it from the text.
const RULED_OFF: f64 = 1.5;
/// A page number has a gap of this many ems on each side.
const NUMBER_GAP: f64 = 0.9;
/// A running head, and a page number, are at most so many times the usual size.
const LARGEST_HEAD: f64 = 1.1;
const LARGEST_NUMBER: f64 = 1.25;
/// In points. Lines whose baselines differ by less are at the same height.
const SAME_HEIGHT: f64 = 4.0;
/// What is on this many pages repeats.
const FEWEST_PAGES: usize = 3;
/// One page in this many may have text outside the usual area.
const ODD_PAGES: usize = 10;
/// A page number is compared with those in so many margins before and after it.
const NEIGHBOURS: usize = 4;

/// The lines at one end of a page that a gap parts from the rest.
struct PageEdge {
    sheet: usize,
    lines: Vec<PageLine>,
    is_top: bool,
    is_far_in: bool,
    /// The words that stand as page numbers do, each with its value.
    numbers: Vec<(i64, PlacedWord)>,
}

/// Returns the text of what it has taken off, but for the numbers.
pub(super) fn strip_margins(sheets: &mut [Sheet], body_size: f64) -> Vec<String> {
    let of_sheet = |(index, sheet)| {
        [true, false].into_iter().filter_map(move |is_top| PageEdge::of(sheet, index, is_top))
    };
    let edges: Vec<PageEdge> = sheets.par_iter().enumerate().flat_map_iter(of_sheet).collect();
    let numbers = page_numbers(&edges, sheets.len(), body_size);
    let keys: Vec<(i64, String)> =
        edges.iter().zip(&numbers).map(|(edge, number)| edge.key(*number)).collect();
    let mut counts: HashMap<&(i64, String), usize> = HashMap::new();
    for key in &keys {
        *counts.entry(key).or_default() += 1;
    }
    let recurring = recurring(&edges, &keys);
    let is_repeated = |key: &(i64, String)| {
        counts[key] >= sheets.len().div_ceil(2).clamp(2, FEWEST_PAGES) && !recurring.contains(key)
            || key.1.is_empty()
    };
    // Where most pages have a running head, one that a chapter of a single page has is one too.
    let mut at_height: HashMap<i64, (usize, usize)> = HashMap::new();
    for (key, number) in keys.iter().zip(&numbers) {
        let (running, all) = at_height.entry(key.0).or_default();
        *running += usize::from(is_repeated(key) || number.is_some());
        *all += 1;
    }
    let body_extents = body_extents(sheets, &edges);
    let is_running = |(edge, key): (&PageEdge, &(i64, String))| {
        let (running, all) = at_height[&key.0];
        let is_outside_body = !(body_extents.0..=body_extents.1).contains(&edge.lines[0].baseline);
        let is_modest = edge.lines.len() == 1
            && !edge.lines[0].is_bold()
            && edge.lines[0].size < LARGEST_HEAD * body_size;
        is_repeated(key) && (is_outside_body || running * 2 > all)
            || is_modest
                && !recurring.contains(key)
                && is_outside_body
                && all >= FEWEST_PAGES
                && (running * 2 > all || edge.is_ruled_off(&sheets[edge.sheet]))
    };
    let running: Vec<bool> = edges.iter().zip(&keys).map(is_running).collect();
    let (mut taken, mut feet) = (Vec::new(), RunningFeet::default());
    for ((edge, number), is_running) in edges.iter().zip(numbers).zip(running) {
        if is_running && (number.is_some() || !edge.is_far_in) {
            taken.extend(edge.take_off(&mut sheets[edge.sheet], number));
            feet.learn(edge, number);
        }
    }
    for (index, sheet) in sheets.iter_mut().enumerate() {
        taken.extend(feet.take_off_crowded(sheet, index).unwrap_or_default());
    }
    fill_labels(sheets);
    taken
}

/// What the pages have at their foot. A footnote may come so near it that no gap parts the two, and
/// it is then known only by its likeness to those of the other pages.
#[derive(Default)]
struct RunningFeet {
    /// The height and the text of each foot, as [`PageEdge::key`] gives them.
    keys: HashSet<(i64, String)>,
    /// How far the printed numbers are ahead of the indexes of their sheets.
    offsets: HashSet<i64>,
    /// The indexes of the sheets whose foot has been taken off.
    sheets: HashSet<usize>,
}

impl RunningFeet {
    fn learn(&mut self, edge: &PageEdge, number: Option<&PlacedWord>) {
        if !edge.is_top {
            self.keys.insert(edge.key(number));
            let value = number.and_then(|word| number_of(&word.text));
            self.offsets.extend(value.map(|value| value - edge.sheet as i64));
            self.sheets.insert(edge.sheet);
        }
    }

    /// Takes off the last line of a sheet that has kept its foot, if it is like the others.
    fn take_off_crowded(&self, sheet: &mut Sheet, index: usize) -> Option<Vec<String>> {
        if self.keys.is_empty() || self.sheets.contains(&index) {
            return None;
        }
        let line = outer_lines(sheet, false).into_iter().next()?;
        let numbers = numbers_apart(&line);
        let edge =
            PageEdge { sheet: index, lines: vec![line], is_top: false, is_far_in: false, numbers };
        let counts_along = |(value, _): &&(i64, _)| self.offsets.contains(&(value - index as i64));
        let number = edge.numbers.iter().find(counts_along).map(|(_, word)| word);
        let key = edge.key(number);
        let says_something = number.is_some() || !key.1.is_empty();
        (says_something && self.keys.contains(&key)).then(|| edge.take_off(sheet, number))
    }
}

/// The page's number in each edge that has it. Where most pages have it at one end, a number at the
/// other is that of a study or a problem, even if there is one of those to a page.
fn page_numbers(edges: &[PageEdge], pages: usize, body_size: f64) -> Vec<Option<&PlacedWord>> {
    let mut numbers: Vec<_> =
        (0..edges.len()).map(|index| page_number(edges, index, body_size)).collect();
    let count = |is_top| {
        edges
            .iter()
            .zip(&numbers)
            .filter(|(edge, own)| edge.is_top == is_top && own.is_some())
            .count()
    };
    let (at_head, at_foot) = (count(true), count(false));
    if at_foot >= at_head && at_foot * 2 > pages {
        let with_foot: HashSet<usize> = edges
            .iter()
            .zip(&numbers)
            .filter(|(edge, own)| !edge.is_top && own.is_some())
            .map(|(edge, _)| edge.sheet)
            .collect();
        for (edge, number) in edges.iter().zip(&mut numbers) {
            if edge.is_top && with_foot.contains(&edge.sheet) {
                *number = None;
            }
        }
    }
    numbers
}

/// Lines that come and go from page to page, as "Black to move" does. A running head stays on its
/// side of the book for the length of a chapter, and does not come back.
fn recurring<'a>(edges: &[PageEdge], keys: &'a [(i64, String)]) -> HashSet<&'a (i64, String)> {
    let (mut last, mut returns) = (HashMap::new(), HashMap::new());
    for (edge, key) in edges.iter().zip(keys).filter(|(edge, _)| edge.numbers.is_empty()) {
        if last.insert((key.0, edge.sheet % 2), key) != Some(key) {
            *returns.entry(key).or_insert(0) += 1;
        }
    }
    let is_rival = |key: &&(i64, String)| {
        returns
            .iter()
            .any(|(other, &count)| other != key && other.0 == key.0 && count >= FEWEST_PAGES)
    };
    returns
        .iter()
        .filter(|(key, count)| **count >= FEWEST_PAGES && is_rival(key))
        .map(|(key, _)| *key)
        .collect()
}

/// Between which heights the pages have text that is in none of their edges,
/// but for a few odd pages.
fn body_extents(sheets: &[Sheet], edges: &[PageEdge]) -> (f64, f64) {
    let mut limits = vec![(f64::MIN, f64::MAX); sheets.len()];
    for edge in edges {
        let limit = &mut limits[edge.sheet];
        for line in &edge.lines {
            *limit = if edge.is_top {
                (limit.0.max(line.bounds.y1), limit.1)
            } else {
                (limit.0, limit.1.min(line.bounds.y0))
            };
        }
    }
    let extent = |(sheet, (top, bottom)): (&Sheet, (f64, f64))| {
        let inner = sheet
            .words
            .iter()
            .map(|word| word.baseline)
            .filter(|baseline| (top..bottom).contains(baseline));
        inner.fold((f64::MAX, f64::MIN), |(first, last), baseline| {
            (first.min(baseline), last.max(baseline))
        })
    };
    let (mut tops, mut bottoms): (Vec<f64>, Vec<f64>) =
        sheets.iter().zip(limits).map(extent).unzip();
    tops.sort_by(f64::total_cmp);
    bottoms.sort_by(|one, other| other.total_cmp(one));
    (
        tops[sheets.len() / ODD_PAGES] - SAME_HEIGHT / 2.0,
        bottoms[sheets.len() / ODD_PAGES] + SAME_HEIGHT / 2.0,
    )
}

/// How far `y` is from the top of a sheet, or from its foot.
fn depth_in(sheet: &Sheet, y: f64, is_top: bool) -> f64 {
    if is_top { y } else { sheet.bounds.y1 - y }
}

/// The lines in and near the margin at one end of a sheet, the outermost first.
fn outer_lines(sheet: &Sheet, is_top: bool) -> Vec<PageLine> {
    let reach = WIDEST_MARGIN * sheet.bounds.height();
    let is_near = |word: &&PlacedWord| {
        depth_in(sheet, word.baseline, is_top) < reach + APART * word.size * 2.0
    };
    let mut lines = lines_of(sheet.words.iter().filter(is_near).cloned().collect());
    if !is_top {
        lines.reverse();
    }
    lines
}

impl PageEdge {
    fn of(sheet: &Sheet, index: usize, is_top: bool) -> Option<Self> {
        let depth = |y: f64| depth_in(sheet, y, is_top);
        let reach = WIDEST_MARGIN * sheet.bounds.height();
        let mut lines = outer_lines(sheet, is_top);
        let is_apart =
            |pair: &[PageLine]| (pair[1].baseline - pair[0].baseline).abs() > APART * pair[0].size;
        lines.truncate(lines.windows(2).position(is_apart).map_or(lines.len(), |last| last + 1));
        let is_in_margin = |line: &PageLine| {
            depth(line.baseline) < reach
                && sheet
                    .figures
                    .iter()
                    .all(|figure| depth(figure.bounds.center().y) > depth(line.baseline))
        };
        if !(1..=MOST_LINES).contains(&lines.len()) || !lines.iter().all(is_in_margin) {
            return None;
        }
        let numbers = lines.iter().flat_map(numbers_apart).collect();
        let is_far_in =
            lines.iter().any(|line| depth(line.baseline) > MARGIN * sheet.bounds.height());
        Some(Self { sheet: index, is_far_in, lines, is_top, numbers })
    }

    /// Takes it off its sheet, which gets its number as a label. Returns the text of its lines.
    fn take_off(&self, sheet: &mut Sheet, number: Option<&PlacedWord>) -> Vec<String> {
        // "Black to play and mate in 2" may head every page of a chapter, and each needs it.
        let is_task =
            |line: &&PageLine| phrases_in(&line.text()).iter().any(|(_, own)| own.sets_task());
        let heads: Vec<&PageLine> = self.lines.iter().filter(|line| !is_task(line)).collect();
        let gone: Vec<&PlacedWord> =
            heads.iter().flat_map(|line| &line.words).chain(number).collect();
        sheet.words.retain(|word| gone.iter().all(|own| own.order != word.order));
        sheet.label = sheet.label.take().or(number.map(|word| word.text.clone()));
        heads.into_iter().map(PageLine::text).collect()
    }

    /// Its height, and its text without the page's number.
    fn key(&self, number: Option<&PlacedWord>) -> (i64, String) {
        let words = self
            .lines
            .iter()
            .flat_map(|line| &line.words)
            .filter(|word| number.is_none_or(|number| number.order != word.order));
        (
            (self.lines[0].baseline / SAME_HEIGHT).round() as i64,
            words
                .flat_map(|word| word.text.chars())
                .filter(|sign| sign.is_alphanumeric())
                .collect(),
        )
    }

    fn is_ruled_off(&self, sheet: &Sheet) -> bool {
        sheet
            .rules
            .iter()
            .any(|rule| (rule.y0 - self.lines[0].baseline).abs() < RULED_OFF * self.lines[0].size)
    }
}

fn number_of(text: &str) -> Option<i64> {
    let digit = |letter| {
        [('i', 1), ('v', 5), ('x', 10)]
            .into_iter()
            .find(|(own, _)| *own == letter)
            .map(|(_, value)| value)
    };
    text.parse::<u16>().ok().map(i64::from).or_else(|| {
        let digits: Vec<i64> = text.chars().map(digit).collect::<Option<_>>()?;
        Some(
            digits
                .iter()
                .enumerate()
                .map(|(index, &own)| if digits.get(index + 1) > Some(&own) { -own } else { own })
                .sum(),
        )
    })
}

/// The numbers that are no part of the words beside them, as that of "Problem 3" is.
fn numbers_apart(line: &PageLine) -> Vec<(i64, PlacedWord)> {
    let is_ornament = |word: &str| word.chars().all(|symbol| "-–—~|•·/".contains(symbol));
    let may_lead = |word: &str| Cue::Page.is(word.trim_end_matches('.')) || is_ornament(word);
    let may_follow = |word: &str| Cue::Of.is(word) || is_ornament(word);
    let gaps: Vec<f64> = [f64::MAX].into_iter().chain(line.gaps()).chain([f64::MAX]).collect();
    // The `2` of `2 / 6` at the end of a line needs no gap before it.
    let has_total = |index: usize| {
        matches!(&line.words[index + 1..], [of, total]
            if may_follow(&of.text) && total.text.parse::<u16>().is_ok())
    };
    let is_apart = |index: &usize| {
        has_total(*index)
            || (gaps[*index] > NUMBER_GAP || may_lead(&line.words[index - 1].text))
                && (gaps[index + 1] > NUMBER_GAP || may_follow(&line.words[index + 1].text))
    };
    let words = (0..line.words.len()).filter(is_apart).map(|index| &line.words[index]);
    words.filter_map(|word| Some((number_of(&word.text)?, word.clone()))).collect()
}

/// The number in an edge that counts along with those of the pages nearby, or is alone at the foot.
fn page_number(edges: &[PageEdge], index: usize, body_size: f64) -> Option<&PlacedWord> {
    let edge = &edges[index];
    let near = || {
        edges[index.saturating_sub(NEIGHBOURS)..]
            .iter()
            .take(2 * NEIGHBOURS + 1)
            .filter(|other| other.sheet != edge.sheet)
    };
    let counts_along = |number: i64| {
        near().any(|other| {
            other
                .numbers
                .iter()
                .any(|(own, _)| own - other.sheet as i64 == number - edge.sheet as i64)
        })
    };
    let is_alone = |word: &PlacedWord| {
        !edge.is_top && word.size < LARGEST_NUMBER * body_size && edge.key(Some(word)).1.is_empty()
    };
    edge.numbers
        .iter()
        .find(|(number, word)| is_alone(word) || counts_along(*number))
        .map(|(_, word)| word)
}

/// A chapter's first page often has no number. If none has, they count from the first.
fn fill_labels(sheets: &mut [Sheet]) {
    let offsets: Vec<Option<i64>> = (0..)
        .zip(&*sheets)
        .map(|(index, sheet)| Some(sheet.label.as_ref()?.parse::<i64>().ok()? - index))
        .collect();
    let is_unnumbered = sheets.iter().all(|sheet| sheet.label.is_none());
    for (index, sheet) in sheets.iter_mut().enumerate().filter(|(_, sheet)| sheet.label.is_none()) {
        let (before, after) = (
            offsets[..index].iter().rev().flatten().next(),
            offsets[index..].iter().flatten().next(),
        );
        let offset = if is_unnumbered {
            Some(&1)
        } else {
            after.filter(|_| before.is_none() || before == after)
        };
        sheet.label = offset
            .map(|offset| index as i64 + offset)
            .filter(|&number| number > 0)
            .map(|number| number.to_string());
    }
}
