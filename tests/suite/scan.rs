//! Positions that are read from pictures, by `build` and by `scan`.

use std::io::Cursor;

use crate::common::{Folder, blotted_board, zipped};
use image::{DynamicImage, GrayImage, ImageFormat, Luma, imageops};

const SPANISH: &[u8] = include_bytes!("../books/pictures/spanish.png");
const SPANISH_MEN: &str = "r1bqkbnr/pppp1ppp/2n5/1B2p3/4P3/5N2/PPPP1PPP/RNBQK2R";
const BACK_RANK: &[u8] = include_bytes!("../books/pictures/back-rank.png");
const UNCHECKED: &str = "read from the picture automatically";

fn folder(text: &str) -> Folder {
    Folder::new()
        .with("a.md", format!("# A\n\n{text}\n"))
        .with("spanish.png", SPANISH)
        .with("ending.png", BACK_RANK)
}

#[test]
fn build_reads_a_picture_and_says_so_and_writes_nothing_beside_the_book() {
    let folder = folder("![](ending.png)\n\nNow 1. Ra8# wins.");
    let book = folder.build(&[]);
    book.reports(&["3:1 unchecked-position"]).says(&["Rook on a1", UNCHECKED]).plays("a1a8");
    assert!(!folder.path("positions.toml").exists());
    assert_eq!(folder.run(&["check"]).diagnostics(), book.run.diagnostics());
}

#[test]
fn the_moves_before_a_picture_confirm_it() {
    let book = folder("1. e4 e5 2. Nf3 Nc6 3. Bb5\n\n![](spanish.png)").build(&["--strict"]);
    book.reports(&[]).says(&["Black to move"]).never_says(&[UNCHECKED]);
}

#[test]
fn a_reading_that_the_moves_nearly_lead_to_is_not_used() {
    let book = folder("1. e4 e5 2. Nf3 Nc6 3. Bc4\n\n![](spanish.png)").build(&[]);
    assert!(book.rotn.is_empty() && book.run.stderr.contains("b5 and c4"), "{}", book.run.stderr);
}

#[test]
fn a_reading_that_lacks_a_man_of_its_solution_is_not_used() {
    let book = folder("![](ending.png)\n\n1. Ra8+ Qf8 2. Rxf8+").build(&[]);
    book.reports(&["3:1 picture-without-position"]).never_says(&["rook at square a1"]);
    assert!(book.rotn.is_empty() && book.run.stderr.contains("Black moves a queen after it"));
}

#[test]
fn reading_can_be_turned_off_or_allowed_and_positions_toml_wins() {
    let folder = folder("![](ending.png)");
    folder.build(&["--scan", "off"]).reports(&["3:1 picture-without-position"]);
    assert_eq!(folder.run(&["check", "--strict", "--allow", "unchecked-position"]).code, 0);
    folder.write(
        "positions.toml",
        "[\"ending.png\"]\nfen = \"4k3/8/8/8/8/8/8/R3K3\"\nchecked = true\n",
    );
    folder.build(&[]).reports(&["3:1 position-mismatch"]).says(&["King on e1"]);
}

#[test]
fn positions_toml_names_a_picture_inside_an_epub() {
    let epub = zipped(&[
        ("META-INF/container.xml", &b"<container><rootfile full-path='a.opf'/></container>"[..]),
        (
            "a.opf",
            b"<package><item id='a' href='a.xhtml'/><spine><itemref idref='a'/></spine></package>",
        ),
        ("a.xhtml", b"<h1>A</h1><p><img src='b.png'/></p>"),
        ("b.png", BACK_RANK),
    ]);
    let folder = Folder::new().with("a.epub", epub);
    folder.run(&["scan", "--write"]);
    assert!(folder.read("positions.toml").starts_with("[\"a.epub/b.png\"]\nfen = \"6k1/5ppp/"));
    folder.write("positions.toml", folder.read("positions.toml").replace("checked = false", ""));
    folder.build(&[]).reports(&[]).says(&["Rook on a1"]);
}

