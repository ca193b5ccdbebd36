//! PDF as input. The files are written here, in fonts that need no embedding.

use crate::common::{Book, Folder, book_of, seeded};
use proptest::prelude::*;

/// Each glyph of the first two is 6 points wide at 10 points, and those of the others are square.
const FONTS: [(&str, &str); 4] = [
    ("Roman", "Courier"),
    ("Bold", "Courier-Bold"),
    ("Board", "ABCDEF+SkakNew-Diagram"),
    ("Odd", "ChessZenith"),
];

fn pdf_with(pages: &[String], trailer: &str) -> Vec<u8> {
    let font = |(index, (key, name)): (usize, &(&str, &str))| {
        let width = [600, 600, 1000, 1000][index];
        format!(
            "/{key} << /Type /Font /Subtype /Type1 /BaseFont /{name} /Encoding /WinAnsiEncoding \
             /FirstChar 32 /LastChar 255 /Widths [{}] >>",
            format!("{width} ").repeat(224)
        )
    };
    let kids: String = (0..pages.len()).map(|index| format!("{} 0 R ", 4 + 2 * index)).collect();
    let mut objects = vec![
        "<< /Type /Catalog /Pages 2 0 R >>".to_owned(),
        format!("<< /Type /Pages /Count {} /Kids [{kids}] >>", pages.len()),
        format!(
            "<< /Font << {} >> >>",
            FONTS
                .iter()
                .enumerate()
                .filter(|(_, (key, _))| pages.concat().contains(key))
                .map(font)
                .collect::<String>()
        ),
    ];
    for page in pages {
        objects.push(format!(
            "<< /Type /Page /Parent 2 0 R /MediaBox [0 0 420 600] /Resources 3 0 R \
             /Contents {} 0 R >>",
            objects.len() + 2
        ));
        objects.push(format!("<< /Length {} >>\nstream\n{page}\nendstream", page.len()));
    }
    let (mut file, mut table) =
        ("%PDF-1.4\n".to_owned(), format!("xref\n0 {}\n0000000000 65535 f \n", objects.len() + 1));
    for (number, object) in (1..).zip(&objects) {
        table += &format!("{:010} 00000 n \n", file.len());
        file += &format!("{number} 0 obj\n{object}\nendobj\n");
    }
    format!(
        "{file}{table}trailer\n<< /Root 1 0 R /Size {} {trailer} >>\nstartxref\n{}\n%%EOF\n",
        objects.len() + 1,
        file.len()
    )
    .into_bytes()
}

fn book(pages: &[String]) -> Book {
    book_of("a.pdf", pdf_with(pages, ""))
}

/// `top` counts down from the top of the page.
fn text(font: &str, size: u32, left: u32, top: u32, words: &str) -> String {
    format!("BT /{font} {size} Tf {left} {} Td ({words}) Tj ET\n", 600 - top)
}

fn column(left: u32, top: u32, lines: &[&str]) -> Vec<String> {
    (0..).zip(lines).map(|(index, line)| text("Roman", 10, left, top + 12 * index, line)).collect()
}

fn board(font: &str, left: u32, top: u32, last_row: &str) -> String {
    let rows = [
        "0Z0ZkZ0Z", "Z0Z0Z0Z0", "0Z0Z0Z0Z", "Z0Z0Z0Z0", "0Z0Z0Z0Z", "Z0Z0Z0Z0", "0Z0Z0Z0Z",
        last_row,
    ];
    (1..).zip(rows).map(|(index, row)| text(font, 16, left, top + 16 * index, row)).collect()
}

const LEFT: [&str; 5] = [
    "The game is an old one, and",
    "it opens 1. e4 e5 2. Nf3 Nc6",
    "3. Bc4 Bc5. A move of some im-",
    "portance here is now 4. O-",
    "O, after which the text goes",
];
const RIGHT: [&str; 5] = [
    "on in the next column, where",
    "we see the answer 4... Nf6,",
    "and the sentence, which is",
    "long, runs on over the foot",
    "of this page, to be ended on",
];

#[test]
fn columns_and_pages_are_joined_without_their_running_heads() {
    let margins = |number: u32| {
        text("Roman", 8, 150, 30, "Lessons for the Club")
            + &text("Roman", 10, 200, 570, &number.to_string())
    };
    let first = [
        margins(37),
        text("Bold", 16, 20, 90, "The Italian"),
        column(20, 120, &LEFT).concat(),
        column(220, 120, &RIGHT).concat(),
    ];
    let book = book(&[
        first.concat(),
        margins(38) + &column(20, 100, &["the next one."]).concat(),
        margins(39) + &text("Bold", 10, 20, 100, "The end."),
    ]);
    book.plays("e2e4 e7e5 g1f3 b8c6 f1c4 f8c5 e1g1 g8f6")
        .reports(&["1:1 running-head"])
        .never_says(&["Lessons"]);
    book.says(&[
        "some importance here",
        "text goes on in the next column",
        "to be ended on the next one.",
    ]);
    book.has(&["The Italian</h1>", "aria-label=\"38\"", "<strong>The end.</strong>"]);
}

