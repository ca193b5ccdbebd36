//! `build`: which files it reads, what it writes, and what it must never touch.

use crate::common::{Folder, ROOK_ENDING, book_of, picture, repository};

#[test]
fn the_samples_build_with_no_diagnostic() {
    for sample in ["samples/book", "samples/classic-games.pgn"] {
        let book = Folder::new().build(&[repository().join(sample).to_str().unwrap(), "--strict"]);
        book.reports(&[]).says(&["giving checkmate"]);
        assert_eq!(book.run.code, 0);
    }
}

#[test]
fn a_new_book_builds_with_no_diagnostic() {
    let folder = Folder::new();
    assert_eq!(folder.run(&["init"]).code, 0);
    folder.build(&[]).reports(&[]).plays("a1a8 e2e4 e7e5 f1c4 b8c6 d1h5 g8f6 g7g6 h5f7");
    assert_eq!(folder.run(&["init"]).code, 2);
}

#[test]
fn files_come_in_natural_order_without_hidden_ones_or_our_output() {
    let folder = Folder::new()
        .with("10.md", "Ten.")
        .with("02.md", "Two.")
        .with("3/a.md", "Three.")
        .with("README.md", "First.")
        .with(".git/x.md", "Hidden.");
    folder.build(&["--format", "epub,txt"]);
    let book = folder.build(&[]);
    book.says(&["First.", "Two.", "Three.", "Ten."]).never_says(&["Hidden"]).reports(&[]);
    assert_eq!(book.text.matches("Ten.").count(), 1);
}

#[test]
fn a_summary_or_the_settings_give_the_order() {
    let folder = Folder::new()
        .with("a.md", "Alpha.")
        .with("b.md", "Beta.")
        .with("c.md", "Gamma.")
        .with("SUMMARY.md", "- [B](b.md)\n- [A](a.md)\n");
    folder
        .build(&[])
        .says(&["Beta.", "Alpha."])
        .never_says(&["Gamma"])
        .reports(&["1:1 skipped-file"]);
    folder
        .with("rotnbook.toml", "files = ['c.md', 'a.md', 'b.md']")
        .build(&[])
        .says(&["Gamma.", "Alpha.", "Beta."]);
}

#[test]
fn a_diagram_is_described_in_a_fixed_order() {
    let book =
        book_of("a.md", "```fen caption=\"Trap\"\nr3k2r/8/8/8/3pPp2/8/8/R3K2R b Kq e3 0 21\n```");
    book.says(&[
        "Diagram: Trap Move 21. Black to move.",
        "White's men: King on e1. Rooks on a1 and h1. Pawn on e4.",
        "Black's men: King on e8. Rooks on a8 and h8. Pawns on d4 and f4.",
        "White keeps the right to castle king side. Black keeps the right to castle queen side.",
        "The pawn on e4 may be captured en passant.",
    ]);
    assert_eq!(
        book.rotn,
        ["T:Trap\nV:W;\nW:Ke1;Ra1;Rh1;Pe4;NL;\nB:Ke8;Ra8;Rh8;Pd4;Pf4;NS;\nM:B;\nP:21;\nU:d4f4e4;"]
    );
}

#[test]
fn a_bad_position_is_located_and_kept_and_the_rest_is_built() {
    let book =
        book_of("a.md", format!("```fen\n4k3/8/9/8/8/8/8/R3K3 w - - 0 1\n```\n\n{ROOK_ENDING}\n"));
    book.reports(&["2:1 malformed-position"]).says(&["could not be read", "4k3/8/9"]);
    assert_eq!((book.run.code, book.fens()), (1, vec![ROOK_ENDING.to_owned()]));
}

#[test]
fn one_diagram_may_be_illegal_on_purpose() {
    let fence = "```fen\n8/8/8/3N4/8/8/8/8\n```\n\n";
    book_of("a.md", format!("<!-- rotnbook:allow illegal-position -->\n\n{fence}Text.\n\n{fence}"))
        .reports(&["10:1 illegal-position"]);
}

#[test]
fn links_and_footnotes_find_their_pages() {
    let folder = Folder::new()
        .with(
            "a.md",
            "# A\n\nSee [there](b.md#far-away)[^n], [gone](b.md#gone) and [lost](c.md).\n\n\
             [^n]: A note.",
        )
        .with("b.md", "# B\n\n# Far away");
    let book = folder.build(&[]);
    book.reports(&["3:33 dead-link", "3:55 dead-link"]).says(&["Note 1", "lost", "Note 1 A note."]);
    assert!(
        book.markup.contains("href=\"b_1_2.xhtml#far-away\"")
            && book.markup.contains("href=\"#note.1\"")
    );
    assert!(folder.read("out/html/a.html").contains("href=\"b_1_2.html#far-away\""));
}

#[test]
fn a_cell_that_markdown_drops_is_reported() {
    book_of("a.md", "| a |\n|---|\n| one | two |").reports(&["3:7 dropped-content"]);
}