#[test]
fn a_board_is_found_when_small_or_skewed_or_in_wide_margins() {
    let board = image::load_from_memory(SPANISH).unwrap().into_luma8();
    let sheared = |x: u32, y: u32| {
        imageops::interpolate_bilinear(
            &board,
            x as f32 - 60.0 - y as f32 * 0.03,
            y as f32 - 40.0 + x as f32 * 0.03,
        )
        .unwrap_or(Luma([250]))
    };
    for picture in [
        imageops::resize(&board, 130, 130, imageops::FilterType::Lanczos3),
        GrayImage::from_fn(480, 560, sheared),
    ] {
        let mut jpeg = Cursor::new(Vec::new());
        DynamicImage::from(picture).write_to(&mut jpeg, ImageFormat::Jpeg).unwrap();
        let run = folder("![](b.jpg)").with("b.jpg", jpeg.into_inner()).run(&["scan"]);
        assert!(run.stdout.contains(SPANISH_MEN), "{}{}", run.stdout, run.stderr);
    }
}

#[test]
fn a_board_with_no_coordinates_and_few_pawns_is_seen_from_white_unless_told() {
    let board = image::load_from_memory(BACK_RANK).unwrap();
    let (mut bare, mut png) =
        (board.crop_imm(19, 4, 297, 297).into_luma8(), Cursor::new(Vec::new()));
    let side = bare.width() / 8;
    // The same men, with no white pawns.
    let empty = imageops::crop_imm(&bare, 0, 4 * side, 8 * side, side).to_image();
    imageops::replace(&mut bare, &empty, 0, i64::from(6 * side));
    DynamicImage::from(bare).write_to(&mut png, ImageFormat::Png).unwrap();
    let folder = folder("![](b.png)").with("b.png", png.into_inner());
    assert!(folder.run(&["scan"]).stdout.contains("\"6k1/5ppp/8/8/8/8/8/R5K1\""));
    folder.write("positions.toml", "[\"b.png\"]\nview = \"black\"\n");
    folder.build(&[]).says(&["King on b8. Rook on h8"]);
}

#[test]
fn a_certified_book_is_proofread_and_a_refusal_still_has_its_report() {
    let folder = folder("![](ending.png)").with("rotnbook.toml", "certified-by = \"An evaluator\"");
    folder.write("positions.toml", format!("[\"ending.png\"]\nfen = \"{SPANISH_MEN}\"\n"));
    let run = folder.run(&["build", "--report", "report.json"]);
    assert!(run.code == 2 && run.stderr.contains("positions that contradict"), "{}", run.stderr);
    assert!(folder.read("report.json").contains("position-mismatch"));
}

#[test]
fn a_highlight_is_still_named_once_its_position_is_confirmed() {
    let (mut board, mut png) =
        (image::load_from_memory(SPANISH).unwrap().into_rgb8(), Cursor::new(Vec::new()));
    // The square a4.
    imageops::replace(
        &mut board,
        &image::RgbImage::from_pixel(37, 37, image::Rgb([230, 40, 40])),
        19,
        153,
    );
    board.write_to(&mut png, ImageFormat::Png).unwrap();
    let folder = folder("![](b.png)").with("b.png", png.into_inner());
    folder.build(&[]).says(&["Marked in red: a4", UNCHECKED]);
    folder.write("positions.toml", format!("[\"b.png\"]\nfen = \"{SPANISH_MEN}\"\n"));
    folder.build(&[]).says(&["Marked in red: a4"]).reports(&[]);
}

#[test]
fn the_review_page_is_no_chapter() {
    let folder = Folder::new().with("a.html", "<h1>A</h1><img src=b.png>").with("b.png", SPANISH);
    folder.run(&["scan", "--review", "review.html"]);
    folder.build(&[]).never_says(&["Positions to confirm"]);
}

#[test]
fn what_is_no_man_is_not_read_as_one() {
    let book = folder("![](b.png)").with("b.png", blotted_board()).build(&[]);
    assert!(book.reports(&["3:1 picture-without-position"]).rotn.is_empty());
}

#[test]
fn scan_proofreads_a_given_position() {
    let run =
        folder("![](ending.png)\n\nFEN: 6k1/5ppp/8/8/8/8/5PPP/1R4K1 w - - 0 1").run(&["scan"]);
    assert!(
        run.stderr.contains("position-mismatch") && run.stderr.contains("b1"),
        "{}",
        run.stderr
    );
}

