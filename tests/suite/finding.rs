//! Exercises, variations in prose, the contents of printed books, and what is not read out.

use crate::common::{Book, Folder, ROOK_ENDING, book_of};

const BACK_RANK: &str = "6k1/5ppp/8/8/8/8/8/1R4K1 w - - 0 1";
const BRACKETS: &str = "**1. e4 e5**\n\n\\[1... c5 2. Nf3 (2. c3 d5) 2... d6\\]\n\n**2. Nf3**\n";

fn exercises() -> Folder {
    let posed = format!(
        "# Tests\n\n## Exercise 1\n\n{ROOK_ENDING}\n\nGive check.\n\n## Exercise 2\n\n\
         {BACK_RANK}\n\nFind the mate.\n"
    );
    Folder::new().with("a.md", posed)
}

fn with_flags(name: &str, text: &str, flags: &[&str]) -> Book {
    Folder::new().with(name, text).build(flags)
}

/// The text of each solution, without its link.
fn solutions(book: &Book) -> Vec<String> {
    let tags = regex::Regex::new("<[^>]*>").unwrap();
    let inner = book.markup.split("<div class=\"solution\">").skip(1);
    let text = |markup: &str| {
        tags.replace_all(markup.split("Back to the puzzle").next().unwrap(), "").trim().to_owned()
    };
    inner.map(text).collect()
}

fn headings(book: &Book) -> Vec<String> {
    let heading = regex::Regex::new(r"(?s)<h\d id[^>]*>(.*?)</h\d>").unwrap();
    let tags = regex::Regex::new("<[^>]*>").unwrap();
    heading
        .captures_iter(&book.markup)
        .map(|found| tags.replace_all(&found[1], "").into_owned())
        .collect()
}

#[test]
fn exercises_and_solutions_in_other_files_link_to_each_other() {
    for answers in [
        "Exercise 1: 1. Ra8+ Kd7\n\nExercise 2: 1. Rb8#",
        "## Solution 1\n\n1. Ra8+ Kd7\n\n## Solution to Exercise 2\n\n1. Rb8#",
        "1. Ra8+\n2. Rb8#",
    ] {
        let book = exercises().with("b.md", format!("# Solutions\n\n{answers}\n")).build(&[]);
        book.says(&["Give check. Go to the solution", "Find the mate. Go to the solution"]).has(&[
            "href=\"b.xhtml#answer.2\"",
            "id=\"answer.2\"",
            "href=\"a.xhtml#named.board-2\">Back to the puzzle",
        ]);
        let found = solutions(&book);
        assert!(
            matches!(&found[..], [one, two]
                if one.contains("a8") && !one.contains("b8") && two.contains("b8")),
            "{found:?}"
        );
    }
}

#[test]
fn a_solution_under_its_diagram_ends_at_the_next_and_may_go_to_the_back() {
    let text = format!(
        "# A\n\n{ROOK_ENDING}\n\nSolution: 1. Ra8+\n\nIt gains time.\n\n{BACK_RANK}\n\n\
         Solution: 1. Rb8#\n\n## Later\n\nLast words."
    );
    let found = solutions(&book_of("a.md", &text));
    assert!(found.len() == 2 && found[0].ends_with("It gains time."), "{found:?}");
    with_flags("a.md", &text, &["--solutions", "end"]).says(&[
        "Rook on a1",
        "Puzzle 1",
        "Rook on b1",
        "Last words.",
        "Solution: Puzzle 1",
        "It gains time.",
        "Solution: Puzzle 2",
    ]);
}

#[test]
fn the_examples_in_the_manual_are_exercises() {
    let examples = include_str!("../../docs/exercises.md").split("```markdown\n").skip(1);
    let count = |rest: &str| solutions(&book_of("a.md", rest.split("```").next().unwrap())).len();
    assert_eq!(examples.map(count).collect::<Vec<_>>(), [2, 1, 1]);
}

