//! Puts a page in reading order, by cutting it at its gutters.
//!
//! The places of words decide. The order in which they were drawn only settles whether what is
//! under two columns goes on with one of them or follows both.

use hayro::kurbo::Rect;

use super::line::{PageLine, lines_of};
use super::page::{PlacedFigure, Sheet};
use super::word::PlacedWord;

/// These are in ems.
const NARROWEST_GUTTER: f64 = 0.7;
const NARROWEST_COLUMN: f64 = 6.0;
/// Columns within columns.
const DEEPEST: usize = 12;

/// What a page is, in reading order.
#[derive(Debug)]
pub(super) enum Flow {
    Line(PageLine),
    Figure(Box<PlacedFigure>),
}

enum PagePart {
    Word(PlacedWord),
    Figure(Box<PlacedFigure>),
    Rule,
}

struct Placed {
    bounds: Rect,
    part: PagePart,
}

impl Placed {
    fn order(&self) -> Option<usize> {
        match &self.part {
            PagePart::Word(word) => Some(word.order),
            PagePart::Figure(figure) => Some(figure.order),
            PagePart::Rule => None,
        }
    }

    fn is_figure(&self) -> bool {
        matches!(self.part, PagePart::Figure(_))
    }
}

/// What stands side by side, with no gap across the page between any of it.
type Band = Vec<Placed>;

pub(super) fn reading_order(sheet: &mut Sheet, em: f64) -> Vec<Flow> {
    let words = sheet
        .words
        .drain(..)
        .map(|word| Placed { bounds: word.bounds(), part: PagePart::Word(word) });
    let figures = sheet.figures.drain(..).map(|figure| Placed {
        bounds: figure
            .caption
            .iter()
            .fold(figure.bounds, |bounds, word| bounds.union(word.bounds())),
        part: PagePart::Figure(Box::new(figure)),
    });
    let all: Vec<Placed> = words
        .chain(figures)
        .chain(sheet.rules.iter().map(|&bounds| Placed { bounds, part: PagePart::Rule }))
        .collect();
    let mut cutter = Cutter { em, flow: Vec::new() };
    let left = bounds_of(all.iter()).x0;
    cutter.column(all, sheet.bounds.x1 - left, 0);
    cutter.flow
}

fn bounds_of<'a>(all: impl Iterator<Item = &'a Placed>) -> Rect {
    all.map(|placed| placed.bounds).reduce(|one, other| one.union(other)).unwrap_or_default()
}

fn bands(mut all: Vec<Placed>) -> Vec<Band> {
    all.sort_by(|one, other| one.bounds.y0.total_cmp(&other.bounds.y0));
    let (mut bands, mut bottom): (Vec<Band>, f64) = (Vec::new(), f64::MIN);
    for placed in all {
        let starts_band = placed.bounds.y0 >= bottom - 0.5;
        bottom = bottom.max(placed.bounds.y1);
        match bands.last_mut() {
            Some(band) if !starts_band => band.push(placed),
            _ => bands.push(vec![placed]),
        }
    }
    bands
}

struct Cutter {
    em: f64,
    flow: Vec<Flow>,
}

/// A strip with nothing in it, through some bands.
struct Gutter {
    bands: std::ops::Range<usize>,
    left: f64,
    right: f64,
}

impl Cutter {
    /// `room` is where the column may end, should its own lines not show that.
    fn column(&mut self, all: Vec<Placed>, room: f64, depth: usize) {
        let bounds = bounds_of(all.iter());
        let left = left_edge(&all, bounds);
        // Lines that all end far short of the room that there is are the entries of a list.
        let is_full = |right: &f64| right - left > 0.7 * (room - left);
        let edges =
            (left, right_edge(&all, self.em).filter(is_full).unwrap_or(room.max(bounds.x1)));
        for section in self.sections(bands(all)) {
            self.section(section, edges, depth);
        }
    }

