//! Moves in running text, and plain-text books.

use crate::common::{Folder, book_of};

fn prose(text: &str) -> crate::common::Book {
    book_of("a.md", text)
}

#[test]
fn moves_take_their_numbers_from_the_source() {
    prose("```fen\nr5k1/8/8/8/8/8/1R3PPP/6K1 w - - 0 31\n```\n\n31. Rb7\n31. ... Ra1+")
        .plays("b2b7 a8a1")
        .says(&["Move 31, White.", "Move 31, Black."]);
}

#[test]
fn the_title_of_an_exercise_is_no_caption_of_the_board_above_it() {
    let text = "Exercise 1\n\nWeiss - Neri, 1990\n\n6k1/5ppp/8/8/8/8/8/R5K1 w - - 0 1\n\n\
        Exercise 2\n\nNeri - Weiss, 1991\n\n7k/6pp/8/8/8/8/8/1R4K1 w - - 0 1\n\n\
        Solutions\n\nExercise 1: 1. Ra8#\n\nExercise 2: 1. Rb8#\n";
    book_of("a.txt", text).plays("a1a8 b1b8").never_says(&["T:Exercise 2"]).reports(&[]);
}

#[test]
fn the_moves_give_their_number_to_a_board_whose_caption_gives_only_the_side() {
    prose(
        "r5k1/8/8/8/8/8/1R3PPP/6K1 w - - 0 31\n\n**31. h3 Kg7**\n\n\
         r7/6k1/8/8/8/7P/1R3PP1/6K1\n\nWhite to move",
    )
    .says(&["Move 32. White to move."]);
}

#[test]
fn a_solution_finds_its_exercise_however_far_it_is_from_the_heading_of_the_solutions() {
    let board = "6k1/5ppp/8/8/8/8/8/R5K1 w - - 0 1";
    let filler = ("Some words about nothing. ".repeat(40) + "\n\n").repeat(900);
    prose(&format!(
        "## Exercise 1\n\n{board}\n\n## Exercise 2\n\n{board}\n\n\
         ## Solutions\n\n{filler}**2.** 1. Ra8#"
    ))
    .plays("a1a8");
}

#[test]
fn a_move_follows_an_elided_article_with_no_space() {
    prose("---\nlanguage: it\n---\n\nDopo 1. Cf3 Cf6 2. g3 Cc6 3. Ag2, l’Ag2 è forte.")
        .says(&["l’alfiere"]);
}

#[test]
fn an_aside_is_a_phrase_and_leaves_the_main_line_alone() {
    prose(
        "**1. d4 d5 2. c4 e6**\n\nAfter 2... dxc4 3. e3 White regains it.\n\n**3. e3 Nf6 4. cxd5**",
    )
    .plays("d2d4 d7d5 c2c4 e7e6 d5c4 e2e3 e2e3 g8f6 c4d5")
    .says(&["After Black's move 2, pawn from d5 takes pawn on c4; \
        move 3, pawn from e2 to e3, White regains it."]);
}

#[test]
fn a_move_with_two_meanings_is_not_guessed_until_a_later_one_decides() {
    let start = "**1. d4 d5 2. Nf3 Nf6 3. Nd2 e6**";
    prose(start).plays("d2d4 d7d5 g1f3 g8f6 e7e6").says(&["Knight to d2."]);
    prose(&format!("{start}\n\nText.\n\n**4. Ne5**")).plays("d2d4 d7d5 g1f3 g8f6 b1d2 e7e6 f3e5");
}

#[test]
fn a_plan_of_two_white_moves_is_not_a_line() {
    prose("**1. e4 e5**\n\nIf 2. Nc3 Nf6, play on. One plan is 2. Nf3 and 3. Ne2.")
        .plays("e2e4 e7e5 b1c3 g8f6 g1f3");
}

#[test]
fn a_new_game_is_not_read_from_an_old_diagram_that_it_happens_to_fit() {
    prose("4k3/8/3p4/8/8/4P3/8/4K3 w - - 0 1\n\n# A game\n\n1. e4 d5\n2. Nc3 Nf6")
        .plays("e2e4 d7d5 b1c3 g8f6")
        .says(&["square e2 moves to square e4"]);
}

