//! Glyphs that are as wide as they are high, set edge to edge in rows and columns. That is no
//! running text, but a picture made with a font.

use std::collections::BTreeMap;
use std::ops::Range;

use kurbo::Rect;

use super::marks::{Graphic, GraphicKind, Letter};
use super::overlay::overlay_of;
use super::word::PlacedWord;
use crate::document::{GridOverlay, OVERSTRIKE};

const FEWEST_ROWS: usize = 3;
/// Fewer single signs along an edge are no coordinates.
const FEWEST_LABELS: usize = 3;
/// How far a glyph may be from its place, in squares.
const TOLERANCE: f64 = 0.2;
/// The width of a square glyph, and the distance from its row to the next, in ems.
const WIDTHS: Range<f64> = 0.9..1.12;
const ROW_DISTANCES: Range<f64> = 0.8..1.3;
/// A row has at least this many square glyphs, and a font that draws boards at least one
/// in the second.
const FEWEST_IN_ROW: usize = 4;
const SQUARE_SHARE: usize = 3;
/// Sizes are compared to a quarter of a point, and places to a twentieth of a square.
const STEPS_PER_POINT: f64 = 4.0;
const STEPS_PER_SQUARE: f64 = 20.0;
/// No page has more boards side by side.
const MOST_ABREAST: usize = 16;
const FILES: usize = 8;
/// A coloured board has up to this many glyphs on one square.
const MOST_LAYERS: usize = 6;
/// These are in squares.
/// The sign for the side to move is this near its board, and in this range of sizes.
const SIGN_REACH: f64 = 2.0;
const SIGN_SIZES: Range<f64> = 0.25..1.2;

/// A side-to-move sign is Black's if its red, green and blue are all below this. Books print it in
/// grey as well as in black.
const PALE: u8 = 200;

#[derive(Debug)]
pub(crate) struct GlyphGrid {
    /// With the signs that stand beside each, and a last one of those that stand below.
    pub(crate) rows: Vec<String>,
    pub(super) look: usize,
    pub(crate) overlay: GridOverlay,
    /// Of its squares, and of those with all that stands beside them.
    squares: Rect,
    pub(super) bounds: Rect,
    pitch: f64,
    pub(super) order: usize,
}

fn is_square(letter: &Letter) -> bool {
    let is_writing =
        ('\u{2e80}'..'\u{e000}').contains(&letter.symbol) || letter.symbol >= '\u{f900}';
    WIDTHS.contains(&((letter.right - letter.left) / letter.size))
        && !is_writing
        && letter.degrees == 0
}

/// Returns the grids, and for each letter whether it is in one.
pub(super) fn find_grids(
    letters: &[Letter],
    is_shown: impl Fn(usize) -> bool,
) -> (Vec<GlyphGrid>, Vec<bool>) {
    let mut by_font: BTreeMap<(usize, i64), (usize, Vec<usize>)> = BTreeMap::new();
    for (index, letter) in letters.iter().enumerate().filter(|(index, _)| is_shown(*index)) {
        let (squares, all) = by_font
            .entry((letter.look, (letter.size * STEPS_PER_POINT).round() as i64))
            .or_default();
        *squares += usize::from(is_square(letter));
        all.push(index);
    }
    let (mut grids, mut is_taken) = (Vec::new(), vec![false; letters.len()]);
    for (_, indices) in by_font.into_values().filter(|(squares, all)| {
        *squares >= FEWEST_ROWS * FEWEST_ROWS && *squares * SQUARE_SHARE > all.len()
    }) {
        for rows in stacks(letters, indices).into_iter().filter(|rows| rows.len() >= FEWEST_ROWS) {
            rows.iter().flatten().for_each(|&index| is_taken[index] = true);
            grids.push(GlyphGrid::new(letters, &rows));
        }
    }
    (grids, is_taken)
}

/// The rows that these letters make, in stacks.
fn stacks(letters: &[Letter], mut indices: Vec<usize>) -> Vec<Vec<Vec<usize>>> {
    let size = letters[indices[0]].size;
    indices.sort_by(|&one, &other| letters[one].baseline.total_cmp(&letters[other].baseline));
    let mut stacks: Vec<Vec<Vec<usize>>> = Vec::new();
    for line in indices.chunk_by_mut(|&one, &next| {
        letters[next].baseline - letters[one].baseline < TOLERANCE * size
    }) {
        line.sort_by_key(|&index| {
            ((letters[index].left / size * STEPS_PER_SQUARE).round() as i64, index)
        });
        // A space need not be drawn, so one square may be missing.
        let is_near = |&one: &usize, &next: &usize| {
            letters[next].left - letters[one].left.max(letters[one].right - size)
                < (2.0 + TOLERANCE) * size
                && is_on_pitch(letters, one, next)
                && (letters[next].left - letters[one].left < size / 2.0
                    || !is_drawn_apart(one, next))
        };
        for row in line.chunk_by(is_near).filter(|row| {
            row.iter().filter(|&&index| is_square(&letters[index])).count() >= FEWEST_IN_ROW
        }) {
            let first = &letters[row[0]];
            let is_above = |stack: &&mut Vec<Vec<usize>>| {
                stack.last().is_some_and(|last| {
                    let last = &letters[last[0]];
                    ROW_DISTANCES.contains(&((first.baseline - last.baseline) / size))
                        && (first.left - last.left).abs() < (1.0 + TOLERANCE) * size
                })
            };
            match stacks.iter_mut().rev().take(MOST_ABREAST).find(is_above) {
                Some(stack) if !starts_again(letters, stack, row) => stack.push(row.to_vec()),
                _ => stacks.push(vec![row.to_vec()]),
            }
        }
    }
    stacks
}

