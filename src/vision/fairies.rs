//! Tells fairy men from men that are only smudged or unfamiliar.
//!
//! Problem magazines print most fairy men as an ordinary man on its head or its side, and a neutral
//! man as half white and half black. The network is shown the square with that undone.

use shakmaty::{Bitboard, Color, Piece, Role};

use super::network::{CONTENTS, Network, Occupant, SquareScores, TILE, square};
use crate::error::Result;

// These are chances that the network gives.
/// A man is turned only if it is this surely "something else" as it stands.
const STRANGE: f32 = 0.9;
/// An unevenly inked man may seem to have two colours with a chance of 0.9.
const CERTAIN: f32 = 0.98;

// These are differences in lightness between a man's halves. Black and white differ by 2.
/// A neutral queen has as little as this. Other men are not worth the network's time.
const UNEVEN: f32 = 0.2;
/// An ordinary knight, with its mane on one side, has up to 0.8.
const TWO_TONED: f32 = 1.0;

/// Squares of a board, as from White's side.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct StrangeMen {
    pub(super) turned: Bitboard,
    neutral: Bitboard,
    /// A knight has no like halves to compare, so one of two colours may be neutral or smudged.
    two_toned_knights: Bitboard,
    /// How many other men there are, and how many of those are lighter on one side.
    men: usize,
    uneven_men: usize,
}

impl StrangeMen {
    /// The squares of its fairy men, and those that are only in doubt.
    pub(super) fn fairies_and_doubts(self, is_book_shaded: bool) -> (Bitboard, Bitboard) {
        if is_book_shaded {
            (self.turned, Bitboard::EMPTY)
        } else if seem_shaded(self.uneven_men, self.men) {
            (self.turned, self.neutral | self.two_toned_knights)
        } else {
            (self.turned | self.neutral, self.two_toned_knights)
        }
    }
}

/// Whether a book's men are drawn as if lit from one side. Too few men do not show that, since one
/// problem may have mostly neutral men.
pub(super) fn is_book_shaded(boards: impl Iterator<Item = StrangeMen> + Clone) -> bool {
    const FEWEST_MEN: usize = 64;
    let men = boards.clone().map(|own| own.men).sum();
    men >= FEWEST_MEN && seem_shaded(boards.map(|own| own.uneven_men).sum(), men)
}

fn seem_shaded(uneven_men: usize, men: usize) -> bool {
    3 * uneven_men >= men
}

/// `pixels` has the tile of each of `squares`.
pub(super) fn strange_men(
    pixels: &[f32],
    squares: &[SquareScores],
    network: &Network,
) -> Result<StrangeMen> {
    let (mut strange, mut turned) = (Vec::new(), Vec::new());
    let (mut uneven, mut halves) = (Vec::new(), Vec::new());
    let mut found = StrangeMen::default();
    for (place, (tile, seen)) in pixels.chunks(TILE * TILE).zip(squares).enumerate() {
        let own = square(place, Color::White);
        if seen.chances[Occupant::OTHER.0] > STRANGE {
            strange.push(own);
            turned.extend(in_three_turns(tile));
        }
        let chance_of = |side: Color| seen.chances[Occupant::of(Some(side.knight())).0];
        if chance_of(Color::White) + chance_of(Color::Black) > 0.5 {
            found.two_toned_knights.set(own, unevenness(tile) > TWO_TONED);
        } else if seen.chances[0] < 0.5 {
            found.men += 1;
            if unevenness(tile) > UNEVEN {
                uneven.push(own);
                halves.extend(redrawn(tile, |x, y| (x.min(TILE - 1 - x), y)));
                halves.extend(redrawn(tile, |x, y| (x.max(TILE - 1 - x), y)));
            }
        }
    }
    found.uneven_men = uneven.len();
    let turned = network.run(turned)?;
    let is_king = |look| certain_man(look).is_some_and(|man| man.role == Role::King);
    // A whole picture may lie on its side, and some sets turn all of Black's men to face White.
    if !turned.iter().any(is_king) && squares.iter().any(|seen| certain_man(seen).is_some()) {
        for (&own, looks) in strange.iter().zip(turned.chunks(3)) {
            found.turned.set(own, looks.iter().any(|look| certain_man(look).is_some()));
        }
    }
    for (&own, looks) in uneven.iter().zip(network.run(halves)?.chunks(2)) {
        if let (Some(left), Some(right)) = (certain_man(&looks[0]), certain_man(&looks[1]))
            && left.role == right.role
            && left.color != right.color
        {
            found.neutral.add(own);
        }
    }
    Ok(found)
}

fn certain_man(seen: &SquareScores) -> Option<Piece> {
    Occupant((0..CONTENTS).find(|&content| seen.chances[content] > CERTAIN)?).man()
}

/// The tile after one, two and three quarter turns.
fn in_three_turns(tile: &[f32]) -> Vec<f32> {
    const LAST: usize = TILE - 1;
    [
        redrawn(tile, |x, y| (y, LAST - x)),
        redrawn(tile, |x, y| (LAST - x, LAST - y)),
        redrawn(tile, |x, y| (LAST - y, x)),
    ]
    .concat()
}

/// A tile in which each pixel is taken from the column and row that `source` gives for it.
fn redrawn(tile: &[f32], source: impl Fn(usize, usize) -> (usize, usize)) -> Vec<f32> {
    let pixel = |index: usize| {
        let (x, y) = source(index % TILE, index / TILE);
        tile[y * TILE + x]
    };
    (0..TILE * TILE).map(pixel).collect()
}

/// By how much a man's body is lighter on one side of its middle than on the other.
fn unevenness(tile: &[f32]) -> f32 {
    let (rows, left_columns) = (12..26, 11..15);
    let mut difference = 0.0;
    for y in rows.clone() {
        for x in left_columns.clone() {
            difference += tile[y * TILE + x] - tile[y * TILE + TILE - 1 - x];
        }
    }
    difference.abs() / (rows.len() * left_columns.len()) as f32
}

#[cfg(test)]
mod tests {
    use shakmaty::Square;

    use super::*;

    #[test]
    fn men_that_are_all_lit_from_one_side_are_not_neutral() {
        let (rook, none) = (Bitboard::from(Square::A8), Bitboard::EMPTY);
        let verdict = |uneven_men, boards| {
            let board = StrangeMen { neutral: rook, men: 12, uneven_men, ..StrangeMen::default() };
            board.fairies_and_doubts(is_book_shaded(std::iter::repeat_n(board, boards)))
        };
        assert_eq!(verdict(1, 10), (rook, none));
        assert_eq!(verdict(9, 1), (none, rook));
        assert_eq!(verdict(9, 10), (none, none));
    }
}