#[test]
fn moves_under_a_picture_with_no_position_have_no_board() {
    prose("![](https://example.org/ending.png)\n\n1. e4 e5").plays("").says(&["Pawn to e4."]);
}

#[test]
fn a_slip_is_reported_once() {
    prose("1. e4 e5\n2. Ke3 Nc6\n3. Nf3").reports(&["2:4 unresolved-move"]).plays("e2e4 e7e5");
}

#[test]
fn places_and_other_text_stay_as_they_are() {
    let text = "Be sure the knight on f3 guards e5 and the a1-h8 diagonal; \
        B12 is a vitamin, and they lead 1-0.";
    prose(text).says(&[text]);
}

#[test]
fn a_question_mark_may_belong_to_the_sentence() {
    prose("What about Nf3? It is fine. But 5. Qh5? loses.")
        .says(&["What about knight f3? It", "queen to h5, poor move, loses."]);
}

#[test]
fn a_non_breaking_space_may_follow_a_move() {
    prose("Then 5.\u{a0}Nf3\u{a0}± follows.")
        .says(&["knight to f3, White has a moderate advantage, follows."]);
}

#[test]
fn a_square_after_a_move_may_be_a_place() {
    prose("With 1. c4 d5 comes under control.")
        .plays("c2c4")
        .says(&["d5 comes under control"])
        .never_says(&["to d5"]);
}

#[test]
fn a_move_that_fits_two_diagrams_side_by_side_is_not_played() {
    let diagrams = "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1\n\nAnd:\n\n6k1/5ppp/8/8/8/8/R7/4K3 w - - 0 1";
    prose(&format!("{diagrams}\n\nIn the first, 1. Ra8# wins.")).plays("");
}

#[test]
fn a_repeated_number_offers_another_move_for_the_same_side() {
    prose("The main moves are 1. e4 1. d4 and others.").plays("e2e4 d2d4");
}

#[test]
fn a_manoeuvre_lists_its_squares() {
    prose("White plans Nb1-d2-f1, against ...b5-b4.")
        .says(&["knight from b1 to d2, then to f1, against Black's pawn from b5 to b4."]);
}

#[test]
fn a_supposed_side_to_move_is_not_given() {
    assert_eq!(
        prose("4k3/8/8/8/8/8/3R4/4K3\n\nIf it were White to move, he would win.").fens(),
        ["4k3/8/8/8/8/8/3R4/4K3"]
    );
}

#[test]
fn a_list_inside_a_list_keeps_its_number() {
    prose("- 12. Nf3 Nc6").plays("").says(&["Move 12, White."]);
}

#[test]
fn a_solution_at_the_back_is_played_only_on_the_one_diagram_that_it_fits() {
    let puzzles = "# One\n\n4k3/8/8/8/8/8/8/R3K3 w - - 0 1\n\n# Two\n\n\
        4k3/8/8/8/8/8/7R/4K3 w - - 0 1\n\n# Solutions\n\n";
    prose(&format!("{puzzles}**1. Ra2**")).plays("");
    prose(&format!("{puzzles}**1. Ra7 Kd8**")).plays("");
    prose(&format!("{puzzles}**1. Ra7 Kd8 2. Ke2 Kc8**")).plays("a1a7 e8d8 e1e2 d8c8");
}

#[test]
fn a_picture_under_a_new_heading_ends_the_last_game() {
    prose("**1. e4 e5 2. Nf3 Nc6**\n\n# Next\n\n![](https://example.org/x.png)\n\n**3. Bc4 Bc5**")
        .plays("e2e4 e7e5 g1f3 b8c6");
}

#[test]
fn a_line_goes_on_after_a_bracket() {
    prose("So 1. e4 e5 2. Nf3 (2. f4 exf4) d6 3. d4 follows.")
        .plays("e2e4 e7e5 g1f3 f2f4 e5f4 d7d6 d2d4");
}

