//! Keepers of sites and publishers get their own files back, with ROTN added.

use std::io::Read;

use crate::common::{Folder, ROOK_ENDING, picture, zipped};

const BLOCK: &str = "T:White to move\nV:W;\nW:Ke1;Ra1;NL;\nB:Ke8;\nM:W;\nP:0;";
const LINE: &str = "T:White to move V:W; W:Ke1;Ra1;NL; B:Ke8; M:W; P:0;";
const MATE: &str = "7K/5k2/8/8/8/8/8/6q1 b - - 0 34";
const UNCONFIRMED: &str = "the author has not confirmed it";

/// A rook ending in the letters of the font Chess Merida.
const FONT_ROWS: [&str; 8] = [
    " + +l+ +", "+ + + + ", " + + + +", "+ + + + ", " + + + +", "+ + + + ", " + + + +", "R + K + ",
];

fn with_columns(table: impl AsRef<[u8]>, flags: &[&str]) -> (Vec<u8>, Vec<String>) {
    let folder = Folder::new().with("a.csv", table);
    let run = folder.run(&[&["convert", "--keep-columns", "a.csv", "-o", "b.csv"], flags].concat());
    (std::fs::read(folder.path("b.csv")).expect(&run.stderr), run.diagnostics())
}

#[test]
fn a_table_keeps_every_byte_and_its_bad_rows() {
    let table = format!(
        "\u{feff}sep=;\r\nMy list\r\nid;\"FEN\";note\r\n1;rubbish;x\r\n\r\n2;{ROOK_ENDING};\"a;\r\n\
         \"\"b\"\"\"\r\n3;;\"open\r\n4;{ROOK_ENDING}"
    );
    let expected = format!(
        "\u{feff}sep=;\r\nMy list\r\nid;\"FEN\";note;\"ROTN\"\r\n1;rubbish;x;\r\n\r\n\
         2;{ROOK_ENDING};\"a;\r\n\"\"b\"\"\";\"{LINE}\"\r\n3;;\"open;\r\n\
         4;{ROOK_ENDING};;\"{LINE}\""
    );
    let (bytes, diagnostics) = with_columns(table, &[]);
    assert_eq!(String::from_utf8(bytes).unwrap(), expected);
    assert_eq!(diagnostics, ["4:3 malformed-position", "8:1 malformed-position"]);
}

#[test]
fn each_column_of_positions_gets_one_that_is_no_formula() {
    let table = format!("=Start,End\n\"{BLOCK}\",{MATE}\n");
    let expected = format!(
        "=Start,End,FEN of Start,FEN of End\n\"{BLOCK}\",{MATE},\"{ROOK_ENDING}\",{MATE}\n"
    );
    assert_eq!(with_columns(&table, &["--to", "fen"]), (expected.into_bytes(), vec![]));
    let run =
        Folder::new().pipe(&["convert", "--to", "fen"], &format!("Start,End\n{LINE},{MATE}\n"));
    assert_eq!(
        (run.stdout.trim(), run.diagnostics()),
        (ROOK_ENDING, vec!["2:1 dropped-content".into()])
    );
}

#[test]
fn a_table_keeps_its_encoding() {
    let utf16 = |text: String| Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes));
    let (bytes, _) = with_columns(utf16(format!("\u{feff}Köln\t{ROOK_ENDING}\r\n")), &[]);
    assert_eq!(bytes, utf16(format!("\u{feff}Köln\t{ROOK_ENDING}\t{LINE}\r\n")));
    let table = [b"K\xf6ln\t", ROOK_ENDING.as_bytes()].concat();
    let (bytes, _) =
        with_columns(&table, &["--to", "speech", "--lang", "de", "--encoding", "latin1"]);
    assert!(bytes.starts_with(&table) && bytes.windows(5).any(|word| word == b"K\xf6nig"));
}

#[test]
fn rows_survive_being_cut_into_batches() {
    let row = |number| format!("{number},{ROOK_ENDING},\"one\r\ntwo, \"\"three\"\"\"");
    let table: String = (0..9000).map(|number| row(number) + "\r\n").collect();
    let expected: String = (0..9000).map(|number| format!("{},{LINE}\r\n", row(number))).collect();
    let (bytes, diagnostics) = with_columns(table + "x,y,z", &[]);
    assert!(bytes == (expected + "x,y,z,").into_bytes());
    assert_eq!(diagnostics, ["18001:3 malformed-position"]);
}