/// Whether `row` is the top of a second frame, which stands straight under a whole framed board.
fn starts_again(letters: &[Letter], stack: &[Vec<usize>], row: &[usize]) -> bool {
    const FRAMED_ROWS: usize = FILES + 2;
    let symbol = |&index: &usize| letters[index].symbol;
    stack.len() == FRAMED_ROWS && stack[0].iter().map(symbol).eq(row.iter().map(symbol))
}

/// Grids that touch are told apart by the rows of the one being drawn before those of the other.
fn is_drawn_apart(one: usize, next: usize) -> bool {
    next > one + MOST_LAYERS * FILES
}

/// Whether the gap between two glyphs is none, or a whole square. Any other parts two grids.
fn is_on_pitch(letters: &[Letter], one: usize, next: usize) -> bool {
    let gap = (letters[next].left - letters[one].right) / letters[one].size;
    gap < TOLERANCE / 2.0 || (gap - 1.0).abs() < TOLERANCE / 2.0
}

impl GlyphGrid {
    fn new(letters: &[Letter], rows: &[Vec<usize>]) -> Self {
        let first = letters[rows[0][0]];
        let cell = |&index: &usize| {
            Rect::new(
                letters[index].left,
                letters[index].baseline - first.size,
                letters[index].right,
                letters[index].baseline,
            )
        };
        let squares = rows
            .iter()
            .flatten()
            .map(cell)
            .reduce(|one, other| one.union(other))
            .unwrap_or_default();
        let text = |row: &Vec<usize>| {
            let mut text = String::from(letters[row[0]].symbol);
            for (one, next) in
                row.iter().zip(&row[1..]).map(|(&one, &next)| (&letters[one], &letters[next]))
            {
                text.extend(
                    (next.left - one.left < TOLERANCE / 2.0 * first.size).then_some(OVERSTRIKE),
                );
                text.extend((next.left - one.right > first.size / 2.0).then_some(' '));
                text.push(next.symbol);
            }
            text
        };
        let order = rows.iter().flatten().copied().min().unwrap_or(0);
        Self {
            rows: rows.iter().map(text).collect(),
            look: first.look,
            overlay: GridOverlay::default(),
            squares,
            bounds: squares,
            pitch: first.size,
            order,
        }
    }

    fn row_at(&self, y: f64) -> usize {
        (((y - self.squares.y0) / self.squares.height() * self.rows.len() as f64) as usize)
            .min(self.rows.len() - 1)
    }

    /// Takes the coordinates, and any sign for the side to move, out of the words of its page.
    pub(super) fn take_labels(&mut self, words: &mut Vec<PlacedWord>) {
        let (Rect { x0, y0, x1, y1 }, reach) = (self.squares, self.pitch);
        let mut take = |area: Rect, fewest: usize, is_label: fn(&str) -> bool| {
            // The figurine of a move above the board is one sign too, but it touches its square.
            let is_in_move = |word: &PlacedWord| {
                words.iter().any(|other| !other.is_one_sign() && word.touches(other))
            };
            let is_there = |word: &&PlacedWord| {
                word.is_one_sign()
                    && is_label(&word.text)
                    && area.contains(word.bounds().center())
                    && !is_in_move(word)
            };
            let labels: Vec<usize> = words.iter().filter(is_there).map(|word| word.order).collect();
            words
                .extract_if(.., |word| labels.len() >= fewest && labels.contains(&word.order))
                .collect::<Vec<_>>()
        };
        // A label in a font with no way to its text still shows that the viewpoint may be either.
        let is_number = |text: &str| {
            text.starts_with(|first: char| first.is_ascii_digit() || first >= '\u{f000}')
        };
        let [left, right] =
            [Rect::new(x0 - reach, y0, x0, y1), Rect::new(x1, y0, x1 + reach / 2.0, y1)]
                .map(|area| take(area, FEWEST_LABELS, is_number));
        let is_letter = |text: &str| {
            text.starts_with(|first: char| first.is_alphabetic() || first >= '\u{f000}')
        };
        let [above, mut below] =
            [Rect::new(x0, y0 - reach, x1, y0), Rect::new(x0, y1, x1, y1 + reach)]
                .map(|area| take(area, FEWEST_LABELS, is_letter));
        let signs = take(
            Rect::new(x1, y0 - reach / 2.0, x1 + (SIGN_REACH - 0.5) * reach, y1 + reach / 2.0),
            1,
            |text| ["□", "■"].contains(&text),
        );
        self.bounds = [&left, &right, &above, &below, &signs]
            .into_iter()
            .flatten()
            .fold(self.bounds, |bounds, word| bounds.union(word.bounds()));
        for word in if left.is_empty() { &right } else { &left } {
            let row = self.row_at(word.bounds().center().y);
            self.rows[row].insert_str(0, &word.text);
        }
        for sign in signs {
            let row = self.row_at(sign.bounds().center().y);
            self.rows[row].push_str(&sign.text);
        }
        below.sort_by(|one, other| one.left.total_cmp(&other.left));
        self.rows
            .extend((!below.is_empty()).then(|| below.into_iter().map(|word| word.text).collect()));
    }