    /// Cuts at each clear gap above which everything was drawn first.
    fn sections(&self, bands: Vec<Band>) -> Vec<Vec<Band>> {
        let mut first_below = vec![usize::MAX; bands.len() + 1];
        for (index, band) in bands.iter().enumerate().rev() {
            first_below[index] =
                band.iter().filter_map(Placed::order).fold(first_below[index + 1], usize::min);
        }
        let (mut sections, mut last_above): (Vec<Vec<Band>>, usize) = (Vec::new(), 0);
        for (band, first_below) in bands.into_iter().zip(first_below) {
            let is_clear = |above: &Band| {
                bounds_of(band.iter()).y0 - bounds_of(above.iter()).y1 > 1.2 * self.em
                    || above.iter().chain(&band).any(Placed::is_figure)
            };
            let is_cut = sections.last().and_then(|section| section.last()).is_none_or(is_clear)
                && last_above <= first_below;
            last_above = band.iter().filter_map(Placed::order).fold(last_above, usize::max);
            match sections.last_mut() {
                Some(section) if !is_cut => section.push(band),
                _ => sections.push(vec![band]),
            }
        }
        sections
    }

    fn section(&mut self, mut bands: Vec<Band>, edges: (f64, f64), depth: usize) {
        let Some(gutter) = self.best_gutter(&bands).filter(|_| depth < DEEPEST) else {
            return self.leaf(bands, edges);
        };
        let below = bands.split_off(gutter.bands.end);
        let (left, right): (Vec<_>, Vec<_>) = bands
            .drain(gutter.bands)
            .flatten()
            .partition(|placed| placed.bounds.center().x < gutter.right);
        self.section(bands, edges, depth + 1);
        self.column(left, gutter.right - self.em, depth + 1);
        self.column(right, edges.1, depth + 1);
        self.section(below, edges, depth + 1);
    }