fn migrated(name: &str, source: &str, flags: &[&str]) -> (Folder, String) {
    let folder = Folder::new().with(name, source);
    let run = folder.run(&[&["migrate", "--write", name], flags].concat());
    assert_eq!(run.code, 0, "{}", run.stderr);
    let text = folder.read(name);
    (folder, text)
}

#[test]
fn whatever_another_program_draws_is_kept() {
    for syntax in [
        "{% fenboard @ %}",
        "<Chessboard fen=\"@\" />",
        "{{< fen >}}@{{< /fen >}}",
        "```chess\nfen: @\n```",
        "```chessboard\n@\n```",
        "<div class=\"board\">@</div>",
    ] {
        let source = syntax.replace('@', ROOK_ENDING);
        let (folder, text) = migrated("a.md", &format!("# A\n\n{source}\n"), &[]);
        assert!(text.contains(&source) && text.contains("W:Ke1;Ra1;NL;"), "{text}");
        assert_eq!(folder.build(&[]).fens(), [ROOK_ENDING]);
    }
}

#[test]
fn a_position_in_front_matter_is_reported() {
    let source = format!("---\ntitle: A\nfen: '{ROOK_ENDING}'\n---\nText.\n");
    let run = Folder::new().with("a.md", source).run(&["migrate", "a.md"]);
    assert_eq!((run.diagnostics(), run.stdout), (vec!["3:7 lossy-rotn".into()], String::new()));
}

#[test]
fn there_and_back_gives_the_same_bytes() {
    let after_e4 = "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq e3 0 1";
    let markdown = [
        "```fen\n@\n```",
        "```fen caption=\"A rook ending\" view=black\n@\n```",
        "- > ```fen\n  > @\n  > ```",
        "~~~fen flip title='One; two'\n@\n~~~",
        &format!("```fen\n{after_e4}\n```"),
        "![Rooks](x.png)\n\n```fen\n@\n```",
        "![@](x.png)",
        "{% fenboard @ %}",
        "See @ now.",
        "| a | b |\n|---|---|\n| @ | See @ now |",
    ]
    .map(|syntax| ("a.md", format!("# A\n\n{syntax}\n\nText.\n")));
    let others = [
        ("a.pgn", "[FEN \"@\"]\n\n1. Ra8+ {[#]} Kd7 $201 *\n".to_owned()),
        ("a.html", "<p>See @ now.</p>\n<p>Text.</p>".to_owned()),
    ];
    for (name, source) in markdown.into_iter().chain(others) {
        let source = source.replace('@', ROOK_ENDING).replace('\n', "\r\n");
        for flags in [&[][..], &["--describe"]] {
            let (folder, text) = migrated(name, &source, flags);
            assert!(text.contains("W:Ke1;"), "{text}");
            let run = folder.run(&["migrate", "--write", "--to", "fen", name]);
            assert_eq!((folder.read(name), run.diagnostics()), (source.clone(), vec![]));
        }
    }
}

#[test]
fn the_way_back_loses_no_caption() {
    let source = format!("| a |\n|---|\n| {} |\n", LINE.replace("White to move", "By Ann"));
    let run = Folder::new().with("a.md", source).run(&["migrate", "--to", "fen", "a.md"]);
    assert_eq!((run.diagnostics(), run.stdout), (vec!["3:3 lossy-rotn".into()], String::new()));
}

#[test]
fn only_a_stated_dialect_changes_the_blocks_that_are_there() {
    let italian = "T:Muove il Bianco V:B; B:Re1;Ta1;NL; N:Re8; M:B; P:0;";
    for (name, frame) in
        [("a.md", "> `@`\n"), ("a.html", "<p>@</p>"), ("a.pgn", "[FEN \"#\"]\n\n{@} *")]
    {
        let source = |block| frame.replace('@', block).replace('#', ROOK_ENDING);
        assert_eq!(migrated(name, &source(LINE), &["--rotn", "it"]).1, source(italian));
        assert_eq!(migrated(name, &source(italian), &[]).1, source(italian));
    }
}