#[test]
fn headings_may_carry_the_main_line() {
    prose("# 1. e4 c5 2. Nf3\n\n## 2... d6\n\n**3. d4**\n\n## 2... Nc6")
        .plays("e2e4 c7c5 g1f3 d7d6 d2d4 b8c6");
}

#[test]
fn moves_that_fit_an_old_diagram_only_in_part_are_not_played_on_it() {
    prose(
        "4k3/8/8/8/8/8/8/R3K3 w - - 0 1\n\n# Another ending, given in words\n\n\
         **1. Ra7 Kd8 2. Nf7+**",
    )
    .plays("");
}

#[test]
fn a_literal_passage_teaches_notation() {
    prose(
        "<!-- rotnbook:literal -->\n\nWrite Nf3 or `O-O`.\n\n<!-- /rotnbook:literal -->\n\n\
         Then Nf3.",
    )
    .says(&["Write Nf3 or O-O. Then knight f3."]);
}

#[test]
fn a_diagram_that_nearly_fits_the_moves_is_proofread() {
    let book = prose(
        "1. e4 e5\n2. Nf3 Nc6\n\nr1bqkbnr/pppp1ppp/2n5/4p3/4P3/5N2/PPPP1PP1/RNBQKB1R w KQkq - 2 3",
    );
    assert!(book.reports(&["4:1 position-mismatch"]).run.stderr.contains("on h2"));
}

#[test]
fn the_moves_complete_a_placement_and_fill_a_mark() {
    let after = "rnbqkbnr/pppp1ppp/8/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R";
    for diagram in [after, "[#]"] {
        assert_eq!(
            prose(&format!("1. e4 e5\n2. Nf3\n\n{diagram}")).fens(),
            [format!("{after} b KQkq - 1 2")]
        );
    }
}

#[test]
fn descriptive_notation_with_no_board_is_said_in_words() {
    prose("Then Kt-KB3 and QBPxP follow.")
        .says(&["knight to king's bishop three and queen's bishop pawn takes pawn follow."]);
}

#[test]
fn a_plain_text_book_has_chapters_boards_and_notes() {
    let row = |rank, cells: &str| format!("   {rank} |{cells}|\n");
    let empty = ["    "; 8].join("|");
    let board: String = [
        row(8, &empty.replacen("    ", " #K ", 1)),
        row(7, &empty),
        row(6, &empty.replacen("    |    |    ", "    | ^K | ^R ", 1)),
    ]
    .into_iter()
    .chain((1..=5).rev().map(|rank| row(rank, &empty)))
    .collect();
    let text = format!(
        "Title: Small Endings\n\nAuthor: A. Writer\n\nCHAPTER I\n\nTHE ROOK\n\n\
         The rook gives mate on the _edge_ of the board, and so the king\n\
         must be driven there. [Footnote: It takes time.]\n\n\
         {board}\n     Diag. 1\n\n        1. R-B8 mate\n\n[Illustration]\n"
    );
    book_of("a.txt", text)
        .says(&[
            "Small Endings By A. Writer",
            "CHAPTER I: THE ROOK",
            "on the edge of the board, and so the king must",
            "Diagram 1 White to move.",
            "It takes time.",
        ])
        .plays("c6c8")
        .reports(&["25:1 picture-without-position"]);
}

#[test]
fn a_remark_between_columns_leaves_black_his_move() {
    prose(
        "| White | Black |\n|-|-|\n| 1. P. to Q's 4th. (good) | 1. P. to Q's 4th. |\n\
         | 2. P. to Q. B's 4th. | 2. P. takes P. |",
    )
    .plays("d2d4 d7d5 c2c4 d5c4");
}

#[test]
fn a_move_that_cannot_be_read_is_settled_by_those_after_it() {
    prose("| 1. e4 | e5 |\n|-|-|\n| 2. Nf3 | Nz9 |\n| 3. Bb5 | a6 |\n| 4. Ba4 | Nd4 |")
        .plays("e2e4 e7e5 g1f3 f1b5 a7a6 b5a4 c6d4");
}

