//! Finds a board as a lattice of junctions, which may be skewed and needs no frame.

use std::collections::BTreeMap;

use super::grey::Grey;
use super::junctions::{Junction, junctions};

/// The shorter side of the picture at each try. The second finds a small board in wide margins.
const WORKING_SIDES: [f32; 2] = [256.0, 512.0];
/// A longer picture is a banner or a whole page.
const MOST_STRETCH: usize = 4;
/// The narrowest square, in working pixels.
const LEAST_PITCH: f32 = 11.0;
/// How far from its place in the lattice a junction may be, in squares.
const TOLERANCE: f32 = 0.11;
/// Of a board's 49 junctions, a whole one shows at least this many.
const WHOLE: usize = 30;
/// With this many, a picture shows at least a part of a board.
const PARTIAL: usize = 18;
/// A lattice is grown from so many of the clearest junctions, and then from as many faint ones.
const SEEDS: usize = 60;
/// The junctions of one board differ in contrast by at most this factor.
const CONTRAST_RANGE: f32 = 3.0;
/// A board has 49 junctions, and its men and hatching add false ones.
const BOARD_JUNCTIONS: usize = 400;

pub(super) enum Search {
    Nothing,
    /// A board that is cropped, larger than eight by eight, or one of several.
    NotOneBoard,
    Found(Grid),
}

/// Where the squares of a board are.
#[derive(Debug, Clone, Copy)]
pub(super) struct Grid {
    /// For x and for y, the weights of 1, the column, the row, and their product.
    weights: [[f32; 4]; 2],
    /// Whether its upper left square is light, as it is from either player's side.
    pub(super) is_upright: bool,
}

impl Grid {
    /// The point so many squares from the upper left corner.
    pub(super) fn point(&self, column: f32, row: f32) -> [f32; 2] {
        self.weights
            .map(|[base, across, down, both]| base + across * column + (down + both * column) * row)
    }

    pub(super) fn pitch(&self) -> f32 {
        self.weights[0][1].hypot(self.weights[1][1])
    }

    /// The column and row of the nearest corner, if `junction` is on it and has its colours.
    fn place_of(&self, junction: &Junction) -> Option<[i32; 2]> {
        let [[left, a, b, _], [top, c, d, _]] = self.weights;
        let (x, y, area) = (junction.at[0] - left, junction.at[1] - top, a * d - b * c);
        let [column, row] = [(d * x - b * y) / area, (a * y - c * x) / area].map(rounded);
        let [x, y] = self.point(column, row);
        let is_near =
            (x - junction.at[0]).powi(2) + (y - junction.at[1]).powi(2) < TOLERANCE.powi(2) * area;
        let place = [column as i32, row as i32];
        (is_near && junction.starts_light == (self.is_upright == ((place[0] + place[1]) % 2 == 0)))
            .then_some(place)
    }

    /// Moves the lattice to where it fits `corners` best, by least squares.
    fn fit(&mut self, corners: &JunctionsByPlace) {
        /// Keeps what a few corners cannot tell as it is.
        const INERTIA: [f32; 4] = [0.01, 0.05, 0.05, 8.0];
        for axis in 0..2 {
            let mut equations = [[0.0; 5]; 4];
            for (&[column, row], junction) in corners {
                let (column, row) = (column as f32, row as f32);
                let terms = [
                    1.0,
                    column,
                    row,
                    column * row,
                    junction.at[axis] - self.point(column, row)[axis],
                ];
                for (equation, factor) in equations.iter_mut().zip(terms) {
                    equation.iter_mut().zip(terms).for_each(|(sum, term)| *sum += factor * term);
                }
            }
            (0..4).for_each(|index| equations[index][index] += INERTIA[index]);
            self.weights[axis]
                .iter_mut()
                .zip(solve(equations))
                .for_each(|(weight, change)| *weight += change);
        }
    }

    /// The same lattice, counted from another corner, in pixels that are `scale` times as small.
    fn counted_from(&self, [column, row]: [i32; 2], scale: f32) -> Self {
        let (x, y) = (column as f32, row as f32);
        let moved = |[base, across, down, both]: [f32; 4]| {
            [base + across * x + down * y + both * x * y, across + both * y, down + both * x, both]
                .map(|weight| weight * scale)
        };
        Self {
            weights: self.weights.map(moved),
            is_upright: self.is_upright == ((column + row) % 2 == 0),
        }
    }
}