#[test]
fn a_solution_that_could_be_for_another_diagram_stays_text() {
    let twice = format!(
        "## Exercise 1\n\n{ROOK_ENDING}\n\n## Exercise 1\n\n{BACK_RANK}\n\n## More\n\n\
         ## Solutions\n\nExercise 1: Check."
    );
    let lacking = format!(
        "**No. 4**\n\n{ROOK_ENDING}\n\n## Problem 4\n\nLost.\n\n## Solutions\n\nNo. 4. Check."
    );
    let remark = format!("{ROOK_ENDING}\n\n## The answer to a check\n\nStep aside.");
    for text in [twice, lacking, remark] {
        book_of("a.md", text).never_says(&["Go to the solution", "Back to the puzzle"]);
    }
}

#[test]
fn brackets_become_variations_with_labels() {
    book_of("a.md", BRACKETS)
        .says(&[
            "Variation A, instead of Black's move 1, pawn from e7 to e5. Skip this variation",
            "Variation A1, instead of White's move 2, knight from g1 to f3.",
            "End of variation A1. Variation A resumes after White's move 2",
            "End of variation A.",
        ])
        .never_says(&["[", "]", "(", ")"])
        .plays("e2e4 e7e5 c7c5 g1f3 c2c3 d7d5 d7d6 g1f3");
}

#[test]
fn a_variation_may_span_paragraphs_and_styles_but_a_remark_is_none() {
    let text = "**1. e4 e5** (as he always did)\n\n*So* \\[*1... c5 is sharp.*\n\n\
        *It may go on with 2. Nf3\\] and so on.*\n\n\
        **2. Nf3** (the bishop can now come out by 3. Bc4)";
    book_of("a.md", text).says(&[
        "(as he always did) So Variation",
        "sharp.",
        "End of variation. and so on.",
        "(the bishop can",
    ]);
    with_flags("a.md", text, &["--variations", "0"])
        .never_says(&["sharp", "may go on"])
        .says(&["So and so on."]);
}

#[test]
fn an_edition_leaves_out_brackets_by_their_depth_and_keeps_their_pages() {
    with_flags("a.md", BRACKETS, &["--variations", "1"]).plays("e2e4 e7e5 c7c5 g1f3 d7d6 g1f3");
    let paged = BRACKETS.replace("2... d6", "<!-- rotnbook:page 9 --> 2... d6");
    with_flags("a.md", &paged, &["--variations", "0"])
        .plays("e2e4 e7e5 g1f3")
        .says(&["outside brackets are kept"])
        .has(&["id=\"page-9\""]);
}

#[test]
fn a_bracket_that_has_lost_its_half_hides_nothing() {
    with_flags(
        "a.md",
        "**1. e4 e5** \\[1... c5\n\n**2. Nf3 Nc6**\n\n## B\n\nSo\\] it is.",
        &["--variations", "0"],
    )
    .plays("e2e4 e7e5 c7c5 g1f3 b8c6");
}

#[test]
fn a_title_page_is_no_chapter_and_a_title_is_one_heading() {
    let page = "<h1>Rooks</h1><p>BY</p><h2>ANN LEE</h2><h2>SMALL PRESS</h2><p>Copyright 1921.</p>\
        <h2>CHAPTER I</h2><p>Open Files</p><p>They matter.</p>\
        <h2>CHAPTER II</h2><h3>Ranks</h3><p>So do they.</p>\
        <h2>CHAPTER III</h2><h3>Left</h3><p>One.</p><h3>Right</h3><p>Two.</p>\
        <h2>How to use the</h2><h2>Seventh Rank</h2><p>Well.</p>";
    let book = book_of("a.html", page);
    let wanted = [
        "Rooks",
        "CHAPTER I: Open Files",
        "CHAPTER II: Ranks",
        "CHAPTER III",
        "Left",
        "Right",
        "How to use the Seventh Rank",
    ];
    assert_eq!(headings(&book), wanted);
    book.says(&["ANN LEE", "SMALL PRESS"]);
}

