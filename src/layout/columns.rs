//! Puts a page in reading order, by cutting it across into sections, and those at their gutters.
//!
//! The places of words decide. The order of the file only settles what the places leave open, such
//! as whether what is under two columns goes on with one of them or follows both.

use std::ops::Range;

use kurbo::Rect;

use super::gutters::best_gutter;
use super::line::{PageLine, lines_of};
use super::panels::{has_boards_in_columns, panel_rows};
use super::placed::{Band, CLEAR_GAP, PagePart, Placed, bands, bounds_of, gap_between, lines_in};
use super::sheet::{PlacedFigure, Sheet};
use super::word::PlacedWord;

/// Columns within columns.
const DEEPEST: usize = 12;
/// Lines that all end short of this share of their room are the entries of a list, unless they are
/// justified.
const FULL_COLUMN: f64 = 0.7;
/// In ems. Lines whose ends differ by less are flush with each other.
const FLUSH: f64 = 0.2;

/// What a page is, in reading order.
#[derive(Debug)]
pub(super) enum Flow {
    Line(PageLine),
    Figure(Box<PlacedFigure>),
}

/// The left and right edge of a column.
type Edges = (f64, f64);

pub(super) fn reading_order(sheet: &mut Sheet, em: f64) -> Vec<Flow> {
    let mut all: Vec<Placed> = Vec::new();
    for word in sheet.words.drain(..) {
        all.push(Placed { bounds: word.bounds(), part: PagePart::Word(word) });
    }
    for figure in sheet.figures.drain(..) {
        let bounds =
            figure.caption.iter().fold(figure.bounds, |bounds, word| bounds.union(word.bounds()));
        all.push(Placed { bounds, part: PagePart::Figure(Box::new(figure)) });
    }
    all.extend(sheet.rules.iter().map(|&bounds| Placed { bounds, part: PagePart::Rule }));
    let mut cutter = Cutter { em, flow: Vec::new() };
    let left = bounds_of(&all).x0;
    cutter.column(all, sheet.bounds.x1 - left, 0);
    cutter.flow
}

struct Cutter {
    em: f64,
    flow: Vec<Flow>,
}

impl Cutter {
    /// `room` is where the column may end, should its own lines not show that.
    fn column(&mut self, all: Vec<Placed>, room: f64, depth: usize) {
        let bounds = bounds_of(&all);
        let left = word_bounds(&all).map(|word| word.x0).reduce(f64::min).unwrap_or(bounds.x0);
        let is_full = |right: &f64| {
            right - left > FULL_COLUMN * (room - left)
                || justified_edge(&lines_in(&all), self.em).is_some()
        };
        let edges =
            (left, right_edge(&all, self.em).filter(is_full).unwrap_or(room.max(bounds.x1)));
        for section in self.sections(bands(all)) {
            self.section(section, edges, depth);
        }
    }

    /// Cuts around each row of panels, and at each clear gap above which everything comes first.
    fn sections(&self, bands: Vec<Band>) -> Vec<Vec<Band>> {
        let panel_rows = panel_rows(&bands, self.em);
        let left_column = lone_left_column(&bands);
        // A table of two columns may draw its row of boards before the text that is under each.
        let under_boards: Vec<usize> = (1..bands.len())
            .filter(|index| has_boards_in_columns(&bands, index - 1, self.em))
            .collect();
        let mut first_below = vec![usize::MAX; bands.len() + 1];
        for (index, band) in bands.iter().enumerate().rev() {
            first_below[index] =
                band.iter().filter_map(Placed::order).fold(first_below[index + 1], usize::min);
        }
        let (mut sections, mut last_above): (Vec<Vec<Band>>, usize) = (Vec::new(), 0);
        for (index, band) in bands.into_iter().enumerate() {
            let is_clear = |above: &Band| {
                gap_between(above, &band) > CLEAR_GAP * self.em
                    || above.iter().chain(&band).any(Placed::is_figure)
            };
            let is_cut = match panel_rows.iter().find(|row| (row.start..=row.end).contains(&index))
            {
                Some(row) => index == row.start || index == row.end,
                None => {
                    sections.last().and_then(|section| section.last()).is_none_or(is_clear)
                        && last_above <= first_below[index]
                        && !left_column.contains(&index)
                        && !under_boards.contains(&index)
                }
            };
            last_above = band.iter().filter_map(Placed::order).fold(last_above, usize::max);
            match sections.last_mut() {
                Some(section) if !is_cut => section.push(band),
                _ => sections.push(vec![band]),
            }
        }
        sections
    }