/// `f32::round` is a call into the C library on many processors,
/// which would be a tenth of the work.
fn rounded(at: f32) -> f32 {
    f32::from((at + 128.5) as u8) - 128.0
}

/// Gauss and Jordan's method. Normal equations need no pivoting.
fn solve(mut equations: [[f32; 5]; 4]) -> [f32; 4] {
    for index in 0..4 {
        let pivot = equations[index].map(|term| term / equations[index][index]);
        equations = equations.map(|equation| {
            std::array::from_fn(|term| equation[term] - equation[index] * pivot[term])
        });
        equations[index] = pivot;
    }
    equations.map(|equation| equation[4])
}

/// The junction at each column and row of a lattice.
type JunctionsByPlace = BTreeMap<[i32; 2], Junction>;

pub(super) fn search(grey: &Grey) -> Search {
    let (short, long) = (grey.width.min(grey.height), grey.width.max(grey.height));
    if (short as f32) < 4.0 * LEAST_PITCH || long > MOST_STRETCH * short {
        return Search::Nothing;
    }
    let mut outcome = Search::Nothing;
    for side in WORKING_SIDES {
        let step = short as f32 / side;
        let working = grey.resampled(step);
        match search_at(&working, step) {
            Search::Nothing => {}
            Search::NotOneBoard => outcome = Search::NotOneBoard,
            found @ Search::Found(_) => return found,
        }
    }
    outcome
}

/// Every whole board, of which there may be many.
pub(super) fn grids_in(grey: &Grey) -> Vec<Grid> {
    /// The shorter side at each try, for one board across the picture, for two and for four.
    const SIDES: [f32; 3] = [256.0, 512.0, 1024.0];
    const MOST_BOARDS: usize = 24;
    let (short, long) = (grey.width.min(grey.height), grey.width.max(grey.height));
    let mut found: Vec<Grid> = Vec::new();
    if (short as f32) < 4.0 * LEAST_PITCH || long > 2 * MOST_STRETCH * short {
        return found;
    }
    for side in SIDES {
        let step = short as f32 / side;
        let working = grey.resampled(step);
        let mut junctions = junctions(&working, MOST_BOARDS * BOARD_JUNCTIONS / 4);
        for known in &found {
            remove_inside(&known.counted_from([0, 0], 1.0 / step), &mut junctions);
        }
        while found.len() < MOST_BOARDS
            && let Search::Found(grid) = take_board(&working, &mut junctions, step)
        {
            found.push(grid);
        }
    }
    found
}

fn search_at(working: &Grey, scale: f32) -> Search {
    let mut junctions = junctions(working, BOARD_JUNCTIONS);
    match take_board(working, &mut junctions, scale) {
        Search::Found(_)
            if best_lattice(&junctions).is_some_and(|(_, corners)| corners.len() >= PARTIAL) =>
        {
            Search::NotOneBoard
        }
        outcome => outcome,
    }
}

fn remove_inside(board: &Grid, junctions: &mut Vec<Junction>) {
    let ([left, top], [right, bottom]) = (board.point(0.0, 0.0), board.point(8.0, 8.0));
    junctions.retain(|Junction { at: [x, y], .. }| {
        !(left..right).contains(x) || !(top..bottom).contains(y)
    });
}

