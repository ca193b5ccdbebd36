//! Pages described as data, with the order in which a person reads them.

use std::sync::Arc;

use kurbo::{Point, Rect};

use super::{
    Graphic, GraphicKind, Letter, Marks, PageBlock, Sheet, SheetFault, in_logical_order, lay_out,
    rows_of,
};
use crate::document::DocPicture;
use crate::structure::{RunLook, Style};

const SIZE: f64 = 10.0;
const LETTER_WIDTH: f64 = 5.0;
const LEADING: f64 = 12.0;
const SQUARE: f64 = 16.0;

struct TestPage(Marks);

impl TestPage {
    fn new() -> Self {
        Self::of_width(420.0)
    }

    fn of_width(width: f64) -> Self {
        let looks =
            [false, true].map(|is_bold| Arc::new(RunLook { is_bold, ..RunLook::default() }));
        Self(Marks {
            bounds: Rect::new(0.0, 0.0, width, 600.0),
            looks: looks.into(),
            ..Marks::default()
        })
    }

    /// Lines are parted by `|`, and one that starts with `*` is bold.
    fn text(mut self, left: f64, top: f64, lines: &str) -> Self {
        for (row, line) in lines.split('|').enumerate() {
            for (column, symbol) in line.trim_start_matches('*').chars().enumerate() {
                let left = left + LETTER_WIDTH * column as f64;
                self.0.letters.push(Letter {
                    symbol,
                    left,
                    right: left + LETTER_WIDTH,
                    baseline: top + SIZE + LEADING * row as f64,
                    size: SIZE,
                    look: usize::from(line.starts_with('*')),
                    degrees: 0,
                    colour: Some([0; 3]),
                });
            }
        }
        self
    }

    fn graphic(mut self, bounds: Rect, kind: GraphicKind, colour: [u8; 3]) -> Self {
        let order = self.0.letters.len();
        self.0.graphics.push(Graphic {
            bounds,
            kind,
            colour,
            is_opaque: true,
            segments: 4,
            identity: 0,
            order,
        });
        self
    }

    fn board(self, left: f64, top: f64, side: f64) -> Self {
        self.graphic(
            Rect::new(left, top, left + side, top + side),
            GraphicKind::Image(None),
            [0; 3],
        )
    }

    /// A framed board of glyphs, each of them `SQUARE` points wide.
    fn grid(mut self, left: f64, top: f64) -> Self {
        for index in 0..100_u8 {
            let left = left + SQUARE * f64::from(index % 10);
            self.0.letters.push(Letter {
                symbol: '+',
                left,
                right: left + SQUARE,
                baseline: top + SQUARE * f64::from(index / 10 + 1),
                size: SQUARE,
                look: 0,
                degrees: 0,
                colour: Some([0; 3]),
            });
        }
        self
    }

    fn sheet(self) -> Sheet {
        Sheet::new(self.0, |number, _, _| DocPicture {
            source: number.to_string(),
            ..DocPicture::default()
        })
    }
}

/// All words in order. A figure is `[1]`, by the order of drawing, and a cell ends with `;`.
fn read(pages: impl IntoIterator<Item = TestPage>) -> String {
    let layout = lay_out(pages.into_iter().map(TestPage::sheet).collect(), &[]);
    let mut words: Vec<String> = Vec::new();
    for (block, _) in layout.blocks {
        match block {
            PageBlock::Paragraph(lines) => {
                for (page, mut line) in lines {
                    in_logical_order(&mut line.words, layout.sheets[page].is_mirrored);
                    words.push(line.text());
                }
            }
            PageBlock::Table(_, lines) => {
                for cell in rows_of(lines).into_iter().flatten() {
                    words.push(
                        cell.into_iter().map(|word| word.text).collect::<Vec<_>>().join(" ") + ";",
                    );
                }
            }
            PageBlock::Figure(_, figure) => {
                words.push(format!("[{}]", figure.picture.source));
                words.extend(figure.caption.into_iter().map(|word| word.text));
            }
        }
    }
    words.join(" ")
}

/// The text of each paragraph. Any other block is an empty string.
fn paragraphs(page: TestPage) -> Vec<String> {
    let text = |(block, _)| match block {
        PageBlock::Paragraph(lines) => {
            lines.iter().map(|(_, line)| line.text()).collect::<Vec<_>>().join(" ")
        }
        _ => String::new(),
    };
    lay_out(vec![page.sheet()], &[]).blocks.into_iter().map(text).collect()
}

