use image::imageops::{crop_imm, replace};
use image::{ImageFormat, Rgb, RgbImage};
use shakmaty::{Bitboard, Board, Color, Square};

use super::sketch::Sketch;
use super::*;

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR";
const MIDDLE: &str = "r2q1rk1/pb3ppp/1p2pn2/8/2BP4/2N5/PP3PPP/R2Q1RK1";
const ATTACK: &str = "2r3k1/1q3pp1/p3bn1p/4N3/3P4/1B3Q2/P4PPP/4R1K1";
const ENDING: &str = "8/5k2/2r5/8/3P4/8/1R4K1/8";

fn verdicts(diagrams: &[BookPicture]) -> Vec<Verdict> {
    read_book(diagrams).verdicts
}

fn read_as(sketch: &Sketch, evidence: ViewEvidence) -> Verdict {
    Verdict::Read { board: sketch.board.clone(), viewpoint: sketch.viewpoint, evidence }
}

fn doubtful(square: Square) -> Verdict {
    Verdict::Doubtful(Doubt::Squares { squares: square.into(), viewpoint: Some(Color::White) })
}

fn bare(placement: &str) -> Sketch {
    Sketch { coordinates: false, ..Sketch::new(placement) }
}

/// The verdict on some pixels, in a book that has shown every man.
fn verdict_on(pixels: RgbImage) -> Verdict {
    let image = Bitmap(pixels).board().unwrap();
    verdicts(&[Sketch::new(MIDDLE).labelled(), BookPicture { image, label: None }]).remove(1)
}

#[test]
fn reads_any_format_size_and_colours_from_either_side() {
    let cases = [
        (ImageFormat::Png, 200, [[255, 255, 255], [170, 170, 170]]),
        (ImageFormat::Jpeg, 333, [[238, 238, 210], [118, 150, 86]]),
        (ImageFormat::Gif, 251, [[222, 227, 230], [92, 130, 173]]),
        (ImageFormat::WebP, 290, [[240, 217, 181], [181, 136, 99]]),
    ];
    let example = Sketch::new(MIDDLE).labelled();
    for (format, size, colours) in cases {
        let sketch = Sketch {
            format,
            size,
            colours,
            highlights: vec![6, 35, 40],
            ..Sketch::new(ATTACK).turned()
        };
        let expected = [
            Verdict::Confirmed { viewpoint: Color::White },
            read_as(&sketch, ViewEvidence::Coordinates),
        ];
        assert_eq!(verdicts(&[example.clone(), sketch.unlabelled()]), expected, "{format:?}");
    }
}

#[test]
fn a_man_seen_on_light_squares_is_known_on_dark_ones() {
    let dark = Sketch::new("1k1q4/8/8/8/8/8/8/K1Q5");
    let book = [Sketch::new("k1q5/8/8/8/8/8/8/1K1Q4").labelled(), dark.unlabelled()];
    assert_eq!(verdicts(&book)[1], read_as(&dark, ViewEvidence::Coordinates));
}

#[test]
fn the_starting_position_labels_itself() {
    let ending = Sketch::new(ENDING);
    let book = [Sketch::new(START).turned().unlabelled(), ending.unlabelled()];
    assert_eq!(verdicts(&book)[1], read_as(&ending, ViewEvidence::Coordinates));
}

#[test]
fn a_start_with_king_and_queen_swapped_teaches_nothing() {
    let swapped = Sketch::new("rnbkqbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBKQBNR");
    let book = [swapped.unlabelled(), Sketch::new(ENDING).unlabelled()];
    assert_eq!(verdicts(&book)[1], Verdict::Doubtful(Doubt::NoExamples));
}

#[test]
fn an_unseen_man_is_doubtful() {
    let book = [Sketch::new(ENDING).labelled(), Sketch::new("8/5k2/8/8/3B4/8/6K1/8").unlabelled()];
    assert_eq!(verdicts(&book)[1], doubtful(Square::D4));
}

#[test]
fn a_blacked_out_square_is_doubtful() {
    let mut pixels = Sketch::new(ENDING).pixels();
    replace(&mut pixels, &RgbImage::new(25, 25), 115, 115);
    assert_eq!(verdict_on(pixels), doubtful(Square::E4));
}

#[test]
fn a_wrong_label_is_named_and_teaches_nothing() {
    let ending = Sketch::new(ENDING);
    let wrong = ending.labelled_as(&ENDING.replace('R', "Q"));
    let book = [
        wrong,
        Sketch::new(MIDDLE).labelled(),
        Sketch::new(ATTACK).labelled(),
        ending.unlabelled(),
    ];
    let confirmed = Verdict::Confirmed { viewpoint: Color::White };
    let contradicted = Verdict::Contradicted {
        squares: Square::B2.into(),
        seen: ending.board.clone(),
        viewpoint: Color::White,
    };
    assert_eq!(
        verdicts(&book),
        [contradicted, confirmed.clone(), confirmed, read_as(&ending, ViewEvidence::Coordinates)]
    );
}