/// Finds the clearest board, and removes its junctions.
fn take_board(working: &Grey, junctions: &mut Vec<Junction>, scale: f32) -> Search {
    let Some((mut grid, corners)) =
        best_lattice(junctions).filter(|(_, corners)| corners.len() >= PARTIAL)
    else {
        return Search::Nothing;
    };
    let is_inside = |[left, top]: [i32; 2], [column, row]: [i32; 2]| {
        (1..8).contains(&(column - left)) && (1..8).contains(&(row - top))
    };
    let origins = (-8..=0).flat_map(|left| (-8..=0).map(move |top| [left, top]));
    let count =
        |&origin: &[i32; 2]| corners.keys().filter(|&&place| is_inside(origin, place)).count();
    let origin = origins.max_by_key(count).unwrap_or_default();
    let (inner, outer): (JunctionsByPlace, JunctionsByPlace) =
        corners.iter().partition(|(place, _)| is_inside(origin, **place));
    grid.fit(&inner);

    let typical =
        inner.values().map(|junction| junction.contrast).sum::<f32>() / inner.len().max(1) as f32;
    let in_line = |corners: &JunctionsByPlace, axis: usize, line: i32, least: f32| {
        corners
            .iter()
            .filter(|(place, junction)| {
                place[axis] - origin[axis] == line && junction.contrast > typical * least
            })
            .count()
    };
    let has_eight_lines = |axis| {
        // A frame makes faint junctions on the outer lines, and a ninth row clear ones.
        [1, 7].iter().all(|&line| in_line(&inner, axis, line, 0.25) >= 2)
            && [0, 8].iter().all(|&line| in_line(&outer, axis, line, 0.6) <= 3)
    };
    let board = grid.counted_from(origin, 1.0);
    let is_in_picture = |[x, y]: [f32; 2]| {
        (0.0..working.width as f32).contains(&x) && (0.0..working.height as f32).contains(&y)
    };
    let is_shown = [0.2, 7.8]
        .iter()
        .all(|&column| [0.2, 7.8].iter().all(|&row| is_in_picture(board.point(column, row))));
    remove_inside(&board, junctions);
    if inner.len() >= WHOLE && (0..2).all(has_eight_lines) && is_shown {
        Search::Found(grid.counted_from(origin, scale))
    } else {
        Search::NotOneBoard
    }
}

fn best_lattice(junctions: &[Junction]) -> Option<(Grid, JunctionsByPlace)> {
    /// How many neighbours of each seed are tried as the next corner to its right.
    const NEIGHBOURS: usize = 3;
    const NEARLY_ALL: usize = 44;
    let mut best: Option<(Grid, JunctionsByPlace)> = None;
    // On a board with pale squares, the men make clearer junctions than the squares do.
    let (clear, faint) = junctions.split_at(SEEDS.min(junctions.len()));
    let faint = faint.iter().step_by(faint.len().div_ceil(SEEDS).max(1));
    let clear = clear.iter().map(|seed| (seed, f32::MAX));
    for (seed, most_contrast) in
        clear.chain(faint.map(|seed| (seed, seed.contrast * CONTRAST_RANGE)))
    {
        let step_to = |other: &Junction| [other.at[0] - seed.at[0], other.at[1] - seed.at[1]];
        let is_like = |other: &&Junction| {
            other.starts_light != seed.starts_light
                && other.contrast > seed.contrast / CONTRAST_RANGE
                && other.contrast < most_contrast
        };
        let mut steps: Vec<[f32; 2]> = junctions.iter().filter(is_like).map(step_to).collect();
        steps.retain(|[x, y]| *x >= LEAST_PITCH && y.abs() < x / 5.0);
        steps.sort_by(|one, other| one[0].total_cmp(&other[0]));
        for [x, y] in steps.into_iter().take(NEIGHBOURS) {
            let weights = [[seed.at[0], x, -y, 0.0], [seed.at[1], y, x, 0.0]];
            let grown = grow(Grid { weights, is_upright: seed.starts_light }, junctions);
            if best.as_ref().is_none_or(|(_, corners)| corners.len() < grown.1.len()) {
                best = Some(grown);
            }
        }
        if best.as_ref().is_some_and(|(_, corners)| corners.len() >= NEARLY_ALL) {
            break;
        }
    }
    best
}

/// Fits a lattice to ever wider rings of junctions, for as long as many of its corners have one.
fn grow(mut grid: Grid, junctions: &[Junction]) -> (Grid, JunctionsByPlace) {
    let mut corners = JunctionsByPlace::new();
    for (reach, least) in [(1, 3), (2, 6), (4, 12), (8, 0), (8, 0)] {
        // The clearest comes last, and so stays.
        let placed = junctions
            .iter()
            .rev()
            .filter_map(|junction| Some((grid.place_of(junction)?, *junction)));
        corners = placed.filter(|(place, _)| place.iter().all(|at| at.abs() <= reach)).collect();
        if corners.len() < least {
            break;
        }
        grid.fit(&corners);
    }
    // Any texture has junctions near some corners by chance, but seldom three in a row.
    let all = corners.clone();
    let neighbours = |[x, y]: [i32; 2]| {
        [[x - 1, y], [x + 1, y], [x, y - 1], [x, y + 1]]
            .iter()
            .filter(|place| all.contains_key(*place))
            .count()
    };
    corners.retain(|&place, _| neighbours(place) >= 2);
    (grid, corners)
}