/// So many lines of prose, each 29 letters wide and marked with `name` and its number.
fn prose(name: char, lines: std::ops::Range<usize>) -> String {
    lines
        .map(|number| format!("{name}{number:02} and so the text goes on a"))
        .collect::<Vec<_>>()
        .join("|")
}

/// The marks of the lines of prose and of the figures, in order.
fn marks_in(text: &str) -> String {
    let is_mark = |word: &&str| word.contains(|own: char| own.is_ascii_digit());
    text.split(' ').filter(is_mark).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_board_beside_its_game_comes_after_the_title() {
    let page = TestPage::new()
        .text(200.0, 100.0, "*First game|Ann and Bob||1.e4 e5||||||||2.Nf3 wins.")
        .text(200.0, 255.0, "*Second game||1.d4 d5")
        .board(40.0, 100.0, 120.0)
        .board(40.0, 235.0, 120.0);
    assert_eq!(
        read([page]),
        "First game Ann and Bob [1] 1.e4 e5 2.Nf3 wins. Second game [2] 1.d4 d5"
    );
}

#[test]
fn exercises_side_by_side_keep_their_titles_and_questions() {
    let mut page = TestPage::new();
    for (row, top) in [(0, 100.0), (2, 330.0)] {
        let [left, right] = [1, 2].map(|column| row + column);
        page = page.text(40.0, top, &format!("T{left}|a|b")).text(
            230.0,
            top,
            &format!("T{right}|a|b"),
        );
        page = page.board(40.0, top + 42.0, 110.0).board(230.0, top + 42.0, 110.0);
        page = page.text(40.0, top + 156.0, &format!("Q{left}|c|d|e")).text(
            230.0,
            top + 156.0,
            &format!("Q{right}"),
        );
    }
    let read = marks_in(&read([page]));
    assert!(read.starts_with("T1 [1] Q1 T2 [2] Q2 T3 [3] Q3 T4"), "{read}");
}

#[test]
fn a_short_line_between_rows_of_boards_comes_after_the_whole_row() {
    let mut page = TestPage::new();
    for (title, top) in [("*T1 opens", 100.0), ("*T2 goes on", 264.0)] {
        page = page.text(40.0, top, title);
        page = page.board(60.0, top + 34.0, 110.0).board(230.0, top + 34.0, 110.0);
    }
    assert_eq!(marks_in(&read([page])), "T1 [1] [2] T2 [3] [4]");
}

#[test]
fn a_question_that_only_the_left_panel_has_stays_with_its_board() {
    let page = TestPage::new()
        .board(60.0, 100.0, 110.0)
        .text(40.0, 228.0, "*Q1 Who wins?")
        .board(230.0, 100.0, 110.0);
    assert_eq!(marks_in(&read([page])), "[1] Q1 [2]");
}

#[test]
fn two_columns_that_start_with_level_boards_are_no_row_of_exercises() {
    let long = ["The solution runs on and on"; 12].join("|");
    let page = TestPage::new()
        .text(40.0, 204.0, "*Q1 has a short solution, here")
        .text(40.0, 356.0, &format!("*Q2 has a longer solution, here|{long}"))
        .text(230.0, 204.0, &format!("*Q3 has a longer solution, here|{long}"))
        .board(60.0, 78.0, 110.0)
        .board(250.0, 78.0, 110.0)
        .board(60.0, 230.0, 110.0);
    assert_eq!(marks_in(&read([page])), "[1] Q1 [3] Q2 [2] Q3");
}

#[test]
fn boards_at_the_left_of_two_columns_each_come_before_their_own_text() {
    let page = TestPage::new()
        .board(40.0, 78.0, 110.0)
        .board(230.0, 78.0, 110.0)
        .text(
            40.0,
            204.0,
            &format!("*Q1|{}", ["The solution of this runs on and on"; 12].join("|")),
        )
        .text(230.0, 204.0, &format!("*Q2|{}", ["The solution runs on and on"; 12].join("|")));
    assert_eq!(marks_in(&read([page])), "[1] Q1 [2] Q2");
}

#[test]
fn spaced_capitals_are_words_unless_they_are_files_or_men() {
    let line = |text| read([TestPage::new().text(40.0, 204.0, text)]);
    assert_eq!(line("P A R T   O N E"), "PART ONE");
    assert_eq!(line("A B C D E F G H"), "A B C D E F G H");
    assert_eq!(line("T C A D R A C T"), "T C A D R A C T");
}

#[test]
fn a_short_question_under_a_board_is_one_paragraph() {
    let page = TestPage::new().board(60.0, 78.0, 110.0).text(
        40.0,
        220.0,
        "Black has just taken on a4. How does|one win a piece here?",
    );
    assert_eq!(
        paragraphs(page),
        ["", "Black has just taken on a4. How does one win a piece here?"]
    );
}

#[test]
fn a_page_number_between_tildes_is_left_out() {
    let page = |number| {
        TestPage::new().text(40.0, 204.0, "Some text.").text(200.0, 560.0, &format!("~ {number} ~"))
    };
    assert_eq!(read([page(1), page(2)]), "Some text. Some text.");
}

#[test]
fn a_board_that_sticks_into_the_gutter_does_not_mix_the_columns() {
    let page = TestPage::new()
        .text(40.0, 100.0, &prose('L', 0..4))
        .board(45.0, 152.0, 150.0)
        .text(40.0, 306.0, &prose('L', 4..8))
        .text(200.0, 100.0, &prose('R', 0..21));
    let read = marks_in(&read([page]));
    assert!(read.starts_with("L00 L01 L02 L03 [1] L04 L05 L06 L07 R00 R01"), "{read}");
}

#[test]
fn the_lines_of_a_cell_stay_together() {
    let mut page = TestPage::new();
    for (top, cells) in [
        (100.0, ["Opening", "Verdict"]),
        (130.0, ["Sicilian is|Sharp", "Never take|The pawn"]),
        (175.0, ["French", "Solid"]),
    ] {
        page = page.text(40.0, top, cells[0]).text(200.0, top, cells[1]);
    }
    assert_eq!(
        read([page]),
        "Opening; Verdict; Sicilian is Sharp; Never take The pawn; French; Solid;"
    );
}

#[test]
fn the_pages_of_a_booklet_are_read_by_their_numbers() {
    let sheet = |left: &str, right: &str| {
        let page = TestPage::of_width(840.0).text(40.0, 200.0, &format!("P{left}")).text(
            460.0,
            200.0,
            &format!("P{right}"),
        );
        page.text(200.0, 570.0, left).text(620.0, 570.0, right)
    };
    assert_eq!(read([sheet("4", "1"), sheet("2", "3")]), "P1 P2 P3 P4");
}

#[test]
fn hebrew_is_read_from_the_right_and_its_moves_from_the_left() {
    let page = TestPage::new().text(100.0, 200.0, "חצנמ 1. e4 e5 ירחא");
    assert_eq!(read([page]), "אחרי 1. e4 e5 מנצח");
}

#[test]
fn what_is_covered_or_blends_in_is_left_out_and_reported() {
    let bar = Rect::new(68.0, 200.0, 200.0, 213.0);
    let covered =
        TestPage::new().text(40.0, 200.0, "Phone 555").graphic(bar, GraphicKind::Area, [0; 3]);
    let on_black =
        TestPage::new().graphic(bar, GraphicKind::Area, [0; 3]).text(40.0, 200.0, "Phone 555");
    for page in [covered, on_black] {
        let sheet = page.sheet();
        assert_eq!(
            sheet.words.iter().map(|word| word.text.as_str()).collect::<Vec<_>>(),
            ["Phone"]
        );
        assert_eq!(sheet.faults, [SheetFault::HiddenText]);
    }
    let on_yellow = TestPage::new().graphic(bar, GraphicKind::Area, [255, 255, 0]).text(
        40.0,
        200.0,
        "Phone 555",
    );
    assert_eq!(read([on_yellow]), "Phone 555");
}

#[test]
fn a_line_through_a_move_strikes_it_out_and_one_under_it_does_not() {
    for (y, style) in [(207.0, Some(Style::Deleted)), (211.0, None)] {
        let line = Rect::new(40.0, y, 55.0, y + 0.5);
        let sheet = TestPage::new()
            .text(40.0, 200.0, "Bc4")
            .graphic(line, GraphicKind::Area, [0; 3])
            .sheet();
        assert_eq!(sheet.words[0].look.other, style);
    }
}

#[test]
fn a_task_at_the_head_of_every_page_stays_and_a_title_there_is_named() {
    let pages = |head: &'static str| {
        (0..4).map(move |page| {
            TestPage::new().text(40.0, 30.0, head).text(40.0, 200.0, &prose('P', page..page + 1))
        })
    };
    assert_eq!(read(pages("Black to play")).matches("Black to play").count(), 4);
    let layout = lay_out(pages("Club lessons").map(TestPage::sheet).collect(), &[]);
    assert_eq!(layout.running_heads, ["Club lessons"; 4]);
}

