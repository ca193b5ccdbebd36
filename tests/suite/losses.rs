//! Nothing is overwritten, lost or misread in silence, and nothing untrue is claimed.

use crate::common::{Folder, ROOK_ENDING, book_of, picture};

const GAME: &str = "1. d4 d5 *\n";

#[test]
fn no_output_replaces_an_input_by_any_name() {
    let folder = Folder::new().with("a.md", ROOK_ENDING).with("sub/b.png", picture(8, 8, "b.png"));
    folder.write("positions.toml", "# Mine\n");
    let before = folder.snapshot(".");
    for output in ["a.md", "sub/../a.md", "positions.toml", "sub/b.png"] {
        for command in [["convert", "a.md", "-o", output], ["scan", "a.md", "--review", output]] {
            let run = folder.run(&command);
            assert!(run.code == 2 && run.stderr.contains("would be replaced"), "{command:?}");
        }
    }
    assert_eq!(folder.snapshot("."), before);
}

#[test]
fn a_build_does_not_replace_earlier_output_that_it_reads() {
    let folder = Folder::new().with("a.pgn", GAME).with("rotnbook.toml", "title = \"A\"");
    assert_eq!(folder.run(&["build", "--format", "txt"]).code, 0);
    folder.write("rotnbook.toml", "title = \"A\"\nstylesheet = \"book/a.txt\"");
    let run = folder.run(&["build", "--format", "txt"]);
    assert!(run.code == 2 && run.stderr.contains("is one of the inputs"), "{}", run.stderr);
}

#[test]
fn builds_into_one_folder_take_turns() {
    let folder = Folder::new();
    let builds = ["a.fen", "b.fen", "c.fen"].map(|name| {
        folder.write(name, format!("{ROOK_ENDING}\n").repeat(200));
        folder.command(&["build", name, "-o", "out"]).spawn().unwrap()
    });
    assert!(builds.into_iter().all(|mut build| build.wait().unwrap().success()));
    assert_eq!(
        folder.snapshot("out").iter().filter(|(name, _)| name.ends_with(".epub")).count(),
        3
    );
}

#[test]
fn what_an_interrupted_run_has_left_is_cleared_and_a_moved_site_comes_back() {
    let folder = Folder::new().with("a.md", ROOK_ENDING).with(".rotnbook-Ab12Cd", "half");
    folder.write("out/.rotnbook-Xy34Zw/retired/html/CNAME", "example.org");
    folder.write(".rotnbook-notes", "mine");
    folder.build(&[]);
    assert_eq!(folder.run(&["migrate", "--write", "a.md"]).code, 0);
    assert!(
        !folder.path(".rotnbook-Ab12Cd").exists() && !folder.path("out/.rotnbook-Xy34Zw").exists()
    );
    assert_eq!(
        [folder.read("out/html/CNAME"), folder.read(".rotnbook-notes")],
        ["example.org", "mine"]
    );
}

#[cfg(unix)]
#[test]
fn a_link_out_of_the_root_is_neither_published_nor_edited() {
    let secret = format!("Private. {ROOK_ENDING}");
    let (outside, folder) =
        (Folder::new().with("x.md", &secret), Folder::new().with("a.md", "Text."));
    std::os::unix::fs::symlink(outside.path("x.md"), folder.path("b.md")).unwrap();
    folder.build(&[]).reports(&["1:1 outside-root"]).never_says(&["Private"]);
    assert_eq!(folder.run(&["migrate", "--write", "."]).diagnostics(), ["1:1 outside-root"]);
    assert_eq!(outside.read("x.md"), secret);
}

#[test]
fn an_older_encoding_is_noted_once_or_named() {
    // "Ход" in Windows-1251.
    let source = [b"1. e4\n{\xd5\xee\xe4} e5\n{\xd5\xee\xe4 [#]} *".as_slice()].concat();
    let folder = Folder::new().with("a.pgn", &source);
    folder.build(&[]).reports(&["2:1 legacy-encoding"]);
    folder.build(&["--encoding", "windows-1251"]).reports(&[]).says(&["Ход", "Ход"]);
    assert!(folder.run(&["check", "--encoding", "klingon"]).stderr.contains("is not an encoding"));
    assert_eq!(
        folder.run(&["migrate", "--write", "--describe", "--encoding", "cp1251", "."]).code,
        0
    );
    folder.build(&["--encoding", "windows-1251"]).reports(&[]).says(&["Ход", "Ход"]);
}

#[test]
fn the_piece_letters_of_other_languages_are_read() {
    for [knight, bishop, king] in [
        ["P", "L", "K"],
        ["C", "B", "R"],
        ["S", "G", "K"],
        ["J", "S", "K"],
        ["H", "F", "K"],
        ["К", "С", "Кр"],
        ["S", "L", "K"],
    ] {
        book_of("a.pgn", format!("1. {knight}f3 d5 2. g3 {bishop}g4 3. {bishop}g2 {king}d7 *"))
            .plays("g1f3 d7d5 g2g3 c8g4 f1g2 e8d7");
    }
    let finnish = Folder::new().with("a.pgn", "1. Rf3 d5 2. g3 Lg4 *");
    finnish.build(&["--lang", "fi"]).plays("g1f3 d7d5 g2g3 c8g4");
    assert!(finnish.run(&["check"]).stderr.contains("add --notation fi"));
    // With a Cyrillic "е" and "с", and a Latin K for the knight.
    book_of("a.pgn", "1. е4 с5 2. Kf3 Фb6 3. Kpe2 *").plays("e2e4 c7c5 g1f3 d8b6 e1e2");
}

