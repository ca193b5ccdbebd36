//! Names the men in one picture, before it is known which way up the board is.

use std::collections::BTreeSet;

use shakmaty::{Bitboard, Board, Color, Piece};

use super::board_image::{BoardImage, SquareContent, square};
use super::catalogue::{Appearance, Catalogue, all_men, lessons_of};
use super::tile::{SAME_MAN, SAME_STYLE, Tile};

/// Any other man must be this many times as far away as the nearest,
const LEAD_RATIO: f32 = 2.0;
/// and further by this much.
const LEAD_GAP: f32 = 0.04;

/// What one square was seen to hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Seen {
    Empty,
    Man(Piece),
    Unknown,
}

/// What was seen on each place of a picture.
pub(super) struct SeenSquares {
    pub(super) places: [Seen; 64],
    /// The labelled boards that show men like this picture's.
    pub(super) style: BTreeSet<usize>,
}

impl SeenSquares {
    pub(super) fn new(image: &BoardImage, catalogue: &Catalogue) -> Self {
        let mut places = image.squares.each_ref().map(|content| match content {
            SquareContent::Empty => Seen::Empty,
            SquareContent::Hidden | SquareContent::Something(_) => Seen::Unknown,
        });
        let ranked: Vec<_> =
            image.tiles().map(|(place, tile)| (place, rank(tile, catalogue))).collect();
        let near = ranked
            .iter()
            .flat_map(|(_, looks)| looks.iter().take_while(|(distance, _)| *distance < SAME_MAN));
        let style = lessons_of(near.map(|(_, look)| *look));
        let in_style = |look: &Appearance| {
            look.labelled_boards.iter().any(|labelled| style.contains(labelled))
        };
        // Once every man is known, a poor likeness cannot be a kind that was never seen.
        let complete = all_men()
            .iter()
            .all(|&man| catalogue.looks.iter().any(|look| look.man == man && in_style(look)));
        for (place, looks) in &ranked {
            if let Some((distance, look)) = clear_winner(looks)
                && (distance < SAME_MAN || (complete && distance < SAME_STYLE && in_style(look)))
            {
                places[*place] = Seen::Man(look.man);
            }
        }
        Self { places, style }
    }

    /// The men that were recognised.
    pub(super) fn board(&self, viewpoint: Color) -> Board {
        let mut board = Board::empty();
        for (place, seen) in self.places.iter().enumerate() {
            if let Seen::Man(man) = seen {
                board.set_piece_at(square(place, viewpoint), *man);
            }
        }
        board
    }

    pub(super) fn unknown(&self, viewpoint: Color) -> Bitboard {
        self.squares(viewpoint, |_, seen| seen == Seen::Unknown)
    }

    /// The squares that surely hold something other than `label` says.
    pub(super) fn contradictions(&self, label: &Board, viewpoint: Color) -> Bitboard {
        self.squares(viewpoint, |place, seen| {
            let given = label.piece_at(square(place, viewpoint));
            seen != Seen::Unknown && seen != given.map_or(Seen::Empty, Seen::Man)
        })
    }

    fn squares(&self, viewpoint: Color, wanted: impl Fn(usize, Seen) -> bool) -> Bitboard {
        let places = (0..64).filter(|&place| wanted(place, self.places[place]));
        places.map(|place| square(place, viewpoint)).collect()
    }
}

/// The looks that could match or rival a match, nearest first.
fn rank<'a>(tile: &Tile, catalogue: &'a Catalogue) -> Vec<(f32, &'a Appearance<'a>)> {
    let all = catalogue.looks.iter().map(|look| (tile.distance(look.tile), look));
    let mut looks: Vec<_> =
        all.filter(|(distance, _)| *distance < LEAD_RATIO * SAME_STYLE).collect();
    looks.sort_by(|a, b| a.0.total_cmp(&b.0));
    looks
}

fn clear_winner<'a>(looks: &[(f32, &'a Appearance<'a>)]) -> Option<(f32, &'a Appearance<'a>)> {
    let &(distance, best) = looks.first()?;
    let lead = (LEAD_RATIO * distance).max(distance + LEAD_GAP);
    let rivalled = looks.iter().any(|(other, look)| look.man != best.man && *other < lead);
    (!best.disputed && !rivalled).then_some((distance, best))
}
