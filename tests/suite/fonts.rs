//! Diagrams and figurines that are text in a chess font.

use crate::common::{Book, book_of, seeded};
use proptest::prelude::*;
use shakmaty::{Board, Square};

const RUY_LOPEZ: &str = "r1bqkbnr/pppp1ppp/2n5/1B2p3/4P3/5N2/PPPP1PPP/RNBQK2R";

/// A family's name, its men on light and on dark squares in the order of `KQRBNPkqrbnp`, its empty
/// squares, and its frame: the top, the signs for ranks 8 to 1, the right side and the bottom.
type Family = (&'static str, &'static str, &'static str, [char; 2], [&'static str; 4]);

const FAMILIES: [Family; 8] = [
    (
        "Chess Merida",
        "kqrbnplwtvmo",
        "K Q R B N P L W T V M O",
        [' ', '+'],
        ["1222222223", "44444444", "5", "7888888889"],
    ),
    (
        "Chess Leipzig",
        "kqrbnplwtvmo",
        "K Q R B N P L W T V M O",
        ['*', '+'],
        ["!\"\"\"\"\"\"\"\"#", "çæåäãâáà", "%", "/èéêëìíîï)"],
    ),
    (
        "Chess Alpha",
        "kqrbhplwtnjo",
        "K Q R B H P L W T N J O",
        [' ', '+'],
        ["!\"\"\"\"\"\"\"\"#", "$$$$$$$$", "%", "&''''''''("],
    ),
    (
        "DiagramTTFritz",
        "KQRLNPkqrlnp",
        "mK wQ tR vL sN zP mk wq tr vl sn zp",
        ['-', '+'],
        ["XIIIIIIIIY", "87654321", "0", "xabcdefghy"],
    ),
    (
        "DiagramTTCrystals",
        "KQRLNPkqrlnp",
        "mK wQ tR vL sN zP mk wq tr vl sn zp",
        ['-', '+'],
        ["XIIIIIIIIY", "99999999", "0", ""],
    ),
    (
        "DiagramHabsburg",
        "KQRLNPkqrlnp",
        "M W T V S Z m w t v s z",
        ['-', '+'],
        ["XABCDEFGHY", "87654321", "('&%$#\"!", "xabcdefghy"],
    ),
    (
        "Hastings",
        "KQRBNPkqrbnp",
        "I ! $ G H ) i 1 4 g h 0",
        ['w', 'd'],
        ["cuuuuuuuuC", "{{{{{{{{", "}", "vllllllllV"],
    ),
    ("SkakNew-Diagram", "KQRBNPkqrbnp", "J L S A M O j l s a m o", ['0', 'Z'], ["", "", "", ""]),
];

fn typeset(
    placement: &str,
    (_, light, dark, empty, [top, left, right, bottom]): Family,
) -> Vec<String> {
    let board: Board = placement.parse().unwrap_or_default();
    let glyph = |square: &Square| match board
        .piece_at(*square)
        .and_then(|man| "KQRBNPkqrbnp".find(man.char()))
    {
        Some(index) if square.is_dark() => {
            dark.split(' ').nth(index).unwrap_or_default().to_owned()
        }
        Some(index) => light[index..=index].to_owned(),
        None => empty[usize::from(square.is_dark())].to_string(),
    };
    let side = |signs: &str, row| signs.chars().cycle().skip(row).take(1).collect::<String>();
    let rows = Square::ALL.chunks(8).rev().enumerate().map(|(row, squares)| {
        side(left, row) + &squares.iter().map(glyph).collect::<String>() + &side(right, row)
    });
    [top.to_owned()]
        .into_iter()
        .chain(rows)
        .chain([bottom.to_owned()])
        .filter(|line| !line.is_empty())
        .collect()
}

fn in_font(font: &str, lines: &[String]) -> String {
    format!("<pre style=\"font-family: '{font}'\">{}</pre>", lines.join("\n").replace('&', "&amp;"))
}

fn page(body: &str) -> Book {
    book_of("a.html", format!("<!DOCTYPE html><meta charset=utf-8><h1>A</h1>{body}"))
}

fn placements(book: &Book) -> Vec<String> {
    book.fens().iter().map(|fen| fen.split(' ').next().unwrap_or_default().to_owned()).collect()
}

#[test]
fn every_family_is_read_by_its_name_and_by_its_shape() {
    for has_name in [true, false] {
        let boards = FAMILIES.map(|family| {
            in_font(if has_name { family.0 } else { "Courier" }, &typeset(RUY_LOPEZ, family))
        });
        let book = page(&boards.join("<p>And again.</p>"));
        assert_eq!(placements(&book), [RUY_LOPEZ; 8], "{}", book.text);
        book.reports(&[]).never_says(&["222", "+", "XI", "uuu"]);
    }
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn any_men_come_back(men in prop::collection::vec((0..64_usize, "[KQRBNPkqrbnp]"), 1..32)) {
        let mut board = Board::empty();
        for (square, man) in men {
            board.set_piece_at(
                Square::ALL[square],
                shakmaty::Piece::from_char(man.chars().next().unwrap()).unwrap(),
            );
        }
        let placement = board.to_string();
        // Without coordinates, the pawns may show that a board is seen from Black's side.
        let lettered = [1, 3, 5]
            .map(|index| in_font(FAMILIES[index].0, &typeset(&placement, FAMILIES[index])));
        prop_assert_eq!(
            placements(&page(&lettered.join("<p>Or so.</p>"))),
            [placement.as_str(); 3]
        );
    }
}