#[test]
fn a_board_that_ends_the_other_column_comes_after_that_columns_text() {
    let page = TestPage::new()
        .text(40.0, 100.0, &prose('L', 0..4))
        .board(50.0, 152.0, 120.0)
        .text(40.0, 276.0, &prose('L', 4..8))
        .board(240.0, 100.0, 120.0);
    assert_eq!(marks_in(&read([page])), "L00 L01 L02 L03 [1] L04 L05 L06 L07 [2]");
}

#[test]
fn a_board_with_a_note_under_it_still_comes_after_the_title_beside_it() {
    let page = TestPage::new()
        .board(40.0, 100.0, 120.0)
        .text(200.0, 100.0, &format!("*Game G1||{}", prose('A', 0..8)))
        .board(40.0, 240.0, 120.0)
        .text(40.0, 364.0, "N1 is a note on the board|N2 and its end.")
        .text(200.0, 240.0, &format!("*Game G2||{}", prose('B', 0..12)));
    let read = marks_in(&read([page]));
    assert!(read.contains("A07 G2 [2] N1 N2 B00"), "{read}");
}

#[test]
fn a_caption_that_is_set_into_the_frame_of_its_board_stays_whole() {
    let mut page = TestPage::new();
    for (left, caption) in [(30.0, "A1 Ann|A2 & prize"), (220.0, "B1 Bob|B2 & prize")] {
        page = page.text(left + 60.0, 190.0, caption).grid(left, 200.0);
    }
    assert_eq!(read([page]), "[1] A1 Ann A2 & prize [2] B1 Bob B2 & prize");
}

