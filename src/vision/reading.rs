//! Reads all the pictures of a book together.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use shakmaty::{Bitboard, Board, Color};

use super::board_image::BoardImage;
use super::fairies::is_book_shaded;
use super::naming::{impossible_men, lacks_king};
use super::network::{Occupant, square};
use super::squares::{GivenSquares, SeenBoard, see_boards};
use super::verdict::{BookPicture, Doubt, Reading, Verdict};
use super::viewpoint::{assumed_view, shown_view};
use crate::chess::Mark;

/// A given position that has men on more wrong squares than this teaches nothing.
const MOST_MISPLACED: usize = 4;
/// An author draws men that no game can lead to on one board in so many at most.
const SLIP_RARITY: usize = 30;

/// One verdict for each picture, in the same order. `usual_view` is for those that show none.
pub(crate) fn read_book(pictures: &[BookPicture], usual_view: Option<Color>) -> Vec<Verdict> {
    let images: Vec<&BoardImage> = pictures.iter().map(|picture| &picture.image).collect();
    let labels: Vec<Option<GivenSquares>> = pictures.iter().map(label).collect();
    let seen = see_boards(&images, &labels);
    let known_view = |(picture, seen): (&BookPicture, &SeenBoard)| match &picture.given {
        Some(given) => Some(view_of_given(picture, given)),
        None => picture.view.or_else(|| shown_view(&picture.image, &seen.board)).or(usual_view),
    };
    let views: Vec<Option<Color>> = pictures.iter().zip(&seen).map(known_view).collect();
    let unlettered = images.iter().zip(&views).filter(|(image, _)| image.lettered_for.is_none());
    let others: Vec<Color> = unlettered.filter_map(|(_, view)| *view).collect();
    let usual_marking = usual_marking(&images);
    let is_shaded = is_book_shaded(images.iter().map(|image| image.strange_men));
    let best = most_unlocking(pictures, &seen);
    // One board with such a fault in a book is the author's slip, and several are the network's.
    let faults = [|board: &Board| impossible_men(board) > 0, lacks_king].map(|has_fault| {
        let count = seen.iter().filter(|seen| has_fault(&seen.board)).count();
        (has_fault, count * SLIP_RARITY <= seen.len())
    });
    let is_misread = |image: &BoardImage, board: &Board| {
        faults.iter().any(|&(has_fault, is_slip)| {
            has_fault(board) && !(is_slip && is_beyond_doubt(image, board))
        })
    };

    let verdict = |(index, picture): (usize, &BookPicture)| {
        let (seen, image) = (&seen[index], &picture.image);
        let view = views[index].or_else(|| assumed_view(image, &seen.board, &others));
        let reading = Reading {
            is_drawn_on: is_drawn_on(image, usual_marking),
            ..reading(image, &seen.board, view.unwrap_or(Color::White), views[index].is_none())
        };
        let as_seen = |own: Bitboard| reading.view.fold_wb(own, own.rotate_180());
        let unclear: Bitboard =
            seen.doubts.iter().map(|&(place, _)| square(place, Color::White)).collect();
        let (fairies, two_toned) = image.strange_men.fairies_and_doubts(is_shaded);
        let (fairies, squares) = (as_seen(fairies), as_seen(unclear | two_toned));
        let doubt = match &picture.given {
            Some(given) => {
                let squares = contradictions(seen, given, reading.view);
                return Verdict::Compared(reading, squares);
            }
            None if fairies.any() => Doubt::FairyMen(fairies),
            None if squares.any() => Doubt::Squares {
                squares,
                unlocks: best.filter(|best| best.0 == index).map(|best| best.1),
            },
            None if seen.board.occupied().is_empty() => Doubt::NoMen,
            None if is_misread(image, &seen.board) => Doubt::Impossible,
            None if view.is_none() => Doubt::Viewpoint,
            None => return Verdict::Read(reading),
        };
        Verdict::Unread(reading, doubt)
    };
    pictures.iter().enumerate().map(verdict).collect()
}

/// How much the most marked square of an ordinary board of this book seems marked, through specks
/// and hatching. In a book with arrows on most boards, the quietest quarter still has none.
fn usual_marking(images: &[&BoardImage]) -> f32 {
    let most_marked = |image: &&BoardImage| {
        image.squares.iter().map(|seen| seen.marking).fold(f32::MIN, f32::max)
    };
    let mut markings: Vec<f32> = images.iter().map(most_marked).collect();
    markings.sort_by(f32::total_cmp);
    markings.get(markings.len() / 4).copied().unwrap_or(0.0)
}