    /// Takes what is drawn under it, over it and beside it out of the graphics of its page.
    pub(super) fn take_graphics(&mut self, graphics: &mut Vec<Graphic>) {
        let reach = self.squares.inflate(self.pitch / 2.0, self.pitch / 2.0);
        let beside = Rect::new(
            self.squares.x1,
            reach.y0,
            self.squares.x1 + SIGN_REACH * self.pitch,
            reach.y1,
        );
        let is_sign = |graphic: &Graphic| {
            beside.contains_rect(graphic.bounds)
                && graphic.bounds.size().min_side() > SIGN_SIZES.start * self.pitch
                && graphic.bounds.size().max_side() < SIGN_SIZES.end * self.pitch
        };
        let (signs, own): (Vec<_>, Vec<_>) = graphics
            .extract_if(.., |graphic| reach.contains_rect(graphic.bounds) || is_sign(graphic))
            .partition(is_sign);
        let fills = || signs.iter().filter(|sign| matches!(sign.kind, GraphicKind::Area));
        if let Some(sign) = signs.first().filter(|_| {
            signs.iter().all(|sign| matches!(sign.kind, GraphicKind::Area | GraphicKind::Outline))
                && fills().count() <= 1
        }) {
            let row = self.row_at(sign.bounds.center().y);
            self.rows[row].push(
                if fills().any(|sign| sign.colour.iter().all(|&part| part < PALE)) {
                    '■'
                } else {
                    '□'
                },
            );
        }
        self.overlay = overlay_of(&own, self.board().origin(), self.pitch);
    }

    /// Takes the signs that are set over its squares, such as the numbers of arrows, out of the
    /// words of its page. Apart from their squares they would mean nothing.
    pub(super) fn take_signs_on_squares(&mut self, words: &mut Vec<PlacedWord>) {
        let board = self.board().intersect(self.squares);
        let is_in_text = |sign: &PlacedWord| {
            let around = sign.bounds().inflate(sign.size, 0.0);
            words.iter().any(|word| !word.is_one_sign() && word.bounds().overlaps(around))
        };
        let is_on_square = |word: &&PlacedWord| {
            word.is_one_sign() && board.contains(word.bounds().center()) && !is_in_text(word)
        };
        let signs: Vec<usize> = words.iter().filter(is_on_square).map(|word| word.order).collect();
        words.retain(|word| !signs.contains(&word.order));
        self.overlay.has_more |= !signs.is_empty();
    }

    /// Where its 64 squares are, without any frame of glyphs or sign beside it.
    fn board(&self) -> Rect {
        let side = FILES as f64 * self.pitch;
        let frame = |length: f64| ((length - side) / 2.0).min(self.pitch).max(0.0);
        let inset = (frame(self.squares.width()), frame(self.squares.height()));
        Rect::from_origin_size(self.squares.origin() + inset, (side, side))
    }

    /// Its bounds without the part of its frame in which words stand. The top and bottom rows of a
    /// frame are mostly blank, so a caption may be set into them.
    pub(super) fn bounds_clear_of(&self, words: &[PlacedWord]) -> Rect {
        let mut bounds = self.bounds;
        for word in words.iter().map(PlacedWord::bounds).filter(|own| own.overlaps(self.bounds)) {
            if word.center().y < self.squares.y0 + self.pitch {
                bounds.y0 = bounds.y0.max(word.y1);
            } else if word.center().y > self.squares.y1 - self.pitch / 2.0 {
                bounds.y1 = bounds.y1.min(word.y0);
            }
        }
        bounds
    }
}
