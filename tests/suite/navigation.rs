//! Editions, and the ways about a book: contents, references and indexes.

use crate::common::{Folder, ROOK_ENDING, book_of};

const NESTED: &str = "1. e4 e5 (1... c5 2. Nf3 (2. c3 d5 (2... Nf6)) 2... d6) (1... e6) 2. Nf3 *";

fn puzzle(name: &str) -> String {
    format!("[Event \"{name}\"]\n[FEN \"{ROOK_ENDING}\"]\n\n1. Ra8+ *\n\n")
}

/// The contents of an EPUB as its entries, with brackets for their nesting.
fn contents(nav: &str) -> String {
    let toc = &nav[nav.find("<ol>").unwrap()..nav.find("</nav>").unwrap()];
    let bracketed = toc.replace("<ol>", "[").replace("</ol>", "]").replace("</a>", ";");
    let tags = regex::Regex::new(r"\s*<[^>]*>\s*|\n").unwrap();
    tags.replace_all(&bracketed, "").trim_end().to_owned()
}

#[test]
fn nested_variations_have_labels_on_entering_and_coming_back() {
    book_of("a.pgn", NESTED).says(&[
        "Variation A, instead of Black's move 1",
        "Variation A1, instead of White's move 2",
        "Variation A2, instead of Black's move 2",
        "End of variation A2. End of variation A1. Variation A resumes after White's move 2",
        "End of variation A. Variation, instead of Black's move 1",
        "End of variation. The game resumes",
    ]);
}

#[test]
fn an_edition_says_what_it_leaves_out() {
    let folder = Folder::new().with("a.pgn", NESTED);
    folder
        .build(&["--variations", "1"])
        .plays("e2e4 e7e5 c7c5 g1f3 d7d6 e7e6 g1f3")
        .says(&["variations below level 1"]);
    folder.write("rotnbook.toml", "rotn = \"none\"\nvariations = 0");
    let book = folder.build(&[]);
    book.plays("e2e4 e7e5 g1f3").says(&["leaves out ROTN", "leaves out the games' variations."]);
    assert!(book.rotn.is_empty() && !book.package.contains("ROTN"));
    assert_eq!(folder.build(&["--rotn", "en"]).rotn.len(), 1);
}

#[test]
fn the_brief_style_names_the_side_of_a_reply() {
    for name in ["a.pgn", "a.md"] {
        Folder::new()
            .with(name, "1. e4 d5")
            .build(&["--moves", "brief"])
            .says(&["Pawn to e4. Black: Pawn to d5."]);
    }
}

#[test]
fn solutions_go_to_the_back_of_every_format_with_links_both_ways() {
    let chapter = format!("# Chapter\n\n```pgn\n{}```\n\nLast words.", puzzle("Inner"));
    let folder =
        Folder::new().with("a.pgn", puzzle("Alder") + &puzzle("Birch")).with("b.md", chapter);
    let book = folder.build(&["--solutions", "end", "--format", "epub,html,txt", "--title", "T"]);
    book.says(&[
        "Puzzle 2: Birch",
        "Last words.",
        "Solution: Puzzle 1: Alder",
        "square a8",
        "Solution: Puzzle 1: Inner",
    ]);
    book.has(&[
        "href=\"a_solutions.xhtml#solution.",
        "href=\"a.xhtml#game.1\"",
        "href=\"b.xhtml#diagram.",
    ]);
    let text = folder.read("out/t.txt");
    assert!(text.find("Last words").unwrap() < text.find("square a8").unwrap());
    assert!(folder.read("out/html/b.html").contains("href=\"a_solutions.html\" rel=\"next\""));
    assert!(folder.read("out/html/a_solutions.html").contains("href=\"b.html\" rel=\"prev\""));
}