#[test]
fn words_beside_a_fen_are_kept_in_any_wrapper() {
    for wrapper in [
        "{{< chess \"@\" \"White wins\" >}}",
        "<div data-fen=\"@\">White wins</div>",
        "[fen]@ White wins[/fen]",
        ":::board\n@\nWhite wins\n:::",
        "```chess\nfen: @\nremark: White wins\n```",
        "```chess\nfen: @\n\nWhite wins\n```",
        "```fen\n@\nWhite wins\n```",
        "```chessboard-pgn\nply: 0\n[FEN \"@\"]\n{White wins} 1. Ra7\n```",
    ] {
        let book = book_of("a.md", wrapper.replace('@', ROOK_ENDING));
        assert_eq!(
            book.reports(&[]).says(&["White wins"]).never_says(&["below", "::", "["]).fens(),
            [ROOK_ENDING]
        );
    }
}

#[test]
fn stars_on_a_text_board_are_marked_squares() {
    let board =
        format!("```\nk . . . . . . K\n. * * . . . . .\n{}```", ". . . . . . . .\n".repeat(6));
    book_of("a.md", board).says(&["Marked: b7 and c7."]);
}

#[test]
fn headings_skip_no_level() {
    let markup = book_of("a.md", "## A\n\n##### B\n\n### C").markup;
    assert!(
        ["<h1 id=\"a\">", "<h2 id=\"b\">", "<h2 id=\"c\">"].iter().all(|tag| markup.contains(tag)),
        "{markup}"
    );
}

#[test]
fn nothing_from_a_manuscript_can_run() {
    let svg = "<svg xmlns='http://www.w3.org/2000/svg' onload='alert(3)'/>";
    let text = "<script>alert(1)</script>\n\n[x](javascript:alert(2)) <b \
        onclick='alert(4)'>bold</b> <Tal> \u{1}\n\n![A drawing that shows a small rook](x.svg)";
    let folder = Folder::new().with("a.md", text).with("x.svg", svg);
    folder.build(&[]).says(&["x bold <Tal>"]).reports(&[
        "1:1 dropped-content",
        "3:1 dead-link",
        "5:1 missing-picture",
    ]);
    assert!(
        folder
            .snapshot("out/html")
            .iter()
            .all(|(_, bytes)| !String::from_utf8_lossy(bytes).contains("alert("))
    );
}

#[test]
fn pictures_are_embedded_only_from_inside_the_root() {
    let folder = Folder::new()
        .with("book/a.md", "![Two players at a board](../photo.webp)")
        .with("photo.webp", picture(60, 20, "a.webp"));
    assert!(
        folder.build(&["book"]).reports(&["1:1 missing-picture"]).run.stderr.contains("--root")
    );
    assert!(folder.build(&["book", "--root", "."]).reports(&[]).package.contains("image/png"));
}

#[test]
fn text_is_sufficient_only_when_every_picture_is_described() {
    let sufficient = "<meta property=\"schema:accessModeSufficient\">textual</meta>";
    let folder =
        Folder::new().with("a.md", "![Fork](fork.png)").with("fork.png", picture(40, 40, "a.png"));
    assert!(
        !folder.build(&[]).reports(&["1:1 picture-without-position"]).package.contains(sufficient)
    );
    folder.write("rotnbook.toml", "certified-by = 'An Evaluator'");
    assert_eq!(folder.run(&["build", "-o", "out"]).code, 2);
    folder.write("positions.toml", format!("['fork.png']\nfen = '{ROOK_ENDING}'"));
    let book = folder.build(&[]);
    assert!(
        book.reports(&[]).says(&["Diagram: Fork"]).package.contains(sufficient)
            && book.package.contains("dcterms:conformsTo")
    );
}

#[test]
fn a_publishers_metadata_reaches_the_package() {
    let settings = "title = 'R&D'\nauthors = ['A', 'B']\nisbn = '978-0-306-40615-7'\n\
        publisher = 'P'\ndate = 2025-03-31\nstylesheet = 's.css'";
    let folder = Folder::new()
        .with("a.md", "Text.")
        .with("s.css", "@charset 'UTF-8';p { color: navy }\n")
        .with("rotnbook.toml", settings);
    let package = folder.build(&[]).says(&["R&D By A and B P 31 March 2025"]).package.clone();
    assert!(
        package.contains(">urn:isbn:9780306406157<") && package.contains("<dc:date>2025-03-31<")
    );
    assert!(folder.read("out/html/book.css").ends_with("p { color: navy }\n"));
}

#[test]
fn wrong_settings_name_their_cause() {
    for (settings, cause) in [
        ("\nautors = ['A']", "line 2: the key \"autors\" is not known; the nearest is \"authors\""),
        ("moves = 'short'", "\"short\" is not one of verbose, abridged, brief, san"),
        ("isbn = '978-0-306-40615-8'", "check digit"),
        ("language = 'it'\nyear = 1600", "only in English"),
    ] {
        let run =
            Folder::new().with("a.md", "Text.").with("rotnbook.toml", settings).run(&["build"]);
        assert!(run.code == 2 && run.stderr.contains(cause), "{}", run.stderr);
    }
}