#[test]
fn two_labels_that_disagree_settle_nothing() {
    let ending = Sketch::new(ENDING);
    let book =
        [ending.labelled(), ending.labelled_as(&ENDING.replace('R', "Q")), ending.unlabelled()];
    assert_eq!(verdicts(&book)[2], doubtful(Square::B2));
}

#[test]
fn a_label_written_upside_down_is_contradicted() {
    let mut upside_down: Board = ENDING.parse().unwrap();
    upside_down.rotate_180();
    let wrong = Sketch::new(ENDING).turned().labelled_as(&upside_down.to_string());
    let book = [wrong, Sketch::new(MIDDLE).labelled(), Sketch::new(ATTACK).labelled()];
    let found = verdicts(&book);
    assert!(
        matches!(found[0], Verdict::Contradicted { squares, viewpoint: Color::Black, .. } if squares != Bitboard::EMPTY)
    );
    assert_eq!(found[1], Verdict::Confirmed { viewpoint: Color::White });
}

#[test]
fn without_coordinates_one_turned_board_ends_the_habit() {
    let mut book = vec![bare(MIDDLE).labelled(), bare(ENDING).unlabelled()];
    assert_eq!(verdicts(&book)[1], read_as(&bare(ENDING), ViewEvidence::Habit));
    let turned = bare(ATTACK).turned();
    book.push(turned.unlabelled());
    assert_eq!(
        verdicts(&book)[1..],
        [Verdict::Doubtful(Doubt::Orientation), read_as(&turned, ViewEvidence::Pawns)]
    );
}

#[test]
fn a_second_style_needs_the_example_that_is_suggested() {
    let other = |placement| Sketch { other_set: true, ..Sketch::new(placement) };
    let mut book =
        [Sketch::new(MIDDLE).labelled(), other(ENDING).unlabelled(), other(ATTACK).unlabelled()];
    let reading = read_book(&book);
    assert_eq!(reading.verdicts[1], Verdict::Doubtful(Doubt::NoExamples));
    assert_eq!(reading.suggestions, [super::verdict::Suggestion { picture: 2, unlocks: 1 }]);
    book[2] = other(ATTACK).labelled();
    assert_eq!(verdicts(&book)[1], read_as(&other(ENDING), ViewEvidence::Coordinates));
}

#[test]
fn a_cropped_board_or_one_of_two_is_not_read() {
    let one = Sketch::new(ATTACK).pixels();
    let mut cropped = RgbImage::from_pixel(230, 260, Rgb([255; 3]));
    replace(&mut cropped, &crop_imm(&one, 0, 0, 230, 190).to_image(), 0, 30);
    let mut two = RgbImage::new(460, 230);
    replace(&mut two, &one, 0, 0);
    replace(&mut two, &one, 230, 0);
    let draughts =
        RgbImage::from_fn(250, 250, |x, y| Rgb([120 + 100 * ((x / 25 + y / 25) % 2) as u8; 3]));
    for pixels in [cropped, two, draughts] {
        assert_eq!(verdict_on(pixels), Verdict::Doubtful(Doubt::NotOneBoard));
    }
}

#[test]
fn other_pictures_are_not_boards() {
    let noise = |x: u32, y: u32| ((x * 7919 + y * 104_729).wrapping_pow(3) >> 13) as u8;
    let pictures = [
        RgbImage::new(1, 1),
        RgbImage::new(900, 3),
        RgbImage::from_fn(200, 200, |x, y| Rgb([x as u8, y as u8, 90])),
        RgbImage::from_fn(200, 200, |x, y| Rgb([noise(x / 25, y / 25); 3])),
        RgbImage::from_fn(200, 200, |x, y| Rgb([255 * u8::from(x % 25 > 1 && y % 25 > 1); 3])),
    ];
    for (index, pixels) in pictures.into_iter().enumerate() {
        assert!(!Bitmap(pixels).is_board(), "picture {index}");
    }
}

#[test]
fn bad_files_are_refused_with_the_reason() {
    assert_eq!(Bitmap::decode(b"<svg/>").err(), Some(PictureError::UnknownFormat));
    for format in [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::Gif, ImageFormat::WebP] {
        let bytes = Sketch { format, size: 100, ..Sketch::new(ENDING) }.bytes();
        let error = Bitmap::decode(&bytes[..bytes.len() * 3 / 4]).err();
        assert!(matches!(error, Some(PictureError::Corrupt(_))), "{format:?}");
    }
    let mut gif = Sketch { format: ImageFormat::Gif, size: 10, ..Sketch::new(ENDING) }.bytes();
    gif[6..10].fill(0xFF);
    assert_eq!(
        Bitmap::decode(&gif).err(),
        Some(PictureError::TooLarge { width: 65535, height: 65535 })
    );
}