#[test]
fn a_line_that_comes_and_goes_at_the_top_is_no_running_head() {
    let sides = ["White", "White", "Black", "Black"].repeat(3);
    let page = |side: &&str| {
        text("Roman", 10, 40, 60, &format!("{side} to move"))
            + &text("Roman", 10, 40, 200, "Find the win.")
    };
    assert_eq!(
        book(&sides.iter().map(page).collect::<Vec<_>>()).text.matches("to move").count(),
        12
    );
}

#[test]
fn a_table_of_moves_is_played() {
    let rows = [["1", "e4", "e5"], ["2", "Nf3", "Nc6"], ["3", "Bb5", ""]];
    let cells = (0..).zip(rows).flat_map(|(row, cells)| {
        (0..)
            .zip(cells)
            .map(move |(column, cell)| text("Bold", 10, 60 + 50 * column, 120 + 12 * row, cell))
    });
    let header = text("Roman", 10, 110, 108, "White") + &text("Roman", 10, 160, 108, "Black");
    book(&[header + &cells.collect::<String>()]).plays("e2e4 e7e5 g1f3 b8c6 f1b5").has(&["<table"]);
}

#[test]
fn boards_side_by_side_have_each_its_own_caption_and_viewpoint() {
    let ranks: String =
        (1..=8).map(|rank| text("Roman", 8, 230, 96 + 16 * rank, &rank.to_string())).collect();
    let page = [
        board("Board", 40, 100, "S0Z0J0Z0"),
        board("Board", 240, 100, "Z0ZKZ0ZQ"),
        ranks,
        text("Roman", 10, 40, 244, "A rook"),
        text("Roman", 10, 240, 244, "A queen"),
    ];
    let book = book(&[page.concat()]);
    book.reports(&[])
        .says(&["A rook", "King on e1. Rook on a1", "A queen", "King on e8. Queen on a8"])
        .never_says(&["0Z"]);
}

#[test]
fn a_board_that_does_not_decode_becomes_a_picture() {
    for page in [board("Odd", 40, 100, "S0Z0J0Z0"), board("Board", 40, 100, "R0Z0J0Z0")] {
        let book = book(&[page + &text("Roman", 10, 40, 300, "Some text.")]);
        book.has(&["page-1-1"]).never_says(&["0Z"]);
        assert!(
            book.rotn.is_empty() && book.run.stderr.contains("a.pdf:1:"),
            "{}",
            book.run.stderr
        );
    }
}

#[test]
fn a_locked_or_damaged_file_is_refused() {
    let key = "A".repeat(32);
    let locked = pdf_with(
        &[text("Roman", 10, 20, 100, "Secret")],
        &format!(
            "/ID [(a) (a)] /Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O ({key}) /U ({key}) >>"
        ),
    );
    for (bytes, cause) in [(&locked[..], "password"), (&locked[..40], "damaged"), (b"", "damaged")]
    {
        let run = Folder::new().with("a.pdf", bytes).run(&["build", "a.pdf"]);
        assert!(run.code != 0 && run.stderr.contains(cause), "{}", run.stderr);
    }
}

#[test]
fn a_word_processors_title_and_author_count_only_if_the_page_shows_them() {
    let page = column(40, 100, &["Tactics for the", "club player", "By Ann Lee"]).concat();
    let package = |creator: &str, title: &str, author: &str| {
        let info = format!("/Info << /Creator ({creator}) /Title ({title}) /Author ({author}) >>");
        book_of("a.pdf", pdf_with(std::slice::from_ref(&page), &info)).package
    };
    let shown = package("Writer", "Tactics for the Club Player", "Ann Lee");
    assert!(shown.contains(">Tactics for the Club Player<") && shown.contains(">Ann Lee<"));
    let stale = package("Microsoft Word 2013", "Tactics", "Windows User");
    assert!(!stale.contains(">Tactics<") && !stale.contains("Windows User"), "{stale}");
    let deliberate = package("LaTeX", "Deflection", "A. Lee");
    assert!(deliberate.contains(">Deflection<") && deliberate.contains(">A. Lee<"));
}