    fn section(&mut self, mut bands: Vec<Band>, edges: Edges, depth: usize) {
        let gutter = if depth < DEEPEST { best_gutter(&bands, self.em) } else { None };
        let Some(gutter) = gutter else { return self.leaf(bands, edges) };
        let below = bands.split_off(gutter.bands.end);
        let beside = bands.drain(gutter.bands.clone()).flatten();
        let (left, right): (Vec<_>, Vec<_>) =
            beside.partition(|placed| gutter.has_on_its_left(placed));
        self.section(bands, edges, depth + 1);
        let is_only_figures = |side: &[Placed]| side.iter().all(|own| own.word().is_none());
        // Where both sides have boards, the one with no text is the end of the other's column.
        let has_figure = |side: &[Placed]| side.iter().any(Placed::is_figure);
        let has_figures_at_side = is_only_figures(&left) != is_only_figures(&right)
            && !(has_figure(&left) && has_figure(&right));
        let start = self.flow.len();
        self.column(left, gutter.right - self.em, depth + 1);
        self.column(right, edges.1, depth + 1);
        if has_figures_at_side {
            let side_by_side = self.flow.split_off(start);
            self.flow.append(&mut with_figures_at_their_text(side_by_side));
        }
        self.section(below, edges, depth + 1);
    }

    fn leaf(&mut self, bands: Vec<Band>, edges: Edges) {
        let mut words = Vec::new();
        let mut figures = Vec::new();
        for placed in bands.into_iter().flatten() {
            match placed.part {
                PagePart::Word(word) => words.push(word),
                PagePart::Figure(figure) => figures.push(figure),
                PagePart::Rule => {}
            }
        }
        figures.sort_by(|one, other| one.bounds.y0.total_cmp(&other.bounds.y0));
        for row in figures.chunk_by_mut(|one, next| next.bounds.y0 < one.bounds.center().y) {
            row.sort_by(|one, other| one.bounds.x0.total_cmp(&other.bounds.x0));
        }
        for figure in figures {
            let is_above = |word: &mut PlacedWord| word.baseline < figure.bounds.center().y;
            self.add_lines(words.extract_if(.., is_above).collect(), edges);
            self.flow.push(Flow::Figure(figure));
        }
        self.add_lines(words, edges);
    }

    fn add_lines(&mut self, words: Vec<PlacedWord>, mut edges: Edges) {
        let lines = lines_of(words);
        // The text under one exercise may be set narrower than the rest of its column.
        if let Some(right) = justified_edge(&lines, self.em)
            && edges.1 - right > self.em
        {
            edges.1 = right;
        }
        self.flow.extend(lines.into_iter().map(|line| Flow::Line(PageLine { edges, ..line })));
    }
}

/// The bands at the foot of a page in which only the left column goes on, if they are many.
fn lone_left_column(bands: &[Band]) -> Range<usize> {
    /// Fewer may be a short paragraph under both columns.
    const FEWEST_BANDS: usize = 8;
    let middle = bounds_of(bands.iter().flatten()).center().x;
    let is_on_left = |band: &&Band| band.iter().all(|own| own.bounds.x0 < middle);
    // The foot of the page may have its number on the right.
    let end = bands.len().saturating_sub(1);
    let count = bands[..end].iter().rev().take_while(is_on_left).count();
    if count < FEWEST_BANDS { 0..0 } else { end - count..end }
}

/// Where a column of boards stands beside a column of text, each board goes to its own text.
fn with_figures_at_their_text(flow: Vec<Flow>) -> Vec<Flow> {
    let (mut lines, mut figures) = (Vec::new(), Vec::new());
    for part in flow {
        match part {
            Flow::Line(line) => lines.push(line),
            Flow::Figure(figure) => figures.push(figure),
        }
    }
    let places: Vec<usize> = figures.iter().map(|figure| place_among(&lines, figure)).collect();
    let mut figures = places.into_iter().zip(figures).peekable();
    let mut flow = Vec::new();
    for (index, line) in lines.into_iter().enumerate() {
        while let Some((_, figure)) = figures.next_if(|(place, _)| *place <= index) {
            flow.push(Flow::Figure(figure));
        }
        flow.push(Flow::Line(line));
    }
    flow.extend(figures.map(|(_, figure)| Flow::Figure(figure)));
    flow
}