    fn leaf(&mut self, bands: Vec<Band>, edges: (f64, f64)) {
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
            let above = words
                .extract_if(.., |word: &mut PlacedWord| word.baseline < figure.bounds.center().y)
                .collect();
            self.add_lines(above, edges);
            self.flow.push(Flow::Figure(figure));
        }
        self.add_lines(words, edges);
    }

    fn add_lines(&mut self, words: Vec<PlacedWord>, edges: (f64, f64)) {
        self.flow
            .extend(lines_of(words).into_iter().map(|line| Flow::Line(PageLine { edges, ..line })));
    }

    /// The tallest of the strips that part columns, and not the cells of a table.
    fn best_gutter(&self, bands: &[Band]) -> Option<Gutter> {
        let width = NARROWEST_GUTTER * self.em;
        let free: Vec<Vec<(f64, f64)>> =
            bands.iter().map(|band| free_strips(band, width)).collect();
        let mut gutters: Vec<Gutter> = Vec::new();
        for (index, strips) in free.iter().enumerate() {
            // Each gap is followed from its right edge, at which the lines of a column all start.
            for &(_, right) in strips.iter().filter(|strip| strip.1 < f64::MAX) {
                let probe = right - width / 2.0;
                if gutters.iter().any(|known| {
                    known.bands.contains(&index) && (known.left..known.right).contains(&probe)
                }) {
                    continue;
                }
                let around = |index: usize| {
                    free[index].iter().find(|strip| {
                        strip.0 + width / 4.0 <= probe && probe + width / 4.0 <= strip.1
                    })
                };
                let start = index - (0..index).rev().map_while(around).count();
                let strips: Vec<&(f64, f64)> = (start..bands.len()).map_while(around).collect();
                let (left, right) =
                    strips.iter().fold((f64::MIN, f64::MAX), |(left, right), strip| {
                        (left.max(strip.0), right.min(strip.1))
                    });
                gutters.push(Gutter { bands: start..start + strips.len(), left, right });
            }
        }
        let height = |gutter: &Gutter| {
            bands[gutter.bands.end - 1][0].bounds.y1 - bands[gutter.bands.start][0].bounds.y0
        };
        gutters.retain(|gutter| {
            !gutter.bands.is_empty()
                && gutter.right - gutter.left >= width * 0.9
                && gutter.left > f64::MIN
        });
        gutters.sort_by(|one, other| {
            height(other)
                .total_cmp(&height(one))
                .then((other.right - other.left).total_cmp(&(one.right - one.left)))
        });
        gutters.into_iter().find(|gutter| self.parts_columns(gutter, bands))
    }

    fn parts_columns(&self, gutter: &Gutter, bands: &[Band]) -> bool {
        let (left, right): (Vec<&Placed>, Vec<&Placed>) = bands[gutter.bands.clone()]
            .iter()
            .flatten()
            .partition(|placed| placed.bounds.center().x < gutter.right);
        let sides = [left, right];
        let widths = sides.each_ref().map(|side| bounds_of(side.iter().copied()).width() / self.em);
        if sides.iter().flatten().any(|placed| placed.is_figure()) {
            return true;
        }
        let is_whole = gutter.bands.len() == bands.len();
        if widths[0] < NARROWEST_COLUMN
            || bounds_of(sides.iter().flatten().copied()).height()
                < if is_whole { 2.5 } else { 5.0 } * self.em
        {
            return false;
        }
        let orders = |side: usize| sides[side].iter().filter_map(|placed| placed.order());
        let is_drawn_after = orders(0).max() < orders(1).min();
        let word = |placed: &&Placed| {
            if let PagePart::Word(word) = &placed.part { Some(word.clone()) } else { None }
        };
        let [left, right] = sides.map(|side| lines_of(side.iter().filter_map(word).collect()));
        let is_prose = |lines: &[PageLine], width: f64| {
            let is_full = |line: &&PageLine| {
                line.bounds.width() > 0.85 * width * self.em
                    && line.words.len() >= 3
                    && line.gaps().all(|gap| gap < 1.5)
            };
            width >= 1.5 * NARROWEST_COLUMN
                && lines.iter().filter(is_full).count() >= (lines.len() / 4).max(3)
                && !lines.iter().any(|line| line.text().ends_with(". . . ."))
        };
        let is_counted = |lines: &[PageLine]| {
            let is_entry = |line: &&PageLine| {
                line.words[0].text.starts_with(|first: char| first.is_ascii_digit())
                    && line.words[1..].iter().any(|word| word.text.contains(char::is_alphabetic))
            };
            lines.len() >= 3 && lines.iter().filter(is_entry).count() * 2 > lines.len()
        };
        let level = right
            .iter()
            .filter(|line| left.iter().any(|other| (other.baseline - line.baseline).abs() < 0.5))
            .count();
        let are_rows = level * 10 >= right.len() * 7;
        let is_column = widths[1] >= NARROWEST_COLUMN || is_drawn_after;
        is_column
            && (is_prose(&left, widths[0])
                || is_prose(&right, widths[1])
                || is_counted(&left) && is_counted(&right)
                || !are_rows && right.len() >= 3)
    }
}

/// The gaps in a band that are at least `width` wide, with those at either end.
fn free_strips(band: &Band, width: f64) -> Vec<(f64, f64)> {
    let mut spans: Vec<(f64, f64)> =
        band.iter().map(|placed| (placed.bounds.x0, placed.bounds.x1)).collect();
    spans.sort_by(|one, other| one.0.total_cmp(&other.0));
    let (mut strips, mut left) = (Vec::new(), f64::MIN);
    for (start, end) in spans {
        strips.extend((start - left >= width).then_some((left, start)));
        left = left.max(end);
    }
    strips.push((left, f64::MAX));
    strips
}

fn word_bounds(all: &[Placed]) -> impl Iterator<Item = Rect> {
    all.iter().filter(|placed| matches!(placed.part, PagePart::Word(_))).map(|placed| placed.bounds)
}

fn left_edge(all: &[Placed], bounds: Rect) -> f64 {
    word_bounds(all).map(|word| word.x0).reduce(f64::min).unwrap_or(bounds.x0)
}

/// Where several lines end. One or two may stick out.
fn right_edge(all: &[Placed], em: f64) -> Option<f64> {
    let mut ends: Vec<f64> = word_bounds(all).map(|word| word.x1).collect();
    ends.sort_by(|one, other| other.total_cmp(one));
    let (outermost, third) = (*ends.first()?, *ends.get(2)?);

    (outermost - third < 2.0 * em).then_some(third)
}