#[test]
fn the_only_column_of_a_last_page_keeps_its_paragraphs() {
    let page = TestPage::new().text(40.0, 200.0, &format!("{}|short end.", prose('L', 0..4)));
    assert_eq!(paragraphs(page).len(), 1);
}

#[test]
fn a_label_or_a_double_space_makes_no_table_of_a_paragraph() {
    let page = TestPage::new()
        .text(40.0, 200.0, "a)  The first way is to push the pawn at once, and it is the best.")
        .text(60.0, 212.0, "It goes 1. a4  h5 2. a5  h4 and so on up the board, until 5.")
        .text(60.0, 224.0, "a8=Q  h1=Q 6. Qxh1 takes the new queen and so wins the game.")
        .text(40.0, 236.0, "b)  The second way is to bring the king up, but that is a slow one")
        .text(60.0, 248.0, "and only draws.");
    let read = paragraphs(page);
    assert!(
        read.len() == 2 && read[0].contains("5. a8=Q") && read[1].ends_with("draws."),
        "{read:?}"
    );
}

#[test]
fn a_name_in_bold_is_not_joined_to_the_long_word_under_it() {
    let lines = format!("*Annabel Lee|NorthernCountiesOpenTournament||{}", prose('P', 0..4));
    assert_eq!(paragraphs(TestPage::of_width(230.0).text(40.0, 200.0, &lines))[0], "Annabel Lee");
}

#[test]
fn spaces_that_are_drawn_over_a_word_do_not_split_it() {
    let page = TestPage::new()
        .text(40.0, 200.0, "Gambi")
        .text(60.0, 200.0, " ")
        .text(65.0, 200.0, "t play");
    assert_eq!(read([page]), "Gambit play");
}

#[test]
fn a_number_loses_its_ornaments_and_comes_before_the_board_beside_it() {
    let page =
        TestPage::new().board(40.0, 200.0, 120.0).text(200.0, 200.0, "*▶12◀|White wins, △ 2.Rh8.");
    assert_eq!(read([page]), "12 [1] White wins, △ 2.Rh8.");
}

#[test]
fn an_arrow_reaches_to_the_tip_of_its_head_and_any_other_shape_is_owned_up_to() {
    // The squares start at (56, 216), so the first column has its middle at 64.
    let overlay = |shapes: &[(Rect, GraphicKind)]| {
        let mut page = TestPage::new().grid(40.0, 200.0);
        for (bounds, kind) in shapes {
            page = page.graphic(*bounds, kind.clone(), [0; 3]);
            if let (GraphicKind::Stroke(..), Some(shaft)) = (kind, page.0.graphics.last_mut()) {
                shaft.segments = 1;
            }
        }
        let (grid, _) = page.sheet().figures.remove(0).grid.unwrap();
        let marks: Vec<_> = grid.overlay.marks.iter().map(|own| (own.from, own.to)).collect();
        (marks, grid.overlay.has_more)
    };
    let head = (Rect::new(61.0, 230.0, 67.0, 238.0), GraphicKind::Area);
    let (tail, neck) = (Point::new(64.0, 224.0), Point::new(64.0, 230.0));
    for shaft in [GraphicKind::Stroke(tail, neck), GraphicKind::Stroke(neck, tail)] {
        let shapes = [(Rect::from_points(tail, neck), shaft), head.clone()];
        assert_eq!(overlay(&shapes), (vec![([0, 0], [0, 1])], false));
    }
    let ring = (Rect::new(70.0, 228.0, 92.0, 252.0), GraphicKind::Curved);
    assert_eq!(overlay(&[ring]), (vec![], true));
}