/// The index of the line before which a figure goes: after the number or title that is beside it,
/// or else before the paragraph that starts nearest to its top.
fn place_among(lines: &[PageLine], figure: &PlacedFigure) -> usize {
    /// A title has the names of the players and the place under it.
    const LINES_OF_TITLE: usize = 3;
    /// In ems from one baseline to the next.
    const NEW_PARAGRAPH: f64 = 1.45;
    let area = figure.bounds;
    let distance = |index: &usize| (lines[*index].bounds.y0 - area.y0).abs();
    let near = || (0..lines.len()).filter(|index| distance(index) < area.height() / 2.0);
    let nearest = |all: &mut dyn Iterator<Item = usize>| {
        all.min_by(|one, other| distance(one).total_cmp(&distance(other)))
    };
    let starts_paragraph = |&index: &usize| {
        lines[..index]
            .last()
            .is_none_or(|above| lines[index].baseline - above.baseline > NEW_PARAGRAPH * above.size)
    };
    let is_number =
        |&index: &usize| lines[index].is_bold() && lines[index].text().parse::<u32>().is_ok();
    if let Some(number) = nearest(&mut near().filter(is_number)) {
        return number + 1;
    }
    let is_name = |&index: &usize| {
        let (line, text) = (&lines[index], lines[index].text());
        let is_wrapped =
            line.is_justified() && index + 1 < lines.len() && !starts_paragraph(&(index + 1));
        // A letter in a font of its own is a figurine or a sign among the moves.
        let starts_with_sign = line.words[0].is_one_sign()
            && line.words.get(1).is_some_and(|next| next.look != line.words[0].look);
        let ends_sentence = text.ends_with(['.', ':']) && !text.ends_with("...");
        text.starts_with(char::is_alphabetic) && !starts_with_sign && !ends_sentence && !is_wrapped
    };
    let is_bold_name = |index: &usize| lines[*index].is_bold() && is_name(index);
    let starts_title = |index: &usize| {
        is_bold_name(index) && !index.checked_sub(1).is_some_and(|above| is_bold_name(&above))
    };
    if let Some(title) = nearest(&mut near().filter(starts_title)) {
        return title + (title..lines.len()).take(LINES_OF_TITLE).take_while(is_name).count();
    }
    nearest(&mut near().filter(starts_paragraph))
        .unwrap_or_else(|| lines.partition_point(|line| line.baseline < area.y0))
}

fn word_bounds(all: &[Placed]) -> impl Iterator<Item = Rect> {
    all.iter().filter_map(Placed::word).map(PlacedWord::bounds)
}

/// Where these lines end, if they are justified prose. That shows the edge of a column that has
/// nothing beside it, such as the only one on a book's last page.
fn justified_edge(lines: &[PageLine], em: f64) -> Option<f64> {
    const FEWEST_LINES: usize = 3;
    /// The rows of a typed board are flush too, but they have no words of so many letters.
    const FEWEST_WORDS: usize = 3;
    const FEWEST_LETTERS: usize = 3;
    let right = lines.iter().map(|line| line.bounds.x1).reduce(f64::max)?;
    let is_word = |word: &&PlacedWord| {
        word.text.chars().filter(|own| own.is_alphabetic()).count() >= FEWEST_LETTERS
    };
    let is_flush_prose = |line: &&PageLine| {
        right - line.bounds.x1 < FLUSH * em
            && line.words.iter().filter(is_word).count() >= FEWEST_WORDS
    };
    (lines.iter().filter(is_flush_prose).count() >= FEWEST_LINES).then_some(right)
}

/// Where several lines end, though one or two may stick out. Ragged text ends at its longest line.
fn right_edge(all: &[Placed], em: f64) -> Option<f64> {
    /// In ems.
    const MOST_OVERHANG: f64 = 2.0;
    const FLUSH_LINES: usize = 6;
    const MOST_MARGIN_NOTES: usize = 2;
    let mut ends: Vec<f64> = word_bounds(all).map(|word| word.x1).collect();
    ends.sort_by(|one, other| other.total_cmp(one));
    let [outermost, _, third, ..] = ends[..] else { return None };
    if outermost - third < MOST_OVERHANG * em {
        let near = &ends[..ends.partition_point(|end| outermost - end < MOST_OVERHANG * em)];
        let is_justified = near.windows(3).any(|ends| ends[0] - ends[2] < FLUSH * em);
        return Some(if is_justified { third } else { outermost });
    }
    // Notes in the margin stand far out from a justified column.
    let is_flush = |lines: &&[f64]| lines[0] - lines[FLUSH_LINES - 1] < FLUSH * em;
    ends.windows(FLUSH_LINES).take(MOST_MARGIN_NOTES + 1).find(is_flush).map(|lines| lines[0])
}