#[test]
fn a_board_keeps_its_viewpoint_its_marks_and_its_side_to_move() {
    let lines = [
        "XIIIIIIIIY",
        "1-+-mK-+-tR0",
        "2+-+-+-+-0",
        "3-+-+-+-+0",
        "4+-+-+-+-0",
        "5-+-+-+-+0",
        "6+-+-+-+-0",
        "7-+-+-+-+0",
        "8+-+k+-+-0 o",
        "xhgfedcbay",
    ];
    let book = page(&in_font("DiagramTTFritz", &lines.map(str::to_owned)));
    assert_eq!(placements(&book), ["4k3/8/8/8/8/8/8/R3K3"]);
    assert!(book.rotn[0].contains("V:B;") && book.rotn[0].contains("M:B;"), "{}", book.rotn[0]);

    let mut dotted = typeset(RUY_LOPEZ, FAMILIES[0]);
    dotted[3] = "4.+m+ + +5".to_owned();
    page(&in_font("Chess Merida", &dotted)).says(&["Marked: a6"]);
}

#[test]
fn a_board_that_is_not_sound_is_reported_and_leaves_no_rows() {
    let with_row = |row: &str| {
        let mut lines = typeset(RUY_LOPEZ, FAMILIES[0]);
        lines[3] = row.to_owned();
        in_font("Chess Merida", &lines)
    };
    let knights_or_bishops = typeset("4k3/8/8/8/8/8/8/1N2K3", FAMILIES[0]);
    let mut nine_rows = typeset(RUY_LOPEZ, FAMILIES[7]);
    nine_rows.push("0Z0Z0Z0Z".to_owned());
    for body in [
        with_row("4 +M+ + +5"),
        with_row("4 +ç+ + +5"),
        with_row("4 +m+ + 5"),
        in_font("Chess Zenith", &typeset(RUY_LOPEZ, FAMILIES[0])),
        in_font("Courier", &knights_or_bishops),
        in_font("SkakNew-Diagram", &nine_rows),
    ] {
        let book = page(&body);
        assert!(book.rotn.is_empty() && book.run.stderr.contains("malformed-position"), "{body}");
        book.says(&["This diagram could not be read."]).never_says(&["222", "+ +", "0Z"]);
        assert!(book.package.contains("Diagrams that could not be read: 1."));
    }
}

#[test]
fn a_board_that_was_pasted_into_markdown_is_read() {
    let lines = typeset(RUY_LOPEZ, FAMILIES[1]).join("\n");
    let book = book_of("a.md", format!("# A\n\n{lines}\n\nOr in a fence:\n\n```\n{lines}\n```\n"));
    assert_eq!(placements(&book), [RUY_LOPEZ; 2]);
    book.never_says(&["+", "ç"]);
}

#[test]
fn a_board_with_no_coordinates_is_seen_as_the_settings_say() {
    let board = in_font("SkakNew-Diagram", &typeset("4k3/8/8/8/8/8/8/R3K3", FAMILIES[7]));
    let book = crate::common::Folder::new().with("a.html", board).build(&["--view", "black"]);
    assert_eq!(placements(&book), ["3K3R/8/8/8/8/8/8/3k4"]);
}

#[test]
fn figurines_are_played() {
    for (font, [knight, bishop]) in [
        ("FigurineCB AriesSP", ["¤", "¥"]),
        ("SkakNew-Figurine", ["N", "B"]),
        ("JNFigs", ["Ì", "Í"]),
        ("Chess Merida", ["n", "b"]),
        ("Chess Alpha", ["\u{f068}", "\u{f062}"]),
    ] {
        let [knight, bishop] =
            [knight, bishop].map(|man| format!("<span style=\"font-family: {font}\">{man}</span>"));
        page(&format!("<p>1. e4 e5 2. {knight}f3 {knight}c6 3. {bishop}b5</p>"))
            .plays("e2e4 e7e5 g1f3 b8c6 f1b5")
            .reports(&[]);
    }
}

#[test]
fn a_figurine_that_cannot_be_read_makes_no_pawn_move() {
    let book = page(
        "<p>1. e4 e5 2. <span style=\"font-family: Ornaments\">\u{f04e}</span>f3 is the \
         main line.</p>",
    );
    book.plays("e2e4 e7e5").never_says(&["pawn to f3"]);
    assert!(book.run.stderr.contains("\"Ornaments\" cannot be read"), "{}", book.run.stderr);
    assert!(book.package.contains("Places where text could not be read and is missing: 1."));
}

#[test]
fn the_discs_and_crosses_of_a_font_with_no_name_are_read() {
    for (row, disc, side) in [(1, 'e', "Black to move"), (8, 'a', "White to move")] {
        let mut lines = typeset(RUY_LOPEZ, FAMILIES[6]);
        lines[row].push(disc);
        lines[5] = lines[5].replacen('w', "X", 1);
        page(&in_font("Courier", &lines)).reports(&[]).says(&[side, "a4"]);
    }
}

#[test]
fn a_little_board_among_the_moves_is_spoken_as_a_word() {
    page("<p>1. e4 e5 ▦ 2. Nf3</p>")
        .plays("e2e4 e7e5 g1f3")
        .reports(&[])
        .says(&["(Diagram)", "The white knight"]);
}

#[test]
fn a_symbol_in_a_caption_does_not_reach_the_rotn_block() {
    let board = in_font(FAMILIES[0].0, &typeset(RUY_LOPEZ, FAMILIES[0]));
    let caption = "The <span style=\"font-family: Ornaments\">\u{f04e}</span> is a grasshopper";
    let book = page(&format!("<figure>{board}<figcaption>{caption}</figcaption></figure>"));
    assert!(book.rotn[0].contains("The \u{fffd} is a grasshopper"), "{:?}", book.rotn);
}