#[test]
fn a_sign_that_the_board_denies_counts_against_a_move() {
    prose("**1. d4 d5 2. Bxf4**").plays("d2d4 d7d5").reports(&["1:15 unresolved-move"]);
}

#[test]
fn a_solution_is_played_on_the_problem_that_it_names_in_any_file() {
    let problems = "## Problem 1\n\n7k/8/6K1/8/8/8/8/1R6 w - - 0 1\n\n## Problem 2\n\n\
        7k/8/6K1/8/1R6/8/8/8 w - - 0 1";
    let folder =
        Folder::new().with("1.md", "# Answers\n\nProblem 2: 1. Rb8#\n\nProblem 1: 1. Rb8#");
    folder.with("2.md", problems).build(&[]).plays("b4b8 b1b8");
}

#[test]
fn a_game_goes_on_in_the_next_file() {
    let folder = Folder::new()
        .with("1.md", "# One\n\n**1. d4 Nf6 2. c4**")
        .with("2.md", "**2...e6 3. Nc3**");
    folder.build(&[]).plays("d2d4 g8f6 c2c4 e7e6 b1c3");
}

#[test]
fn a_game_that_is_quoted_in_a_note_does_not_end_the_one_around_it() {
    prose("1. c4 e5\n\nCompare this game:\n\n1. f3 e5 2. g4 Qh4# 0-1\n\n2. Nc3 Nf6")
        .plays("c2c4 e7e5 f2f3 e7e5 g2g4 d8h4 b1c3 g8f6");
}

#[test]
fn a_threat_is_played_after_a_pass() {
    prose("**1. e4 e5 2. Qh5 Nc6 3. Bc4**\n\nThe threat is 4. Qxf7#.")
        .plays("e2e4 e7e5 d1h5 b8c6 f1c4 h5f7");
}

#[test]
fn a_pin_gives_a_run_its_position() {
    prose("Then <!-- rotnbook:from 4k3/8/8/8/8/8/8/R3K3 w - - 0 40 --> 40. Ra7 wins.")
        .plays("a1a7");
    prose("Then <!-- rotnbook:from nowhere --> 40. Ra7 wins.")
        .plays("")
        .reports(&["1:6 malformed-position"]);
}

#[test]
fn a_list_of_men_is_a_diagram_in_any_of_our_languages() {
    let position = ["7k/7p/8/8/8/8/6P1/1R4K1"];
    assert_eq!(prose("White: Kg1, Rb1, pawn g2. Black: Kh8, pawn h7.").fens(), position);
    let italian = "---\nlanguage: it\n---\n\nBianco: Rg1, Tb1, pedone g2. Nero: Rh8, pedone h7.";
    assert_eq!(prose(italian).fens(), position);
}

#[test]
fn names_of_files_and_commands_are_no_moves() {
    let text = "See e4-e5-Bc4.png, the order e4-e5-Nf3, and the answer bestmove d7d5.";
    prose(text).says(&[text]);
}

#[test]
fn a_phrase_does_not_repeat_its_sentence() {
    prose("Black plays ...a6 at once. The Nf3 is pinned. Stop any ...Bg4 ideas.").says(&[
        "Black plays pawn to a6 at once. The knight on f3 is pinned. Stop any bishop to g4 ideas.",
    ]);
}

#[test]
fn the_reader_is_told_where_the_board_loses_a_game_and_picks_it_up() {
    let game = "**1. e4 e5 2. Bg8 Ra3 3. Qe8 Kh4**\n\n4k3/8/8/8/8/8/8/R3K3 w - - 0 4\n\n**4. Ra7**";
    prose(game).plays("e2e4 e7e5 a1a7").says(&["without a board", "move 4"]);
}