#[test]
fn the_list_of_diagrams_has_their_labels() {
    let example = |number| {
        format!(
            "**Example {number}.** It goes on for a while, and is much too long to be taken for a \
             caption.\n\n{ROOK_ENDING}\n\nMore.\n\n"
        )
    };
    let text: String = (33..41).map(example).collect();
    book_of("a.md", text).says(&[
        "List of diagrams",
        "Example 33. Diagram.",
        "Example 40. Diagram.",
    ]);
}

#[test]
fn players_are_listed_by_surname_under_letters() {
    let game = "[White \"Ann Zed\"]\n[Black \"Moss, Bob\"]\n\n1. e4 *\n\n[White \"Z. Abel\"]\n\
        [Black \"Tal M.\"]\n\n1. d4 *\n\n";
    let book = book_of("a.pgn", game.repeat(4));
    let index = &book.markup[book.markup.rfind("<h1>Index of players").unwrap()..];
    let names: Vec<&str> = index
        .split("<h2 id=\"letter.")
        .skip(1)
        .map(|rest| rest.split('<').next().unwrap())
        .collect();
    assert_eq!(names, ["a\">Z. Abel", "m\">Moss, Bob", "t\">Tal M.", "z\">Ann Zed"]);
    assert!(index.contains("#letter.m\">M</a>"));
}

#[test]
fn a_fen_is_added_on_request() {
    let folder = Folder::new().with("a.md", ROOK_ENDING);
    folder.build(&[]).never_says(&[ROOK_ENDING]);
    folder.write("rotnbook.toml", "title = \"T\"\nwith-fen = true");
    folder
        .build(&["--format", "epub,txt"])
        .has(&[&format!("<pre class=\"fen\">{ROOK_ENDING}</pre>")]);
    assert!(folder.read("out/t.txt").lines().any(|line| line == ROOK_ENDING));
}

#[test]
fn notation_keeps_a_rank_from_the_next_number() {
    with_flags("a.md", "1. e4 e5 2. Nf3 Nc6! 3. Bb5", &["--moves", "san"])
        .says(&["e5, 2. Nf3 Nc6! 3."]);
}

#[test]
fn a_verdict_is_in_the_sentence_of_its_move() {
    for name in ["a.md", "a.pgn"] {
        book_of(name, "1. e4! e5").says(&["moves to square e4, good move. The black pawn"]);
    }
}

#[test]
fn the_ornaments_of_print_are_not_read_out() {
    book_of("a.md", format!("BLACK.\n\n{ROOK_ENDING}\n\nWHITE.\n\nText."))
        .never_says(&["BLACK.", "WHITE."]);
    book_of("a.md", "## Game 1\n\n□ Ann Lee\n\n■ Bob Ray\n\n1. e4 e5\n\n■ A point.")
        .says(&["White: Ann Lee Black: Bob Ray", "■ A point."]);
    let far =
        format!("## Lee, Ann vs. Ray, Bob\n\n{}□ Lee, Ann\n\n■ Ray, Bob", "1. e4\n\n".repeat(12));
    book_of("a.md", far).says(&["White: Lee, Ann Black: Ray, Bob"]);
    book_of("a.html", "<p>One.</p><p>_ _ _ _ _ _</p><p>Sign here: ______</p>")
        .says(&["One. Sign here: ______"])
        .has(&["<hr"]);
    let link = "<p><a href='https://example.org/'>A site <img src='out.png' alt='leaves this \
        site'></a></p>";
    let folder = Folder::new().with("out.png", crate::common::picture(9, 9, "out.png"));
    let book = folder.with("a.html", link.repeat(3)).build(&[]);
    assert!(book.text.contains("A site") && !book.markup.contains("leaves this site"));
}