#[test]
fn level_boards_at_the_foot_of_two_columns_are_no_row_of_exercises() {
    let page = TestPage::new()
        .board(50.0, 300.0, 120.0)
        .board(230.0, 300.0, 120.0)
        .text(40.0, 100.0, &prose('L', 0..16))
        .text(40.0, 424.0, "*L16 and so the text goes on a")
        .text(200.0, 100.0, &prose('R', 0..16));
    let read = marks_in(&read([page]));
    assert!(read.contains("L15 [1] L16 R00"), "{read}");
}

#[test]
fn a_small_picture_between_two_words_leaves_a_symbol() {
    let page = TestPage::new().text(40.0, 200.0, "The    is strong").board(59.0, 200.0, 12.0);
    assert_eq!(read([page]).replace(crate::document::is_symbol, "?"), "The ? is strong");
}

#[test]
fn the_dots_of_a_list_of_contents_are_left_out() {
    let page =
        TestPage::new().text(40.0, 200.0, "Pins..................12|Long skewers..........14");
    assert_eq!(read([page]), "Pins; 12; Long skewers; 14;");
}

#[test]
fn a_footer_that_counts_the_pages_is_left_out() {
    let page = |number: usize| {
        let footer = format!("The club {number} / 3");
        TestPage::new()
            .text(40.0, 200.0, &prose('P', number..number + 1))
            .text(40.0, 570.0, &footer)
    };
    assert_eq!(marks_in(&read((1..=3).map(page))), "P01 P02 P03");
}

#[test]
fn a_footer_is_left_out_even_where_the_text_comes_down_to_it() {
    let page = |number: usize| {
        let top = if number == 3 { 488.0 } else { 100.0 };
        let footer = format!("Club lessons      {number}");
        TestPage::new().text(40.0, top, &prose('a', 0..6)).text(40.0, 560.0, &footer)
    };
    let text = read((1..=5).map(page));
    assert!(!text.contains("Club") && text.matches("a05").count() == 5, "{text}");
}

#[test]
fn a_sign_on_a_square_is_a_mark_and_no_text() {
    let mut sheet = TestPage::new().grid(40.0, 200.0).text(94.0, 250.0, "*1").sheet();
    assert!(sheet.words.is_empty());
    assert!(sheet.figures.remove(0).grid.unwrap().0.overlay.has_more);
}

#[test]
fn ragged_text_ends_at_its_longest_line() {
    let lines = "The club met on a wet evening late in autumn|\
        and the juniors played on until it was dark|\
        when the last of them went home to supper|A draw.";
    assert_eq!(paragraphs(TestPage::of_width(300.0).text(40.0, 200.0, lines)).len(), 2);
}

#[test]
fn a_title_that_trails_off_comes_before_its_board() {
    let page = TestPage::new()
        .text(200.0, 200.0, "*And then...|Ann and Bob||1.e4 e5")
        .board(40.0, 200.0, 120.0);
    assert_eq!(read([page]), "And then... Ann and Bob [1] 1.e4 e5");
}

#[test]
fn a_gap_ends_a_paragraph_even_where_the_text_below_is_narrower() {
    let wide = "The wide text runs from the one margin right on to the other one";
    let page = TestPage::new().text(40.0, 200.0, &[wide; 3].join("|"));
    assert_eq!(paragraphs(page.text(40.0, 260.0, &prose('P', 0..3))).len(), 2);
}

#[test]
fn a_bold_title_at_the_head_of_a_column_is_not_the_end_of_a_sentence() {
    let page = TestPage::new().text(40.0, 200.0, &prose('L', 0..8)).text(
        230.0,
        200.0,
        &format!("*Next game|{}", prose('R', 0..7)),
    );
    assert_eq!(paragraphs(page)[1], "Next game");
}