#[test]
fn the_contents_nest_files_and_tell_games_apart() {
    let game = |round| {
        format!(
            "[Event \"Cup\"]\n[Date \"1900.??.??\"]\n[Round \"{round}\"]\n[White \"A\"]\n\
             [Black \"B\"]\n\n1. e4 *\n\n"
        )
    };
    let chapter = "# Old games\n\n## Game 1\n\nWhite: Ann Lee. Black: B. Ray.\n\n1. e4 e5";
    let book = Folder::new().with("cup.pgn", game(1) + &game(2)).with("old.md", chapter).build(&[]);
    assert!(
        contents(&book.nav).ends_with(
            "Cup;[1. A against B, Cup, 1900, round 1;2. A against B, Cup, 1900, round 2;]Old \
             games;[Game 1: Ann Lee against B. Ray;]]"
        ),
        "{}",
        contents(&book.nav)
    );
}

#[test]
fn printed_contents_and_signatures_are_no_headings() {
    let prose = "This line of the text is long enough to have been wrapped by a typist,\n\
        and this one ends it.";
    let text = format!(
        "CONTENTS\n\nPREFACE\n\nROOK ENDINGS\n\n  The bridge\n\nINDEX OF NAMES\n\nPREFACE\n\n\
         {prose}\n\nANN LEE.\n\nROOK ENDINGS\n\n{prose}"
    );
    let book = book_of("a.txt", text);
    assert!(
        contents(&book.nav).ends_with("CONTENTS;PREFACE;ROOK ENDINGS;]"),
        "{}",
        contents(&book.nav)
    );
    book.says(&["INDEX OF NAMES", "ANN LEE."]);
}

#[test]
fn references_are_links_where_they_mean_one_place() {
    let second = format!(
        "## Game No. 12\n\n<!-- rotnbook:page 37 -->\n\nText.\n\n```fen caption=\"Diagram 90\"\n\
         {ROOK_ENDING}\n```\n\n## Game 2\n\n## Game 2"
    );
    let first = "See Diagram 90, Game No. 12 and p. 37, but not Diagram 91, Game 2 or p. 38.";
    let book = Folder::new().with("a.md", first).with("b.md", second).build(&[]);
    book.has(&[
        "#named.board-90\">Diagram 90</a>",
        "#game-no-12\">Game No. 12</a>",
        "#page-37\">p. 37</a>, but not Diagram 91, Game 2 or p. 38.",
    ]);
}

#[test]
fn a_collection_has_indexes_and_a_long_one_has_them_in_pages() {
    let game = |number: usize| {
        format!(
            "[White \"Player {:03}\"]\n[Black \"Ångström\"]\n[ECO \"B0{}\"]\n\n1. e4 *\n\n",
            999 - number,
            number % 2
        )
    };
    let folder = Folder::new().with("a.pgn", (0..300).map(game).collect::<String>());
    folder.build(&["--diagrams", "marked"]).says(&[
        "Index of players",
        "1: Ångström to Player 899",
        "2: Player 900 to Player 999",
        "Index of openings",
        "B00",
        "B01",
    ]);
    assert_eq!(folder.read("out/html/index.openings.html").matches("<li>").count(), 300);
    assert!(folder.read("out/html/index.html").contains("href=\"index.players.html\""));
}

#[test]
fn a_book_lists_its_diagrams_and_gives_each_page_its_own_title() {
    let chapter = format!("# Exercises\n\n{}", format!("{ROOK_ENDING}\n\nText.\n\n").repeat(4));
    let folder = Folder::new().with("a.md", &chapter).with("b.md", &chapter);
    folder.build(&[]).says(&["List of diagrams Exercises Diagram. Move 1. White to move."]);
    assert!(folder.read("out/html/b.html").contains("<title>Exercises (2) - "));
}

#[test]
fn a_mated_side_is_not_to_move() {
    book_of("a.md", "R3k3/8/4K3/8/8/8/8/8 b - - 0 9")
        .says(&["Move 9.", "checkmated"])
        .never_says(&["to move"]);
}