/// An arrow crosses several squares, and a lone dot or ring must be far clearer than a speck.
fn is_drawn_on(image: &BoardImage, usual_marking: f32) -> bool {
    /// These are scores of the network.
    const MARKED: f32 = 2.0;
    const CLEARLY_MARKED: f32 = 8.0;
    const NOISIEST: f32 = 2.0;
    let excess = |place: usize| image.squares[place].marking - usual_marking.clamp(0.0, NOISIEST);
    let marked: Bitboard = (0..64)
        .filter(|&place| excess(place) > MARKED)
        .map(|place| square(place, Color::White))
        .collect();
    (0..64).any(|place| excess(place) > CLEARLY_MARKED)
        || marked.into_iter().any(|own| shakmaty::attacks::king_attacks(own).intersects(marked))
}

/// Whether the network is certain of each square by itself.
fn is_beyond_doubt(image: &BoardImage, board: &Board) -> bool {
    occupants(board, Color::White)
        .iter()
        .zip(&image.squares)
        .all(|(occupant, seen)| seen.chances[occupant.0] > 0.95)
}

fn reading(image: &BoardImage, board: &Board, view: Color, is_view_assumed: bool) -> Reading {
    let mark = |&(place, hue)| Mark {
        from: square(place, Color::White),
        to: square(place, Color::White),
        hue,
    };
    let from_white = Reading {
        board: board.clone(),
        view: Color::White,
        is_view_assumed,
        highlights: image.highlights.iter().map(mark).collect(),
        is_drawn_on: false,
    };
    if view.is_white() { from_white } else { from_white.turned() }
}

fn occupants(given: &Board, view: Color) -> GivenSquares {
    std::array::from_fn(|place| Occupant::of(given.piece_at(square(place, view))))
}

fn view_of_given(picture: &BookPicture, given: &Board) -> Color {
    let fit = |view| -> f32 {
        occupants(given, view)
            .iter()
            .zip(&picture.image.squares)
            .map(|(given, seen)| seen.chances[given.0])
            .sum()
    };
    picture
        .view
        .or(picture.image.lettered_for)
        .unwrap_or_else(|| Color::from_white(fit(Color::White) >= fit(Color::Black)))
}

fn label(picture: &BookPicture) -> Option<GivenSquares> {
    let given = picture.given.as_ref()?;
    let label = occupants(given, view_of_given(picture, given));
    let misplaced = label
        .iter()
        .zip(&picture.image.squares)
        .filter(|(given, seen)| given.man().is_some() == (seen.chances[0] > 0.5));
    (misplaced.count() <= MOST_MISPLACED.min(given.occupied().count() / 2)).then_some(label)
}

fn contradictions(seen: &SeenBoard, given: &Board, view: Color) -> Bitboard {
    let is_clear = |place: &usize| seen.doubts.iter().all(|doubt| doubt.0 != *place);
    let differs = |place: &usize| {
        seen.board.piece_at(square(*place, Color::White)) != given.piece_at(square(*place, view))
    };
    (0..64).filter(is_clear).filter(differs).map(|place| square(place, view)).collect()
}

/// The picture whose position would make the most others readable, and how many.
fn most_unlocking(pictures: &[BookPicture], seen: &[SeenBoard]) -> Option<(usize, usize)> {
    let doubted = |index: usize| (index, seen[index].doubts.iter().map(|doubt| doubt.1).collect());
    let open = (0..pictures.len())
        .filter(|&index| pictures[index].given.is_none() && !seen[index].doubts.is_empty())
        .filter(|&index| pictures[index].image.strange_men.turned.is_empty());
    let needs: Vec<(usize, BTreeSet<usize>)> = open.map(doubted).collect();
    let worth = |(index, named): &(usize, BTreeSet<usize>)| {
        let unlocked = needs.iter().filter(|(_, other)| other.is_subset(named)).count();
        let helped: usize = needs.iter().map(|(_, other)| other.intersection(named).count()).sum();
        (unlocked - 1, helped - named.len(), Reverse(*index))
    };
    needs
        .iter()
        .map(worth)
        .max()
        .filter(|(_, helped, _)| *helped > 0)
        .map(|(unlocked, _, Reverse(index))| (index, unlocked))
}
