//! Decides from which side a board is seen.

use shakmaty::{Bitboard, Board, Color, File};

use super::board_image::BoardImage;
use super::labelled_board::LabelledBoard;
use super::sighting::SeenSquares;
use super::verdict::ViewEvidence;

/// How many labelled boards with like coordinates are asked.
const MAX_VOTERS: usize = 15;
/// One side needs this many votes for each vote against.
const MAJORITY: usize = 3;
/// Pawns that face each other on this many files, and have passed on none, settle the matter.
const FACING_FILES: usize = 3;
/// With fewer examples than this, a habit is followed only where the men stand as it suggests.
const FIRM_HABIT: usize = 5;

/// The side that the labelled boards' coordinates give a picture, if at least `quorum` of them agree.
///
/// The picture's own labelled board has no vote, and starting positions have one only if labels are silent.
pub(super) fn by_coordinates(
    picture: usize,
    image: &BoardImage,
    labelled_boards: &[LabelledBoard],
    quorum: usize,
) -> Option<Color> {
    let votes = |given: bool| -> Vec<Color> {
        let voters = labelled_boards
            .iter()
            .filter(|labelled| labelled.given == given && !(given && labelled.picture == picture));
        let votes = voters
            .filter_map(|labelled| Some(labelled.viewpoint ^ !image.same_side(labelled.image)?));
        votes.take(MAX_VOTERS).collect()
    };
    let votes = Some(votes(true)).filter(|votes| !votes.is_empty()).unwrap_or_else(|| votes(false));
    Color::ALL.into_iter().find(|&side| {
        let ayes = votes.iter().filter(|&&vote| vote == side).count();
        ayes >= quorum && ayes >= MAJORITY * (votes.len() - ayes)
    })
}

/// How a book shows the boards that have no coordinates.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Habit {
    Unknown,
    Always { side: Color, examples: usize },
    Mixed,
}

/// What a book tells about the viewpoints of its pictures.
pub(super) struct Compass<'a> {
    labelled_boards: &'a [LabelledBoard<'a>],
    pub(super) habit: Habit,
}

impl<'a> Compass<'a> {
    pub(super) fn new(
        labelled_boards: &'a [LabelledBoard<'a>],
        images: &[&BoardImage],
        sightings: &[SeenSquares],
    ) -> Self {
        let bare = labelled_boards.iter().filter(|labelled| !labelled.image.coordinates.present());
        let sides: Vec<Color> = bare.map(|labelled| labelled.viewpoint).collect();
        let shown = images
            .iter()
            .zip(sightings)
            .filter(|(image, _)| image.whole && !image.coordinates.present());
        let mut all =
            shown.filter_map(|(_, sighting)| by_pawns(sighting)).chain(sides.iter().copied());
        let habit = match sides.first() {
            None => Habit::Unknown,
            Some(&side) if all.all(|other| other == side) => {
                Habit::Always { side, examples: sides.len() }
            }
            Some(_) => Habit::Mixed,
        };
        Self { labelled_boards, habit }
    }

    pub(super) fn viewpoint(
        &self,
        picture: usize,
        image: &BoardImage,
        sighting: &SeenSquares,
    ) -> Option<(Color, ViewEvidence)> {
        if image.coordinates.present()
            && let Some(side) = by_coordinates(picture, image, self.labelled_boards, 1)
        {
            // Marks that the pawns contradict may not be coordinates at all.
            return (by_pawns(sighting) != Some(!side))
                .then_some((side, ViewEvidence::Coordinates));
        }
        let style = || sighting.style.iter().map(|&labelled| self.labelled_boards[labelled].image);
        // A dark corner means a board on its side, unless the labelled ones are painted so too.
        if !image.upright && style().all(|other| other.upright) {
            return None;
        }
        if let Some(side) = by_pawns(sighting) {
            return Some((side, ViewEvidence::Pawns));
        }
        let Habit::Always { side, examples } = self.habit else {
            return None;
        };
        // Men can cover the coordinates in a style that prints them inside the squares.
        let lettered = style().filter(|other| other.coordinates.present()).count();
        let bare = !image.coordinates.present() && 2 * lettered <= sighting.style.len();
        let board = sighting.board(side);
        let (facing, passed) = pawn_files(&board);
        let firm = examples >= FIRM_HABIT && passed <= facing + 1;
        (bare && (firm || at_home(&board))).then_some((side, ViewEvidence::Habit))
    }
}

fn by_pawns(sighting: &SeenSquares) -> Option<Color> {
    Color::ALL.into_iter().find(|&side| surely_right_way_up(&sighting.board(side)))
}

/// Whether the pawns show that a position was written down from the wrong side of the board.
pub(super) fn is_upside_down(board: &Board) -> bool {
    let mut turned = board.clone();
    turned.rotate_180();
    surely_right_way_up(&turned)
}

fn surely_right_way_up(board: &Board) -> bool {
    let (facing, passed) = pawn_files(board);
    facing >= FACING_FILES && passed == 0 && at_home(board)
}

/// On how many files the two sides' pawns have yet to meet, and on how many they have passed.
fn pawn_files(board: &Board) -> (usize, usize) {
    let facing: Vec<bool> = File::ALL
        .into_iter()
        .filter_map(|file| {
            let pawns = board.pawns() & Bitboard::from_file(file);
            Some((pawns & board.white()).last()? < (pawns & board.black()).first()?)
        })
        .collect();
    let count = facing.iter().filter(|&&facing| facing).count();
    (count, facing.len() - count)
}

/// Whether White's men are, on average, nearer the first rank than Black's.
fn at_home(board: &Board) -> bool {
    let ranks =
        |men: Bitboard| men.into_iter().map(|square| square.rank().to_usize()).sum::<usize>();
    ranks(board.white()) * board.black().count() < ranks(board.black()) * board.white().count()
}
