//! Decides from which side a board is seen.

use shakmaty::{Bitboard, Board, Color, File};

use super::board_image::BoardImage;

/// Pawns that face each other on this many files, and have passed on none, settle the matter.
const FACING_FILES: usize = 3;

/// The side at the bottom, where the picture itself shows it. `board` is as from White's side.
pub(super) fn shown_view(image: &BoardImage, board: &Board) -> Option<Color> {
    let by_pawns = view_by_pawns(board);
    match image.lettered_for {
        // Marks that the pawns contradict may not be coordinates at all.
        Some(view) => (by_pawns != Some(!view)).then_some(view),
        None => by_pawns,
    }
}

/// The side at the bottom, where the pawns leave no doubt. `board` is as from White's side.
pub(crate) fn view_by_pawns(board: &Board) -> Option<Color> {
    Color::ALL.into_iter().find(|&view| is_surely_right_way_up(&from_side(board, view)))
}

/// The side from which a board is taken to be seen when nothing shows it. Print has White at the
/// bottom, so that is doubted only on evidence. `others` are the sides of those boards of the book
/// that have no coordinates and whose side is known. `board` is as from White's side.
pub(super) fn assumed_view(image: &BoardImage, board: &Board, others: &[Color]) -> Option<Color> {
    /// Pawns have passed each other on so many more files only in the rarest of studies.
    const PASSED_FILES: usize = 2;
    let view = Color::from_black(!others.is_empty() && others.iter().all(|side| side.is_black()));
    let board = from_side(board, view);
    let (facing, passed) = pawn_files(&board);
    let is_likely = if others.contains(&Color::Black) {
        is_at_home(&board) && passed <= facing
    } else {
        is_at_home(&board) || passed < facing + PASSED_FILES
    };
    // With a dark corner, the board may be lying on its side.
    (image.is_upright && image.lettered_for.is_none() && is_likely).then_some(view)
}

fn from_side(board: &Board, view: Color) -> Board {
    let mut board = board.clone();
    if view.is_black() {
        board.rotate_180();
    }
    board
}

fn is_surely_right_way_up(board: &Board) -> bool {
    let (facing, passed) = pawn_files(board);
    facing >= FACING_FILES && passed == 0 && is_at_home(board)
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
fn is_at_home(board: &Board) -> bool {
    let ranks =
        |men: Bitboard| men.into_iter().map(|square| square.rank().to_usize()).sum::<usize>();
    ranks(board.white()) * board.black().count() < ranks(board.black()) * board.white().count()
}