#[test]
fn a_certified_picture_is_compared_with_the_moves_that_give_its_position() {
    for (last, code) in [("Bb5", 0), ("Bc4", 2)] {
        let folder = folder(&format!("1. e4 e5 2. Nf3 Nc6 3. {last}\n\n![](spanish.png)"))
            .with("rotnbook.toml", "certified-by = \"An evaluator\"")
            .with("positions.toml", "[\"spanish.png\"]\nfen = \"[#]\"\n");
        let run = folder.run(&["build"]);
        assert_eq!(run.code, code, "{}", run.stderr);
    }
}

const FAIRY: &str = "diagram with fairy pieces";
const SQUARE_SIDE: u32 = 37;

/// The upper left pixel of a square in the picture of the Spanish opening.
fn corner(square: &str) -> (u32, u32) {
    let [file, rank] = [square.as_bytes()[0] - b'a', b'8' - square.as_bytes()[1]].map(u32::from);
    (19 + SQUARE_SIDE * file, 5 + SQUARE_SIDE * rank)
}

fn spanish_square(square: &str) -> GrayImage {
    let (left, top) = corner(square);
    let board = image::load_from_memory(SPANISH).unwrap();
    board.crop_imm(left, top, SQUARE_SIDE, SQUARE_SIDE).into_luma8()
}

fn with_patch(square: &str, patch: &GrayImage) -> GrayImage {
    let (mut board, (left, top)) =
        (image::load_from_memory(SPANISH).unwrap().into_luma8(), corner(square));
    imageops::replace(&mut board, patch, left.into(), top.into());
    board
}

fn folder_with(board: &GrayImage, text: &str) -> Folder {
    let mut png = Cursor::new(Vec::new());
    board.write_to(&mut png, ImageFormat::Png).unwrap();
    folder(text).with("b.png", png.into_inner())
}

#[test]
fn a_turned_or_neutral_man_is_a_fairy_man() {
    let mut black_half = spanish_square("f8");
    let black_half = imageops::crop(&mut black_half, 0, 0, SQUARE_SIDE / 2, SQUARE_SIDE).to_image();
    for (square, patch) in [
        ("d1", imageops::rotate180(&spanish_square("d1"))),
        ("c6", imageops::rotate90(&spanish_square("c6"))),
        ("c1", black_half),
    ] {
        let folder = folder_with(&with_patch(square, &patch), "![](b.png)");
        let book = folder.build(&["--pictures", "none"]);
        book.reports(&["3:1 picture-without-position"]).says(&[FAIRY]);
        let stderr = &book.run.stderr;
        assert!(stderr.contains(&format!("fairy men, on {square}")), "{stderr}");
    }
}

#[test]
fn a_blot_or_a_picture_on_its_side_has_no_fairy_men() {
    let board = image::load_from_memory(SPANISH).unwrap().into_luma8();
    let blotted = with_patch("d1", &GrayImage::from_pixel(30, 30, Luma([0])));
    for picture in [blotted, imageops::rotate90(&board), imageops::rotate180(&board)] {
        let book = folder_with(&picture, "![](b.png)").build(&[]);
        assert!(!book.run.stderr.contains("fairy"), "{}", book.run.stderr);
    }
}

#[test]
fn a_legend_shows_fairy_men_and_a_title_or_a_twin_or_a_condition_does_not() {
    let book = folder("![](ending.png)\n\n#2\n\nR = Nightrider").build(&[]);
    assert!(book.rotn.is_empty() && book.run.stderr.contains("fairy men"), "{}", book.run.stderr);
    for text in [
        "![The grasshopper](ending.png)",
        "![](ending.png)\n\nb) Ra1 = Nightrider",
        "![](ending.png)\n\n#2 Circe",
    ] {
        folder(text).build(&[]).says(&["Rook on a1"]);
    }
}

#[test]
fn a_board_with_pale_squares_and_many_men_is_found() {
    let mut board = image::load_from_memory(SPANISH).unwrap().into_luma8();
    for pixel in board.iter_mut().filter(|pixel| **pixel > 120) {
        *pixel = u8::MAX - (u8::MAX - *pixel) / 6;
    }
    let run = folder_with(&board, "![](b.png)").run(&["scan"]);
    assert!(run.stdout.contains(SPANISH_MEN), "{}{}", run.stdout, run.stderr);
}
