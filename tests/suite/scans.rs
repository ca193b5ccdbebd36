//! Books that are only pictures of their pages, and pictures with more than one board.

use std::io::Cursor;
use std::process::Command;

use image::imageops::{FilterType, overlay, resize};
use image::{GrayImage, ImageFormat, Luma};

use crate::common::{Folder, book_of, repository};

const SPANISH: &str = "r1bqkbnr/pppp1ppp/2n5/1B2p3/4P3/5N2/PPPP1PPP/RNBQK2R";

fn board(side: u32) -> GrayImage {
    let picture = image::open(repository().join("tests/books/pictures/spanish.png")).unwrap();
    resize(&picture.into_luma8(), side, side, FilterType::Triangle)
}

fn file(picture: &GrayImage, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    picture.write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

/// White paper with a board at each of `places`.
fn with_boards(width: u32, height: u32, places: &[(i64, i64)]) -> GrayImage {
    let mut page = GrayImage::from_pixel(width, height, Luma([255]));
    for &(left, top) in places {
        overlay(&mut page, &board(400), left, top);
    }
    page
}

fn placements(folder: &Folder) -> Vec<String> {
    let fens = folder.build(&[]).fens();
    fens.iter().map(|fen| fen.split(' ').next().unwrap().to_owned()).collect()
}

#[test]
fn each_board_of_a_picture_is_read() {
    let picture = file(&with_boards(860, 420, &[(10, 10), (450, 10)]), ImageFormat::Bmp);
    let folder = Folder::new().with("a.md", "# A\n\n![](two.bmp)").with("two.bmp", picture);
    assert_eq!(placements(&folder), [SPANISH; 2]);
}

#[test]
fn a_board_of_small_pictures_is_joined() {
    let without_coordinates = image::imageops::crop_imm(&board(320), 20, 5, 296, 296).to_image();
    let whole = resize(&without_coordinates, 384, 384, FilterType::Triangle);
    let (mut folder, mut html) = (Folder::new(), "<!DOCTYPE html><table>".to_owned());
    let mut kinds: Vec<GrayImage> = Vec::new();
    let men = SPANISH
        .replace('/', "")
        .chars()
        .flat_map(|own| match own.to_digit(10) {
            Some(count) => vec!['.'; count as usize],
            None => vec![own],
        })
        .collect::<Vec<_>>();
    let mut names = Vec::new();
    for (place, man) in (0..).zip(men) {
        let (column, row) = (place % 8, place / 8);
        let name = (man, (column + row) % 2);
        if !names.contains(&name) {
            names.push(name);
            kinds.push(image::imageops::crop_imm(&whole, 48 * column, 48 * row, 48, 48).to_image());
        }
        let index = names.iter().position(|own| *own == name).unwrap();
        folder = folder.with(&format!("{index}.png"), file(&kinds[index], ImageFormat::Png));
        html += &format!("{}<td><img src={index}.png>", if column == 0 { "<tr>" } else { "" });
    }
    assert_eq!(placements(&folder.with("a.html", html)), [SPANISH]);
}

#[test]
fn words_may_say_that_a_board_is_seen_from_blacks_side() {
    let rows = "--------\n".repeat(5) + "-K-P----\n--------\n-k------\n";
    let fen = |words: &str| book_of("a.txt", format!("{words}\n\n{rows}")).fens().remove(0);
    assert!(fen("A pawn ending.").starts_with("8/8/8/8/8/1K1P4/8/1k6"));
    assert!(fen("It is seen from Black's side.").starts_with("6k1/8/4P1K1/8/8/8/8/8"));
}

#[test]
fn a_folder_of_pages_gives_its_boards_and_names_each_bad_page() {
    let folder = Folder::new()
        .with(
            "page-9.png",
            file(&with_boards(1240, 1754, &[(150, 200), (700, 900)]), ImageFormat::Png),
        )
        .with("page-10.png", file(&with_boards(1240, 1754, &[]), ImageFormat::Png))
        .with("page-11.png", "no picture");
    let book = folder.build(&[]);
    assert_eq!(book.rotn.len(), 2);
    for message in ["the page is blank, on page 2", "the page is left out"] {
        assert!(book.run.stderr.contains(message), "{}", book.run.stderr);
    }
}

/// A page of text at 300 dots an inch, a little askew.
fn printed_page(folder: &Folder, lines: &[&str]) {
    let body: String = lines.iter().map(|line| format!("<p>{line}")).collect();
    let style = "font: 42px 'DejaVu Serif'; margin: 200px; transform: rotate(0.6deg)";
    folder.write("page.html", format!("<!DOCTYPE html><body style=\"{style}\">{body}"));
    let status = Command::new("chromium")
        .args([
            "--headless",
            "--no-sandbox",
            "--window-size=2480,3508",
            "--screenshot=scan.png",
            "page.html",
        ])
        .current_dir(folder.path(""))
        .status();
    assert!(status.unwrap().success());
    std::fs::remove_file(folder.path("page.html")).unwrap();
}

#[test]
#[ignore = "needs Chromium and Tesseract"]
fn a_recognised_move_is_played_only_if_a_later_one_bears_it_out() {
    let folder = Folder::new();
    printed_page(
        &folder,
        &["The game began in the usual way.", "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 Nf6"],
    );
    folder
        .build(&[])
        .says(&["The game began in the usual way."])
        .plays("e2e4 e7e5 g1f3 b8c6 f1b5 a7a6 b5a4");

    let run = folder.command(&["check"]).env("PATH", "").output().unwrap();
    assert!(String::from_utf8_lossy(&run.stderr).contains("install Tesseract"));
}

#[test]
fn a_folder_of_pages_is_imported_with_a_copy_of_them() {
    let page = file(&with_boards(1240, 1754, &[(150, 200)]), ImageFormat::Png);
    let folder = Folder::new().with("scan/1.png", &page);
    folder.run(&["import", "scan", "-o", "manuscript"]);
    assert_eq!(folder.snapshot("manuscript/.original"), [("1.png".to_owned(), page)]);
    let chapters = folder.snapshot("manuscript");
    assert!(chapters.iter().any(|(_, bytes)| String::from_utf8_lossy(bytes).contains(SPANISH)));
}

fn recognised(text: &str) -> String {
    format!("<!-- rotnbook:recognised -->\n\n# A\n\n{text}\n")
}

#[test]
fn misread_descriptive_moves_are_played_in_their_rows() {
    let rows = "| | |\n|-|-|\n| 1. P - Q 4 | P - 0 4 |\n| 2. K t - K B 3 | B - B 4 |\n\
        | 3. P - K 3 | B \\* P |\n| 4. O x B | Q - B l |\n| 5. Q x P | Q x Q |";
    book_of("a.md", recognised(rows)).plays("d2d4 d7d5 g1f3 c8f5 e2e3 f5c2 d1c2 d8c8 c2c7");
}

#[test]
fn an_illegible_reply_at_the_end_of_a_line_does_not_end_the_game() {
    let text = "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 NE9\n\n5. O-O Nxe4 6. d4 b5 7. Bb3 d5 8. dxe5";
    let stderr = book_of("a.md", recognised(text)).run.stderr;
    assert!(stderr.contains("stands where a move is due"), "{stderr}");
    assert!(!stderr.contains("does not follow"), "{stderr}");
}

#[test]
fn a_recognised_piece_move_to_the_e_file_waits_until_the_c_file_is_ruled_out() {
    let opening = "1. d4 d5 2. Nf3 Nf6 3. g3 g6 4. Qd3 Bg7 5. Qe3 h6 6. h3 a6";
    let start = "d2d4 d7d5 g1f3 g8f6 g2g3 g7g6 d1d3";
    book_of("a.md", recognised(opening)).plays(&format!("{start} h7h6 h2h3"));
    book_of("a.md", recognised(&format!("{opening} 7. Qf4 a5")))
        .plays(&format!("{start} f8g7 d3e3 h7h6 h2h3 a7a6 e3f4"));
}
