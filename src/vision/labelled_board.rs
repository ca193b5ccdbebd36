//! Turns a picture and its position into examples of men.

use shakmaty::{Board, Color, Piece};

use super::board_image::{BoardImage, square};
use super::tile::{SAME_MAN, SAME_STYLE, Tile};

/// White's men are brighter than Black's by at least this much, on average.
const MIN_TONE_GAP: f32 = 20.0;
/// In a starting position, different men are this many times as unlike as equal men.
const MIN_SEPARATION: f32 = 1.5;
/// How many pictures are searched for the kings of a starting position.
const KING_SAMPLE: usize = 60;

/// A picture whose men are named.
#[derive(Clone)]
pub(super) struct LabelledBoard<'a> {
    /// The picture's index in the book.
    pub(super) picture: usize,
    pub(super) image: &'a BoardImage,
    pub(super) board: Board,
    pub(super) viewpoint: Color,
    /// Whether the position comes from the book, rather than from looking like the start.
    pub(super) given: bool,
}

impl<'a> LabelledBoard<'a> {
    /// A label teaches only if it has men on exactly the occupied squares, from exactly one side.
    pub(super) fn from_label(
        picture: usize,
        image: &'a BoardImage,
        board: &Board,
        viewpoint: Option<Color>,
    ) -> Option<Self> {
        let mut fitting = Color::ALL
            .into_iter()
            .filter(|&side| image.whole && viewpoint.is_none_or(|known| known == side))
            .map(|viewpoint| Self { picture, image, board: board.clone(), viewpoint, given: true })
            .filter(|labelled| labelled.fits() && labelled.tone_gap().is_none_or(|gap| gap > 0.0));
        let first = fitting.next()?;
        fitting.next().is_none().then_some(first)
    }

    /// The starting position, if the picture can hardly be anything else.
    pub(super) fn from_start(
        picture: usize,
        image: &'a BoardImage,
        book: &[&BoardImage],
    ) -> Option<Self> {
        let labelled = Color::ALL
            .into_iter()
            .map(|viewpoint| Self { picture, image, board: Board::new(), viewpoint, given: false })
            .find(|labelled| {
                labelled.fits() && labelled.tone_gap().is_some_and(|gap| gap > MIN_TONE_GAP)
            })?;
        (image.whole && image.upright && labelled.sorts_men() && labelled.kings_are_kings(book))
            .then_some(labelled)
    }

    pub(super) fn man_at(&self, place: usize) -> Option<Piece> {
        self.board.piece_at(square(place, self.viewpoint))
    }

    pub(super) fn men(&self) -> impl Iterator<Item = (Piece, &'a Tile)> {
        self.image.tiles().filter_map(|(place, tile)| Some((self.man_at(place)?, tile)))
    }

    fn fits(&self) -> bool {
        (0..64).all(|place| self.man_at(place).is_some() == self.image.tile(place).is_some())
    }

    /// How much brighter White's men are than Black's, if there are both.
    fn tone_gap(&self) -> Option<f32> {
        let tone = |side| {
            let men = self.men().filter(|(man, _)| man.color == side);
            let tones: Vec<f32> = men.map(|(_, tile)| tile.tone()).collect();
            (!tones.is_empty()).then(|| tones.iter().sum::<f32>() / tones.len() as f32)
        };
        Some(tone(Color::White)? - tone(Color::Black)?)
    }

    /// Whether men with one name look alike, and clearly unlike all the others.
    fn sorts_men(&self) -> bool {
        let (mut alike, mut unlike) = (0.0, f32::INFINITY);
        for (index, (man, tile)) in self.men().enumerate() {
            for (other, other_tile) in self.men().take(index) {
                let distance = tile.distance(other_tile);
                if man == other {
                    alike = distance.max(alike);
                } else {
                    unlike = distance.min(unlike);
                }
            }
        }

        alike < SAME_STYLE && unlike > SAME_MAN.max(MIN_SEPARATION * alike)
    }

    /// Books for beginners show king and queen swapped. The king is the one that is never taken.
    fn kings_are_kings(&self, book: &[&BoardImage]) -> bool {
        let pictures_with_one = |wanted: Piece| {
            let Some((_, example)) = self.men().find(|(man, _)| *man == wanted) else {
                return 0;
            };
            let is_wanted = |tile: &Tile| {
                let distance = tile.distance(example);
                let rival =
                    |(man, other): (Piece, &Tile)| man != wanted && tile.distance(other) < distance;
                distance < SAME_STYLE && !self.men().any(rival)
            };
            let has_one = |image: &&&BoardImage| {
                image.tiles().filter(|(_, tile)| is_wanted(tile)).count() == 1
            };
            book.iter().step_by(book.len() / KING_SAMPLE + 1).filter(has_one).count()
        };
        Color::ALL
            .iter()
            .all(|side| pictures_with_one(side.king()) >= pictures_with_one(side.queen()))
    }
}