proptest! {
    #![proptest_config(seeded(32))]

    #[test]
    fn the_order_of_drawing_does_not_matter(
        lines in Just([column(20, 120, &LEFT), column(220, 120, &RIGHT)].concat()).prop_shuffle(),
    ) {
        book(&[lines.concat()]).says(&[
            "The game is an old one, and it opens",
            "text goes on in the next column",
            "to be ended on",
        ]);
    }

    #[test]
    fn no_word_is_lost_wherever_it_stands(
        places in prop::collection::vec((0..4_usize, 1..30_u32, 0..400_u32, 100..500_u32), 1..60),
    ) {
        let word = |index: usize| format!("word{index}x");
        let page = places.iter().enumerate().map(|(index, &(font, size, left, top))| {
            text(FONTS[font % 2].0, size, left / 3, top, &word(index))
        });
        let book = book(&[page.collect()]);
        (0..places.len()).for_each(|index| {
            book.says(&[&word(index)]);
        });
    }

    #[test]
    fn no_damage_is_a_crash(
        changes in prop::collection::vec((any::<prop::sample::Index>(), any::<u8>()), 1..8),
    ) {
        let mut bytes =
            pdf_with(&[board("Board", 40, 200, "S0Z0J0Z0") + &column(20, 120, &LEFT).concat()], "");
        changes.into_iter().for_each(|(at, byte)| *at.get_mut(&mut bytes) = byte);
        let run = Folder::new().with("a.pdf", bytes).run(&["check", "a.pdf"]);
        prop_assert!(!run.stderr.contains("panicked"), "{}", run.stderr);
    }
}

#[test]
fn single_signs_in_the_moves_above_a_board_are_no_coordinates() {
    let moves = [
        (40, "Roman", "1."),
        (52, "Bold", "N"),
        (58, "Roman", "f3"),
        (76, "Bold", "N"),
        (82, "Roman", "f6 2."),
        (112, "Bold", "N"),
        (118, "Roman", "c3"),
    ];
    let line = moves.map(|(left, font, words)| text(font, 10, left, 96, words)).concat();
    book(&[line + &board("Board", 40, 100, "S0Z0J0Z0")]).plays("g1f3 g8f6 b1c3");
}

#[test]
fn a_grey_square_beside_a_board_gives_black_the_move() {
    for (shade, side) in [("0.5", "Black to move"), ("1", "White to move")] {
        let sign = format!("{shade} g 174 488 6 6 re f\n");
        book(&[board("Board", 40, 100, "S0Z0J0Z0") + &sign]).says(&[side]);
    }
}

#[test]
fn only_what_can_be_seen_is_read() {
    let page = text("Roman", 10, 40, 100, "Phone SECRET")
        + "0 g 74 497 60 12 re f 1 g\n"
        + &text("Roman", 10, 40, 120, "SECRET")
        + "0 g q 3 Tr\n"
        + &text("Roman", 10, 40, 140, "SECRET")
        + "Q\n";
    let book = book(&[page]);
    book.says(&["Phone"]).never_says(&["SECRET"]).reports(&["1:1 private-content"]);
    assert!(!book.run.stderr.contains("SECRET"), "{}", book.run.stderr);
}

#[test]
fn actual_text_stands_for_its_glyph() {
    let page = "BT /Roman 10 Tf 40 500 Td (1.e4 e5 2.) Tj /Span <</ActualText (N)>> BDC (?) Tj \
        EMC (f3) Tj ET";
    book(&[page.to_owned()]).plays("e2e4 e7e5 g1f3");
}

#[test]
fn drawn_figurines_are_solved_by_the_games() {
    let mut page = String::new();
    let moves = ["1.e4 e5 2.", "f3 ", "c6 3.", "xe5 ", "xe5 4.d4 ", "g6"];
    let mut left = 20;
    for (index, words) in moves.into_iter().enumerate() {
        if index > 0 {
            page += &format!(
                "q 1 0 0 1 {left} 500 cm 0 0 m 7 0 l 6 6 l 4 8 l 1 5 l 2 4 l 3 5 l h f Q\n"
            );
            left += 8;
        }
        page += &text("Roman", 10, left, 100, words);
        left += 6 * words.len() as u32;
    }
    book(&[page]).plays("e2e4 e7e5 g1f3 b8c6 f3e5 c6e5 d2d4 e5g6");
}

#[test]
fn a_page_that_is_set_sideways_is_turned() {
    let lines =
        "0 1 -1 0 420 0 cm BT /Roman 10 Tf 40 300 Td (First line) Tj 0 -12 Td (Second line) Tj ET";
    book(&[lines.to_owned()]).says(&["First line", "Second line"]);
}

pub(crate) fn with_running_head() -> Vec<u8> {
    let page = |words| {
        text("Roman", 8, 150, 30, "Lessons for the Club") + &text("Roman", 10, 40, 200, words)
    };
    pdf_with(&["One.", "Two.", "Three."].map(page), "")
}
