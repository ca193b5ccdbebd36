//! PGN and lists of positions, as a listener meets them.

use crate::common::{Folder, ROOK_ENDING, book_of};

#[test]
fn a_game_is_told_in_the_order_written() {
    let pgn = "[White \"Ada\"]\n[Black \"Bo\"]\n[Date \"1999.03.??\"]\n[Site \"?\"]\n\n\
        1. f3?! {Weak.} e5 (1... d5 $142) 2. g4 $4 Qh4# 0-1";
    book_of("a.pgn", pgn).reports(&[]).never_says(&["?"]).says(&[
        "Ada against Bo Date: March 1999.",
        "Move 1, White. The white pawn at square f2 moves to square f3, dubious move. Weak. \
         Move 1, Black.",
        "Variation, instead of Black's move 1, pawn from e7 to e5. Skip this variation Better is: \
         Move 1, Black.",
        "End of variation. The game resumes after Black's move 1",
        "Move 2, White.",
        ", blunder. The black queen at square d8 moves to square h4 giving checkmate. Black wins.",
        "Diagram: Final position",
        "White is checkmated.",
    ]);
}

#[test]
fn after_an_illegal_move_the_line_has_no_board_and_one_message() {
    book_of("a.pgn", "1. e4 e5 2. Ke3 (2. Ke2) Nc6 3. Qxh8 *\n\n[Event \"Next\"]\n1. d4 *")
        .reports(&["1:13 illegal-move"])
        .plays("e2e4 e7e5 e1e2 d2d4")
        .says(&["King to e3. This move is illegal.", "Knight to c6.", "Queen takes on h8."]);
}

#[test]
fn a_token_that_names_no_move_is_kept() {
    book_of("a.pgn", "1. e4 Jz9 2. d4 *")
        .reports(&["1:7 illegal-move"])
        .says(&["Void move. “Jz9”.", "Pawn to d4."]);
}

#[test]
fn chess960_needs_no_variant_tag() {
    book_of("a.pgn", "[FEN \"1r2k3/8/8/8/8/8/8/1RK4R w HBb - 0 1\"]\n\n1. O-O-O *")
        .plays("c1b1")
        .says(&["Chess960", "White castles queen side."]);
}

#[test]
fn other_variants_are_spoken_without_a_board() {
    book_of("a.pgn", "[Variant \"Atomic\"]\n\n1. Nf3 f6 *")
        .reports(&["1:1 unsupported-variant"])
        .plays("")
        .says(&["Knight to f3."]);
}

#[test]
fn piece_letters_come_from_the_file_then_the_book_then_the_language() {
    let slip = "1. e4 e5 2. Re2 *";
    book_of("a.pgn", slip).reports(&["1:13 illegal-move"]);
    Folder::new().with("a.pgn", slip).build(&["--lang", "it"]).plays("e2e4 e7e5 e1e2");
    Folder::new()
        .with("a.pgn", slip)
        .with("b.pgn", "1. Cf3 *")
        .build(&[])
        .plays("e2e4 e7e5 e1e2 g1f3");
    book_of("a.pgn", "1. Nf3 Nf6 2. Nc3 Nc6 *\n\n1. Sf3 Sf6 *").reports(&[]);
}

#[test]
fn arrows_join_the_diagram_of_their_move() {
    let book = book_of(
        "a.pgn",
        "1. e4 {[%cal Gd2d4][%csl Re5] Look. [#] Then go on. [%clk 0:01:00]} e5 {[%cal Bg1f3]} *",
    );
    book.says(&[
        "Look. Diagram",
        "A green arrow points from d2 to d4. Marked in red: e5.",
        "Then go on.",
        "A blue arrow",
    ])
    .never_says(&["%"]);
    assert_eq!(book.rotn.len(), 1);
}

#[test]
fn diagrams_go_where_the_setting_says() {
    let folder =
        Folder::new().with("a.pgn", "1. e4 {A.} e5 2. Nf3 {B.} Nc6 3. Bb5 {C.} a6 4. Ba4 Nf6 *");
    for (setting, count) in [("auto", 1), ("marked", 0), ("comments", 3), ("every=2", 2)] {
        assert_eq!(folder.build(&["--diagrams", setting]).rotn.len(), count, "{setting}");
    }
}

#[test]
fn signs_in_comments_become_words_only_when_they_stand_alone() {
    book_of("a.pgn", "1. e4 {/\\ Nf3, ><d5 +/= but </li><li> stays} *").says(&[
        "With the idea knight from g1 to f3, weak point d5",
        "slight advantage",
        "</li><li> stays",
    ]);
}

#[test]
fn a_numbered_move_in_a_comment_is_played_from_its_place() {
    book_of("a.pgn", "1. e4 e5 2. Nf3 {Or 2. Bc4 Nf6, with Qh5 to come.} *")
        .plays("e2e4 e7e5 g1f3 f1c4 g8f6")
        .says(&["with queen h5 to come"]);
}

#[test]
fn games_with_no_tags_part_where_the_numbers_start_again() {
    for between in ["", "1-0 (time)\n\nGame two"] {
        book_of("a.pgn", format!("1. e4 e5 2. Nf3 Nc6 {between}\n\n1. e4 d5"))
            .reports(&[])
            .plays("e2e4 e7e5 g1f3 b8c6 e2e4 d7d5");
    }
    book_of("a.pgn", "1. e4 e5 3. d4").reports(&["1:10 unresolved-move"]);
}

#[test]
fn an_arrow_between_evaluations_is_no_attack() {
    book_of("a.pgn", "1. e4 {(0.32 → -1.5) Inaccuracy.} *").says(&["(0.32 → -1.5) Inaccuracy."]);
}

#[test]
fn a_result_must_agree_with_the_mate() {
    book_of("a.pgn", "1. f3 e5 2. g4 Qh4# 1-0").reports(&["1:21 result-mismatch"]);
}

#[test]
fn a_value_may_go_on_in_a_tag_of_the_same_name() {
    let pgn =
        format!("[FEN \"{ROOK_ENDING}\"]\n[Preamble \"One.\"]\n[Preamble \"Two.\"]\n\n1. Ra8+ *");
    book_of("a.pgn", pgn).reports(&[]).says(&["One. Two."]).plays("a1a8");
}

#[test]
fn a_puzzle_keeps_its_solution_under_a_heading() {
    let book =
        book_of("a.epd", "# A suite\n6k1/5ppp/8/8/8/8/8/R3K3 w - - bm Ra8#; id \"Back rank\";");
    book.says(&[
        "A suite",
        "Puzzle 1: Back rank",
        "Go to the solution Solution",
        "giving checkmate.",
        "Back to the puzzle",
    ]);
    assert!(
        book.markup.contains("href=\"#solution.3\"")
            && book.markup.contains("<h2 id=\"solution.3\">")
    );
}

#[test]
fn a_lichess_puzzle_starts_after_the_opponents_move() {
    let book =
        book_of("a.csv", "PuzzleId,FEN,Moves\nabc,r5k1/8/8/8/8/8/R4PPP/6K1 w - - 0 30,a2b2 a8a1");
    book.plays("a8a1").says(&["Black to move.", "seen from Black's side"]);
}