#[test]
fn english_letters_in_a_russian_book_stay_english() {
    book_of("a.md", format!("---\nlang: ru\n---\n{ROOK_ENDING}\n\n1. Kd2")).plays("e1d2");
}

#[test]
fn a_drop_is_said_as_one() {
    book_of("a.pgn", "[Variant \"Crazyhouse\"]\n\n1. e4 N@f6 2. @e5 *")
        .says(&["Knight drop on f6", "Pawn drop on e5"]);
}

#[test]
fn the_moves_of_epd_operations_are_words() {
    book_of("a.epd", "7k/8/6K1/8/8/8/8/R7 w - - bm Ra8#; am Ra7 Kf6; pv Ra7 Kg8; dm 1;").says(&[
        "Move to avoid: rook from a1 to a7; king from g6 to f6.",
        "Expected line: rook from a1 to a7; king from h8 to g8.",
        "Moves to mate: 1.",
    ]);
}

#[test]
fn a_reserved_descriptor_may_hold_a_path() {
    let block = "T:x\nV:W;\nW:Ke1;Pb5;\nB:Ke8;Pa5;\nM:W;\nP:3;\nF:C:\\games\\a b.txt\nU:a7a5;\n";
    assert_eq!(
        Folder::new().pipe(&["convert", "--to", "fen"], block).stdout,
        "4k3/8/8/pP6/8/8/8/4K3 w - a6 0 4\n"
    );
}

#[test]
fn tags_as_people_write_them() {
    book_of(
        "a.pgn",
        "[Event \"King\\'s Cup\"]\n[CurrentPosition \"4k3/8/8/8/8/8/8/R3K3 w - -\"]\n\n% tool 7\n\
         1. d4 *",
    )
    .says(&["King's Cup", "Rook on a1"])
    .never_says(&["4k3", "tool"]);
    book_of("a.md", "[pgn]\n[Event “Cup”] [Round “1″]\n1. d4 d5\n[/pgn]")
        .plays("d2d4 d7d5")
        .never_says(&["[", "“"]);
}

#[test]
fn the_reader_hears_of_an_unreachable_position_unless_it_is_allowed() {
    let (two_kings, words) =
        ("k3k3/8/8/8/8/8/8/4K3 w - - 0 1", ["No game can reach this position"]);
    book_of("a.md", two_kings).says(&words);
    book_of("a.fen", two_kings).says(&words);
    book_of("a.md", format!("<!-- rotnbook:allow illegal-position -->\n\n{two_kings}"))
        .never_says(&words);
    Folder::new()
        .with("a.fen", two_kings)
        .build(&["--allow", "illegal-position"])
        .never_says(&words);
}

#[test]
fn only_a_titled_book_keeps_its_identifier_when_it_is_edited() {
    let identifier = |moves: &str, flags: &[&str]| {
        let package =
            Folder::new().with("a.pgn", moves).build(&[&["a.pgn"], flags].concat()).package;
        package[package.find("urn:uuid:").unwrap()..][..45].to_owned()
    };
    assert_ne!(identifier("1. e4 *", &[]), identifier("1. d4 *", &[]));
    assert_eq!(identifier("1. e4 *", &["--title", "T"]), identifier("1. d4 *", &["--title", "T"]));
}

#[test]
fn an_animated_picture_rules_out_the_claim_of_no_hazard() {
    let hazard = |inner: &str| {
        let svg = format!("<svg xmlns=\"http://www.w3.org/2000/svg\">{inner}</svg>");
        let book = Folder::new()
            .with("a.md", "![A lamp that shines](a.svg)")
            .with("a.svg", svg)
            .build(&[]);
        book.package.contains("accessibilityHazard\">none")
    };
    assert!(hazard("") && !hazard("<animateTransform/>"));
}

#[test]
fn a_language_may_be_named_and_an_unknown_name_is_reported() {
    book_of("a.md", format!("---\nlanguage: Italiano\n---\n{ROOK_ENDING}")).says(&["Torre in a1"]);
    book_of("a.md", "---\nlanguage: Elvish\n---\nText.").reports(&["1:1 malformed-front-matter"]);
}

#[test]
fn a_host_may_have_any_letters() {
    book_of("a.md", "[Club](https://münchen.example/ü)")
        .reports(&[])
        .has(&["https://m%C3%BCnchen.example/%C3%BC"]);
}

#[test]
fn say_needs_no_positions_file() {
    assert_eq!(Folder::new().with("positions.toml", "[[[").run(&["say", "e4"]).code, 0);
}