fn page(body: &str) -> String {
    format!(
        "<html xmlns=\"http://www.w3.org/1999/xhtml\"><head><title>A</title></head>\n<body>\n\
         {body}\n</body></html>"
    )
}

fn epub(version: &str, body: &str, more: &[(&str, &str)]) -> Vec<u8> {
    let package = format!(
        r#"<package xmlns="http://www.idpf.org/2007/opf" version="{version}">
<metadata xmlns:dc="http://purl.org/dc/elements/1.1/">
  <dc:title>Rooks</dc:title>
  <meta property="schema:accessModeSufficient">textual</meta>
  <meta property="schema:accessibilitySummary">Ours &amp; yours.</meta>
</metadata>
<manifest><item id="a" href="a.xhtml"/></manifest><spine><itemref idref="a"/></spine></package>"#
    );
    let texts = [
        ("mimetype", "application/epub+zip"),
        ("META-INF/container.xml", r#"<container><rootfile full-path="book.opf"/></container>"#),
        ("book.opf", &package),
        ("a.xhtml", &page(body)),
    ];
    let texts = texts.iter().chain(more).map(|(name, text)| (*name, text.as_bytes().to_vec()));
    let board = include_bytes!("../books/pictures/back-rank.png").to_vec();
    zipped(&Vec::from_iter(
        texts.chain([("plain.png", picture(9, 9, "a.png")), ("board.png", board)]),
    ))
}

fn part(folder: &Folder, name: &str) -> String {
    let mut archive =
        zip::ZipArchive::new(std::fs::File::open(folder.path("a.epub")).unwrap()).unwrap();
    let mut text = String::new();
    archive.by_name(name).unwrap().read_to_string(&mut text).unwrap();
    text
}

fn without_additions(page: &str) -> String {
    let addition =
        regex::Regex::new(r#"(?s)\n<!-- rotnbook:added.*?/rotnbook:added -->| aria-hidden="true""#);
    addition.unwrap().replace_all(page, "").into_owned()
}

fn font_board() -> String {
    let rows = FONT_ROWS.map(|row| format!("<p>{}</p>", row.replace(' ', "&#160;")));
    format!("<div style=\"font-family: 'Chess Merida'\">{}</div>", rows.join("\n"))
}

#[test]
fn an_epub_gains_additions_and_builds_the_same_book() {
    let body = format!(
        "<p>See {MATE} now.</p>\n{}\n<p>Text.</p>\n\
         <figure><img src=\"board.png\" alt=\"\"/><figcaption>A &lt;b&gt; é</figcaption></figure>",
        font_board()
    );
    let folder = Folder::new().with("a.epub", epub("3.0", &body, &[]));
    let before = folder.build(&["a.epub"]);
    assert!(folder.run(&["migrate", "a.epub"]).stdout.contains("+++ a.epub/a.xhtml"));
    assert_eq!(part(&folder, "a.xhtml"), page(&body));

    assert_eq!(folder.run(&["migrate", "--write", "--describe", "a.epub"]).code, 0);
    let (text, package) = (part(&folder, "a.xhtml"), part(&folder, "book.opf"));
    roxmltree::Document::parse(&text).unwrap();
    assert_eq!(without_additions(&text), page(&body));
    let counts = ["class=\"rotn\"", "class=\"description\"", UNCONFIRMED]
        .map(|own| text.matches(own).count());
    assert_eq!(counts, [3, 3, 1]);
    assert!(
        text.contains("Merida'\" aria-hidden=\"true\">") && text.contains("T:A &lt;b&gt; &#233;")
    );
    assert!(
        package.contains(">longDescription<") && package.contains(">Ours &amp; yours. Every chess")
    );
    assert!(package.contains("not yet confirmed: 1.<"), "{package}");

    let after = folder.build(&["a.epub"]);
    assert_eq!((after.rotn, after.text), (before.rotn, before.text));
    assert_eq!(folder.run(&["migrate", "--check", "a.epub"]).code, 0);
    folder.run(&["migrate", "--write", "--to", "fen", "a.epub"]);
    assert_eq!(part(&folder, "a.xhtml"), page(&body));
    assert!(part(&folder, "book.opf").contains(">Ours &amp; yours.<"));
}

#[test]
fn a_position_from_positions_toml_travels_with_the_book() {
    let body =
        "<p><img src=\"plain.png\" alt=\"\"/> <img src=\"gone.png\" alt=\"\"/> Two boards.</p>";
    let placement = "4k3/8/8/8/8/8/8/R3K3 w";
    let folder = Folder::new().with("a.epub", epub("3.0", body, &[]));
    folder.write("positions.toml", format!("[\"a.epub/plain.png\"]\nfen = \"{placement}\""));
    let run = folder.run(&["migrate", "--write", "a.epub"]);
    assert_eq!(run.diagnostics(), ["3:34 picture-without-position"]);
    assert!(part(&folder, "a.xhtml").contains("Castling rights are not given."));
    assert!(!part(&folder, "book.opf").contains("accessModeSufficient"));
    for _ in 0..2 {
        assert_eq!(folder.run(&["migrate", "--check", "a.epub"]).code, 0);
        assert_eq!(folder.run(&["convert", "--to", "fen", "a.epub"]).stdout.trim(), placement);
        folder.build(&["a.epub"]).has(&["src=\"pictures/plain-"]);
        folder.write("positions.toml", "");
    }
}

#[test]
fn what_a_person_has_changed_in_an_addition_is_read_and_kept() {
    let folder = Folder::new()
        .with("a.html", page("<p><img src=\"a.png\" alt=\"\"/></p>"))
        .with("a.png", include_bytes!("../books/pictures/back-rank.png"));
    folder.run(&["migrate", "--write", "--describe", "a.html"]);
    let added = folder.read("a.html");
    let annotated = added.replace("</p>\n</div>", " Study it well.</p>\n</div>");
    let corrected =
        added.replace(", side to move not given", "").replace("T:side to move not given", "T:Mine");
    for (text, said, unsaid) in
        [(annotated, "Study it well.", "Mine"), (corrected, "Mine", UNCONFIRMED)]
    {
        folder.write("a.html", &text);
        assert_eq!(folder.run(&["migrate", "--check", "--describe", "a.html"]).code, 0);
        let book = folder.build(&["a.html"]);
        book.says(&[said]).never_says(&[unsaid]);
        assert_eq!((book.rotn.len(), book.text.matches("White's men").count()), (1, 1));
    }
}

#[test]
fn only_the_rows_of_a_font_are_hidden() {
    let rows = FONT_ROWS.join("\n");
    let source = format!(
        "<pre>Before it\n<font face='Chess Merida'>{rows}</font></pre>\
         <p>White: Kg1, Qd1. Black: Kg8.</p>"
    );
    let (_, text) = migrated("a.html", &source, &[]);
    assert_eq!(
        (text.matches("aria-hidden").count(), text.matches("\"rotn\"").count()),
        (1, 2),
        "{text}"
    );
    assert!(text.contains("Merida' aria-hidden"));

    let folder = Folder::new().with("a.epub", epub("2.0", &font_board(), &[]));
    assert!(folder.run(&["migrate", "--write", "a.epub"]).stderr.contains("EPUB 2 cannot hide"));
    assert!(!part(&folder, "a.xhtml").contains("aria-hidden"));
    assert!(
        part(&folder, "book.opf").contains("<meta name=\"schema:accessMode\" content=\"visual\"/>")
    );
}

#[test]
fn a_signed_locked_or_ill_formed_epub_is_left_untouched() {
    let body = format!("<p>{MATE}</p>");
    let drm = concat!(
        r"<encryption><EncryptedData>",
        r#"<CipherReference URI="a.xhtml"/></EncryptedData></encryption>"#,
    );
    for (bytes, cause) in [
        (epub("3.0", &body, &[("META-INF/signatures.xml", "<signatures/>")]), "signed"),
        (epub("3.0", &body, &[("META-INF/encryption.xml", drm)]), "DRM"),
        (epub("3.0", &format!("{body}<br>"), &[]), "not well formed"),
    ] {
        let folder = Folder::new().with("a.epub", &bytes);
        let run = folder.run(&["migrate", "--write", "a.epub"]);
        assert!(run.code == 1 && run.stderr.contains(cause), "{}", run.stderr);
        assert_eq!(folder.snapshot(""), [("a.epub".to_owned(), bytes)]);
    }
}

#[test]
fn each_book_of_a_folder_has_its_own_settings_output_and_line() {
    let folder = Folder::new()
        .with("in/rooks.md", ROOK_ENDING)
        .with("in/rooks.pgn", "1. e4 e4 *")
        .with("in/corso/1.md", ROOK_ENDING)
        .with("in/corso/rotnbook.toml", "title = 'Corso'\nlanguage = 'it'")
        .with("in/fonts/a.woff", "wOFF")
        .with("in/cover.png", picture(9, 9, "a.png"))
        .with("in/images/a.png", picture(9, 9, "a.png"));
    let build =
        ["build", "--each", "in", "-o", "in/out", "--format", "txt", "--report", "report.json"];
    for _ in 0..2 {
        let run = folder.run(&build);
        let lines =
            Vec::from_iter(run.stderr.lines().filter_map(|line| line.split_once(": Wrote")));
        let names = Vec::from_iter(lines.iter().map(|(name, _)| name.replace('\\', "/")));
        assert_eq!((run.code, names.join(" ")), (1, "in/corso in/rooks.md in/rooks.pgn".into()));
    }
    assert!(folder.read("in/out/corso/corso.txt").contains("B:Re1;Ta1;"));
    assert!(folder.read("in/out/rooks-md/rooks.txt").contains("W:Ke1;Ra1;"));

    folder.write("in/corso/rotnbook.toml", "titel = 1");
    let run = folder.run(&["check", "--each", "in", "--report", "report.json"]);
    assert!(run.code == 2 && run.stderr.contains("rooks.pgn: Checked"), "{}", run.stderr);
    let report: serde_json::Value = serde_json::from_str(&folder.read("report.json")).unwrap();
    let exits = report["books"].as_array().unwrap().iter().map(|book| book["exit"].to_string());
    assert_eq!((exits.collect::<String>(), &report["errors"]), ("201".into(), &2.into()));
    assert_eq!(folder.run(&["check", "--each", "in", "--report", "in/rooks.md"]).code, 2);
    assert_eq!(folder.read("in/rooks.md"), ROOK_ENDING);
}

#[test]
fn a_stylesheet_brings_its_fonts_and_pictures_and_nothing_else() {
    let folder = Folder::new()
        .with("secret.woff", "wOFF")
        .with("b/a.md", "Text.")
        .with("b/notes.txt", "Private.")
        .with("b/rotnbook.toml", "stylesheet = 'css/main.css'")
        .with(
            "b/css/main.css",
            "@import 'type/fonts.css'; /* url(gone) */ h1 { background: url( ../a.png ) }",
        )
        .with("b/css/type/fonts.css", "@font-face { src: URL(\"my font.woff?v=1\") }")
        .with("b/css/type/my font.woff", "wOFF")
        .with("b/a.png", picture(9, 9, "a.png"));
    folder.build(&["b"]);
    let css = folder.read("out/html/book.css");
    assert!(
        css.contains("url(\"data:font/woff;base64,d09GRg==\")")
            && css.contains("data:image/png;base64,")
    );
    for (rule, cause) in [
        ("p { src: url(../../secret.woff) }", "outside the book's root"),
        ("p { src: url(../notes.txt) }", "neither a font"),
        ("@import '../notes.txt';", "not a .css file"),
        ("p { src: url(gone.woff) }", "no such file"),
        ("p { src: url(https://example.org/a.woff) }", "nothing is fetched"),
        ("@import 'main.css';", "more than 64"),
    ] {
        folder.write("b/css/main.css", rule);
        let run = folder.run(&["build", "b"]);
        assert!(run.code == 2 && run.stderr.contains(cause), "{}", run.stderr);
    }
}

#[test]
fn the_placeholder_for_an_author_is_never_published_unnoticed() {
    let folder = Folder::new();
    folder.run(&["init"]);
    folder.build(&[]).never_says(&["Your Name"]);
    folder.write("rotnbook.toml", "title = 'A'\nauthors = ['Your Name']");
    folder.build(&[]).reports(&["2:1 unused-setting"]);
}

#[test]
fn no_file_is_named_like_a_device_of_windows() {
    let folder = Folder::new().with("a.md", "# Nul\n\nText.");
    folder.build(&[]);
    assert!(folder.path("out/nul_2.epub").is_file());
}
