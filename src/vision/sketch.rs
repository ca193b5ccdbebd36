//! Draws boards for the tests.

use std::io::Cursor;

use image::{ImageFormat, Rgb, RgbImage};
use shakmaty::{Board, Color, Role};

use super::board_image::square;
use super::{Bitmap, BookPicture, KnownPosition};

/// The margin around a board, in squares.
const MARGIN: f32 = 0.6;

/// Pawn to king, five dots wide and five high, the top row in the highest bits.
const MEN: [u32; 6] = [
    0b00000_00100_01110_00100_01110,
    0b01110_11110_00110_01110_11111,
    0b00100_01110_01110_00100_11111,
    0b10101_11111_01110_01110_11111,
    0b10101_10101_11111_11111_01110,
    0b00100_11111_00100_11111_11111,
];

/// The digits 1 to 8, three dots wide and five high.
const DIGITS: [u32; 8] = [
    0b010_110_010_010_111,
    0b110_001_010_100_111,
    0b111_001_011_001_111,
    0b101_101_111_001_001,
    0b111_100_110_001_110,
    0b011_100_111_101_111,
    0b111_001_010_010_010,
    0b111_101_111_101_111,
];

/// How to draw one picture.
#[derive(Clone)]
pub(super) struct Sketch {
    pub(super) board: Board,
    pub(super) viewpoint: Color,
    pub(super) size: u32,
    pub(super) colours: [[u8; 3]; 2],
    pub(super) coordinates: bool,
    /// Draws the men upside down, which makes a second piece set.
    pub(super) other_set: bool,
    pub(super) highlights: Vec<usize>,
    pub(super) format: ImageFormat,
}

impl Sketch {
    pub(super) fn new(placement: &str) -> Self {
        Self {
            board: placement.parse().unwrap(),
            viewpoint: Color::White,
            size: 230,
            colours: [[240, 217, 181], [181, 136, 99]],
            coordinates: true,
            other_set: false,
            highlights: Vec::new(),
            format: ImageFormat::Png,
        }
    }

    pub(super) fn turned(self) -> Self {
        Self { viewpoint: !self.viewpoint, ..self }
    }

    pub(super) fn pixels(&self) -> RgbImage {
        let scale = (8.0 + 2.0 * MARGIN) / self.size as f32;
        RgbImage::from_fn(self.size, self.size, |x, y| {
            let mut sum = [0_u16; 3];
            for (dx, dy) in [(0.125, 0.375), (0.375, 0.875), (0.625, 0.125), (0.875, 0.625)] {
                let colour =
                    self.colour((x as f32 + dx) * scale - MARGIN, (y as f32 + dy) * scale - MARGIN);
                sum = [0, 1, 2].map(|c| sum[c] + u16::from(colour[c]));
            }
            Rgb(sum.map(|sum| (sum / 4) as u8))
        })
    }

    pub(super) fn bytes(&self) -> Vec<u8> {
        let mut file = Cursor::new(Vec::new());
        self.pixels().write_to(&mut file, self.format).unwrap();
        file.into_inner()
    }

    pub(super) fn unlabelled(&self) -> BookPicture {
        let image = Bitmap::decode(&self.bytes()).unwrap().board().unwrap();
        BookPicture { image, label: None }
    }

    pub(super) fn labelled(&self) -> BookPicture {
        self.labelled_as(&self.board.to_string())
    }

    pub(super) fn labelled_as(&self, placement: &str) -> BookPicture {
        let label = Some(KnownPosition { board: placement.parse().unwrap(), viewpoint: None });
        BookPicture { label, ..self.unlabelled() }
    }

    /// The colour at a point, in squares from the board's top left corner.
    fn colour(&self, x: f32, y: f32) -> [u8; 3] {
        if !(0.0..8.0).contains(&y) || x >= 8.0 {
            return [255; 3];
        }
        let (column, row) = (x as usize, y as usize);
        let place = 8 * row + column;
        let square = square(place, self.viewpoint);
        if x < 0.0 {
            let digit = DIGITS[square.rank().to_usize()];
            let ink =
                self.coordinates && dot(digit, 3, (x + 0.42) / 0.08, (y.fract() - 0.3) / 0.08);
            return [if ink { 0 } else { 255 }; 3];
        }
        if let Some(man) = self.board.piece_at(square) {
            let shape = MEN[man.role as usize - Role::Pawn as usize];
            let down = if self.other_set { 1.0 - y.fract() } else { y.fract() };
            let (x, y) = ((x.fract() - 0.2) / 0.12, (down - 0.2) / 0.12);
            if dot(shape, 5, x, y) {
                return [man.color.fold_wb(255, 0); 3];
            }
            let around = [(-0.4, -0.4), (-0.4, 0.4), (0.4, -0.4), (0.4, 0.4)];
            if around.iter().any(|(dx, dy)| dot(shape, 5, x + dx, y + dy)) {
                return [0; 3];
            }
        }
        if self.highlights.contains(&place) {
            [205, 210, 60]
        } else {
            self.colours[(row + column) % 2]
        }
    }
}

fn dot(shape: u32, width: u32, x: f32, y: f32) -> bool {
    (0.0..width as f32).contains(&x)
        && (0.0..5.0).contains(&y)
        && shape >> (5 * width - 1 - (y as u32 * width + x as u32)) & 1 == 1
}