#[test]
fn explain_gives_each_run_its_place_and_its_reason() {
    let folder = Folder::new().with("a.md", "**1. e4 e5**\n\nNot 1...Kd5, nor Nf3.");
    let lines = folder.run(&["check", "--explain"]).stdout;
    assert!(
        lines.contains(
            "a.md:1:6: \"e4 e5\": main line, from the start of its game or diagram; 2 of 2"
        ),
        "{lines}"
    );
    assert!(lines.contains("\"Nf3\": it has no number"), "{lines}");
}

#[test]
fn a_line_after_a_move_that_the_words_suggest_is_not_played_on_the_game() {
    let (game, played) = ("**1. d4 d5 2. c4 e6**\n\n", "d2d4 d7d5 c2c4 e7e6");
    // The last moves sound the same after 2... Nf6 and after 2... e6, but they join neither line.
    let folder = Folder::new().with("a.md", format!("{game}Nf6 was playable. Then 3. Nc3 c6."));
    folder.run(&["build", "a.md", "--format", "pgn", "-o", "out"]);
    assert_eq!(
        crate::common::movetexts(&folder.read("out/a.pgn")),
        ["1. d4 d5 2. c4 e6 (2... Nf6)"]
    );
    // With the pawn still on e7, nothing could take back on d5 but the queen.
    prose(&format!("{game}The threat was: 3. cxd5 exd5.")).plays(played);
    prose(&format!("{game}Before that, 3. cxd5 was threatened.")).plays(&format!("{played} c4d5"));
    prose(&format!("{game}If the other pawn advances, there follows 3. dxe5 d4."))
        .plays(&format!("{played} d4e5 d5d4"));
    prose("**1. e4 e5 2. Bc4 Bc5 3. Qe2**\n\nBlack's threat was: Bxf7+.")
        .plays("e2e4 e7e5 f1c4 f8c5 d1e2");
}

#[test]
fn moves_go_on_from_a_diagram_that_interrupts_their_paragraph() {
    prose("From 4k3/8/8/8/8/8/8/R3K3 White wins after 1. Ra7.\n\n1... Kd8 2. Ke2")
        .plays("a1a7 e8d8 e1e2");
}

#[test]
fn a_move_with_no_board_keeps_its_en_passant() {
    prose("He may take with exd6 e.p. next.").says(&["takes on d6 en passant"]);
}

#[test]
fn a_threat_does_not_say_who_is_to_move() {
    let text = "# A\n\n```fen\n3r2k1/5ppp/8/8/8/8/5PPP/2R3K1\n```\n\nBlack threatens 1...Rd2.\n";
    book_of("a.md", text).never_says(&["Black to move"]);
}

#[test]
fn lines_above_a_series_of_diagrams_give_each_its_side() {
    let puzzle = |side: &str| format!("{side} to move\n\n```fen\n4k3/8/8/8/8/8/8/R3K3\n```\n\n");
    let book =
        book_of("a.md", "# A\n\n".to_owned() + &["White", "Black", "White"].map(puzzle).concat());
    let sides: Vec<bool> =
        book.rotn.iter().map(|block| block.starts_with("T:Black to move")).collect();
    assert_eq!(sides, [false, true, false]);
}

#[test]
fn a_misprint_where_a_move_is_due_is_reported_and_a_struck_move_is_not_played() {
    book_of("a.md", "# A\n\n**1.e4 e5 2.nf3**\n").reports(&["3:13 unresolved-move"]);
    book_of("a.md", "# A\n\n**1.e4 e5 2.Nf3 ~~Nf6~~ Nc6**\n").plays("e2e4 e7e5 g1f3 b8c6");
}

#[test]
fn a_number_after_a_colon_says_no_more_than_it_must() {
    let book = book_of(
        "a.md",
        "# A\n\nIf White replies: 17. Rd1 he is safe.\n\nSo he is after 8. O--O.\n",
    );
    book.says(&["White replies: move 17, rook", "king side castling"]);
}