#[test]
fn a_large_collection_is_split_and_has_the_same_bytes_on_any_threads() {
    let game = |number| {
        format!("[Event \"Game {number}\"]\n[Annotator \"{}\"]\n\n1. e4 e5 *\n\n", "x".repeat(60))
    };
    let folder = Folder::new().with("a.pgn", (1..=6000).map(game).collect::<String>());
    for jobs in ["1", "3"] {
        assert_eq!(
            folder
                .run(&["build", "a.pgn", "-o", jobs, "--jobs", jobs, "--diagrams", "marked"])
                .code,
            0
        );
    }
    let files = folder.snapshot("1");
    assert!(files == folder.snapshot("3"));
    assert!(
        ["a-1.epub", "a-2.epub"].iter().all(|volume| files.iter().any(|(name, _)| name == volume))
    );
    assert!(folder.read("1/html/contents.12.html").contains("Game 6000"));
}

#[test]
fn source_date_epoch_is_the_time_of_modification() {
    let folder = Folder::new().with("a.md", "Text.");
    folder
        .command(&["build", "--title", "A"])
        .env("SOURCE_DATE_EPOCH", "1700000000")
        .output()
        .unwrap();
    let book = crate::common::Book::read(
        std::fs::read(folder.path("book/a.epub")).unwrap(),
        folder.run(&["check"]),
    );
    assert!(book.package.contains("2023-11-14T22:13:20Z"));
}

#[test]
fn a_rebuild_replaces_our_files_and_keeps_all_others() {
    let folder = Folder::new().with("src/a.md", "# Old");
    folder.build(&["src"]);
    folder.write("out/html/CNAME", "mine");
    std::fs::remove_file(folder.path("src/a.md")).unwrap();
    folder.write("src/b.md", "# New");
    folder.build(&["src"]);
    assert_eq!(folder.read("out/html/CNAME"), "mine");
    assert!(
        !folder.path("out/old.epub").exists()
            && !folder.path("out/html/a.html").exists()
            && folder.path("out/html/b.html").exists()
    );
}

#[test]
fn a_file_that_is_in_the_way_stops_the_build_and_nothing_changes() {
    let folder = Folder::new().with("src/a.md", "# A").with("out/html/index.html", "mine");
    let before = folder.snapshot("out");
    assert_eq!(folder.run(&["build", "src", "-o", "out"]).code, 2);
    assert_eq!(folder.snapshot("out"), before);
}

#[test]
fn the_sample_saved_in_other_ways_gives_the_same_book() {
    let text = std::fs::read_to_string(repository().join("samples/book/03-endgames.md")).unwrap();
    let clean = book_of("a.md", &text).markup;
    let utf16: Vec<u8> =
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect();
    let legacy = encoding_rs::WINDOWS_1252.encode(&text).0.into_owned();
    for bytes in [
        text.replace('\n', "\r\n").into_bytes(),
        text.replace('\n', "\r").into_bytes(),
        utf16,
        legacy,
    ] {
        assert!(book_of("a.md", bytes).markup == clean);
    }
    assert!(book_of("a.MD.zst", zstd::encode_all(text.as_bytes(), 1).unwrap()).markup == clean);
}

#[test]
fn limits_are_refused_and_neighbours_survive() {
    let after = "\n\n[Event \"After\"]\n\n1. h4 *\n";
    let deep = format!("1. e4 {}{}", "(1. d4 ".repeat(500), ")".repeat(500));
    for bad in
        [deep, format!("1. e4 {{{}}}", "word word word word word word word word\n".repeat(240_000))]
    {
        let book = book_of("a.pgn", format!("[Event \"Bad\"]\n\n{bad}{after}"));
        let diagnostics = book.says(&["After", "square h4"]).run.diagnostics();
        assert!(matches!(&diagnostics[..], [only] if only.ends_with("limit-exceeded")));
    }
    assert!(book_of("a.md", "> ".repeat(1000) + "x").run.stderr.contains("limit-exceeded"));
}

#[test]
fn a_file_with_no_command_is_built_beside_itself() {
    let folder = Folder::new().with("sent/Rooks.md", "# Rooks\n\n1. e4 e5");
    assert_eq!(folder.run(&["sent/Rooks.md"]).code, 0);
    assert!(folder.path("sent/book/rooks.epub").is_file());
    assert!(folder.run(&["biuld"]).stderr.contains("build"));
}

#[test]
fn a_misspelt_comment_is_reported() {
    let text = "# A\n\n<!-- rotnbook:form start -->\n\n<!-- rotnbook:allow bad-move -->\n\nText.";
    let run = Folder::new().with("a.md", text).run(&["check"]);
    assert_eq!(run.diagnostics(), ["3:1 unused-setting", "5:1 unused-setting"]);
}