#[test]
fn the_title_of_another_game_ends_one_that_has_no_result() {
    let (first, rest) = ("**1. e4 e5 2. Nf3 Nc6**", "**3. d4 d6 4. h3 h6**");
    let played = "e2e4 e7e5 g1f3 b8c6";
    for title in [
        "## Game 2",
        "## Tal vs. Keres",
        "**Tal – Keres, Riga 1959**",
        "### Tal,M (2700) - Keres,P",
        "## Tal-Keres, 1959",
    ] {
        prose(&format!("{first}\n\n{title}\n\n{rest}")).plays(played);
    }
    for title in
        ["## Caro-Kann", "## Bishop vs Knight", "## Game 1, continued", "Tal – Keres went on so."]
    {
        prose(&format!("{first}\n\n{title}\n\n{rest}"))
            .plays(&format!("{played} d2d4 d7d6 h2h3 h7h6"));
    }
}

#[test]
fn a_motto_above_the_players_is_the_heading_and_the_line_under_them_the_event() {
    let text = "# Traps\n\n**A lost queen**\n\nKing,D - Reed,C [C41]\n\n\
        Bath vs. Wells, 1995\n\n1. e4 e5 2. Nf3 d6\n\n**Black resigns**\n\n\
        Tal - Keres [B01]\n\n1. e4 d5 2. exd5 Qxd5\n";
    let folder = Folder::new().with("a.md", text);
    let book = folder.build(&["--format", "epub,pgn", "--title", "a"]);
    assert!(book.nav.contains("A lost queen") && book.nav.contains("Tal - Keres"), "{}", book.nav);
    assert!(!book.nav.contains("Wells") && !book.nav.contains("resigns"), "{}", book.nav);
    let pgn = folder.read("out/a.pgn");
    for tag in ["[Event \"Bath vs. Wells, 1995\"]", "[White \"King,D\"]", "[Black \"Keres\"]"] {
        assert!(pgn.contains(tag), "{tag} is not in {pgn}");
    }
}

#[test]
fn a_list_that_numbers_every_item_1_is_counted_only_if_it_is_one_game() {
    prose("1. e4 e5\n1. Nf3 Nc6\n1. Bb5")
        .plays("e2e4 e7e5 g1f3 b8c6 f1b5")
        .says(&["Move 3, White."]);
    prose("1. e4 e5\n1. e4 c5\n1. d4 d5")
        .plays("e2e4 e7e5 e2e4 c7c5 d2d4 d7d5")
        .never_says(&["Move 2"]);
    prose("1. e4 is the king's pawn.\n1. Nf3 is flexible.").never_says(&["ove 2"]);
    // Both a game and a choice of openings.
    prose("1. e4 e6\n1. d4 d5").plays("");
}

#[test]
fn the_solution_of_a_helpmate_gives_no_move_to_the_wrong_side() {
    // Either side could play Rb2, and it is Black who does.
    let diagram = "```fen\nkr6/8/8/8/8/8/7R/7K\n```";
    for text in [
        format!("## Helpmate in 2\n\n{diagram}\n\n**1. Rb2 Rh7**"),
        format!("{diagram}\n\nh#2\n\n### Solution\n\n**1. Rb2 Rh7**"),
        format!(
            "## Helpmates\n\n### Problem 1\n\n{diagram}\n\n### Problem 2\n\n{diagram}\n\n\
             **1. Rb2 Rh7**"
        ),
    ] {
        prose(&text).plays("").says(&["Move 1. Rook to b2."]).never_says(&["Move 1, White"]);
    }
    prose(&format!("h#2\n\n{diagram}\n\nWhite mates in 9.\n\n{diagram}\n\n**1. Ra2+**"))
        .plays("h2a2");
    prose(&format!("It looks like a helpmate.\n\n{diagram}\n\n**1. Ra2+**")).plays("h2a2");
}

#[test]
fn a_line_that_contradicts_the_side_to_move_is_reported() {
    let diagram = "```fen\n6k1/8/8/8/8/8/1R6/6K1 w - - 0 1\n```";
    prose(&format!("{diagram}\n\nBlack to move.")).reports(&["2:1 position-mismatch"]);
    prose(&format!("{diagram}\n\nWhite to move.")).reports(&[]);
    prose(&format!("{diagram}\n\nWith Black to move, it is the same.")).reports(&[]);
}

#[test]
fn a_new_chapter_may_go_on_with_a_game_but_not_go_back_in_it() {
    let (game, played) =
        ("# One\n\n**1. d4 d5 2. c4 e6 3. Nc3 Nf6**", "d2d4 d7d5 c2c4 e7e6 b1c3 g8f6");
    prose(&format!("{game}\n\n# Two\n\n**3. Nf3 Nc6 4. g3 g6**")).plays(played);
    prose(&format!("{game}\n\n# Two\n\n**4. Bg5 Be7**")).plays(&format!("{played} c1g5 f8e7"));
    prose(&format!("{game} 1-0\n\n# Two\n\n**4. Bg5 Be7**")).plays(played);
}

#[test]
fn a_game_goes_on_after_a_section_that_recalls_one_of_its_moves() {
    prose(
        "# A\n\n**1. e4 e5 2. Nf3 Nc6 3. Bb5 a6**\n\n## Review\n\n**2. Nf3** was natural.\n\n\
         **4. Ba4 Nf6**",
    )
    .plays("e2e4 e7e5 g1f3 b8c6 f1b5 a7a6 b5a4 g8f6");
}

#[test]
fn a_move_that_is_the_subject_of_an_ending_is_a_phrase() {
    prose("**4. Bb5+** wins.").says(&["check, wins."]);
}

#[test]
fn a_diagram_one_move_off_is_reported_if_the_game_goes_on_without_that_move() {
    let men = "r1bqkbnr/1ppp1ppp/p1n5/4p3/2B1P3/5N2/PPPP1PPP/RNBQK2R";
    let around = |fen: &str, after: &str| {
        prose(&format!("**1. e4 e5 2. Nf3 Nc6 3. Bb5 a6**\n\nFEN: {fen}\n\n{after}"))
    };
    around(men, "**4. Ba4**").reports(&["3:1 position-mismatch"]);
    around(men, "**4. Bc4**").reports(&[]);
    around(men, "That is after 4. Bc4.\n\n**4. Ba4**").reports(&[]);
    let black_to_move = "r1bqkbnr/1ppp1ppp/p1n5/1B2p3/4P3/5N2/PPPP1PPP/RNBQK2R b KQkq - 0 1";
    around(black_to_move, "**4. Ba4**").reports(&["3:1 position-mismatch"]);
}

/// Enough runs of moves that a book is being followed before its next file has been outlined.
fn many_games(score: &str, count: usize) -> String {
    format!("## Opening\n\n{score}\n\n").repeat(count)
}

#[test]
fn the_moves_of_a_long_book_may_need_a_later_file() {
    let first = format!(
        "# One\n\nIn Diagram 1, 1. Ra7 wins.\n\n{}## Last\n\n**1. e4 e5**\n",
        many_games("**1. d4 d5**", 300)
    );
    let second = "# Two\n\n**2. Nf3 Nc6**\n\n## Diagram 1\n\n4k3/8/8/8/8/8/8/R3K3 w - - 0 1\n";
    let folder = Folder::new().with("a.md", first).with("b.md", second);
    let played = format!("a1a7 {}e2e4 e7e5 g1f3 b8c6", "d2d4 d7d5 ".repeat(300));
    folder.build(&["--format", "epub"]).plays(&played);
}

#[test]
fn a_habit_that_only_later_files_show_holds_for_the_first_too() {
    let folder = Folder::new()
        .with("a.md", many_games("**1.c4 c5**", 1) + &many_games("1.e4 e5", 300))
        .with("b.md", many_games("**1.d4 d5**", 1000));
    let explained = folder.run(&["check", "--explain"]).stdout;
    // The book prints its games in bold, so plain moves are notes.
    assert_eq!(explained.matches("\"e4 e5\": side line").count(), 300);
    assert_eq!(explained.matches("\"d4 d5\": main line").count(), 1000);
}
