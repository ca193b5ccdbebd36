//! With default settings, nothing of the user's is destroyed and nothing private is published.

use std::time::{Duration, SystemTime};

use crate::common::{Folder, ROOK_ENDING, book_of};

const GAME: &str = "1. e4 e5 2. Nf3 *\n";
const SPANISH: &[u8] = include_bytes!("../books/pictures/spanish.png");
const BACK_RANK: &[u8] = include_bytes!("../books/pictures/back-rank.png");

fn chapter(title: &str) -> String {
    format!("# {title}\n\nFEN: {ROOK_ENDING}\n")
}

fn names_in(folder: &Folder, name: &str) -> Vec<String> {
    let names = folder.path(name).read_dir().unwrap().map(|entry| entry.unwrap().file_name());
    let mut names: Vec<_> = names.map(|name| name.into_string().unwrap()).collect();
    names.retain(|name| !name.starts_with('.'));
    names.sort();
    names
}

#[test]
fn books_share_a_folder_even_with_one_title() {
    let folder = Folder::new().with("a/games.pgn", GAME).with("b/games.pgn", "1. d4 *");
    for _ in 0..2 {
        for input in ["a/games.pgn", "b/games.pgn"] {
            assert_eq!(folder.run(&["build", input]).code, 0);
        }
        assert_eq!(names_in(&folder, "book"), ["games.epub", "games_2.epub", "html", "html-games"]);
    }
}

#[test]
fn a_book_with_a_new_title_or_a_new_chapter_replaces_itself() {
    let folder = Folder::new().with("1.md", chapter("One")).with("2.md", chapter("Two"));
    folder.run(&["build", "1.md", "--title", "Old"]);
    folder.run(&["build", "1.md", "--title", "New"]);
    folder.run(&["build", "1.md", "2.md", "--title", "New"]);
    assert_eq!(names_in(&folder, "book"), ["html", "new.epub"]);
}

#[test]
fn only_the_whole_book_gets_its_metadata() {
    let settings = "title = \"Mine\"\nisbn = \"978-0-306-40615-7\"\n";
    let folder = Folder::new().with("rotnbook.toml", settings);
    let folder = folder.with("1.md", chapter("One")).with("2.md", chapter("Two"));
    let part = folder.build(&["2.md"]);
    assert!(!part.reports(&["1:1 part-of-book"]).package.contains("9780306406157"));
    let whole = folder.build(&["1.md", "2.md"]);
    assert!(whole.reports(&[]).package.contains("9780306406157"));
    assert_eq!(names_in(&folder, "out"), ["html", "html-mine", "mine.epub", "two.epub"]);
}

#[test]
fn output_that_someone_has_changed_is_kept() {
    let folder = Folder::new().with("a.md", chapter("Rooks"));
    folder.run(&["build"]);
    folder.write("book/html/a.html", "Mine.");
    let run = folder.run(&["build"]);
    assert!(run.code == 2 && run.stderr.contains("has been changed"), "{}", run.stderr);
    assert_eq!(folder.read("book/html/a.html"), "Mine.");
}

#[test]
fn a_list_of_version_1_gives_up_only_this_books_unchanged_files() {
    let folder = Folder::new().with("a.md", chapter("Rooks"));
    for name in ["rooks-1.epub", "rooks-2.epub", "pawns.epub", "rooks.txt"] {
        folder.write(&format!("book/{name}"), "Old.");
    }
    folder.write("book/html/index.html", "<title>Rooks</title>");
    let list = "html/index.html\npawns.epub\nrooks-1.epub\nrooks-2.epub\nrooks.txt\n";
    folder.write("book/.rotnbook", list);
    let edited = std::fs::File::options().write(true).open(folder.path("book/rooks.txt")).unwrap();
    edited.set_modified(SystemTime::now() + Duration::from_secs(60)).unwrap();
    assert_eq!(folder.run(&["build", "a.md"]).code, 0);
    assert_eq!(names_in(&folder, "book"), ["html", "pawns.epub", "rooks.epub", "rooks.txt"]);
    assert_eq!(folder.run(&["build", "a.md", "--format", "txt"]).code, 2);
}

#[test]
fn a_flag_replaces_only_a_file_of_its_own_kind() {
    for flag in [["check", "--report"], ["scan", "--review"], ["convert", "-o"]] {
        let folder = Folder::new().with("a.pgn", GAME).with("b.pgn", GAME);
        assert_eq!(folder.run(&[flag[0], flag[1], "a.pgn", "b.pgn"]).code, 2);
        assert_eq!(folder.read("a.pgn"), GAME);
        for _ in 0..2 {
            assert_eq!(folder.run(&[flag[0], flag[1], "result", "b.pgn"]).code, 0);
        }
    }
}

#[test]
fn included_files_and_empty_conversions_leave_the_output_alone() {
    let text = chapter("A") + "\n{{#include part.txt}}\n";
    let folder = Folder::new().with("a.md", text).with("part.txt", "More.").with("bad.fen", "x");
    assert_eq!(folder.run(&["convert", "a.md", "-o", "part.txt"]).code, 2);
    assert_eq!(folder.run(&["convert", "bad.fen", "-o", "part.txt"]).code, 1);
    assert_eq!(folder.read("part.txt"), "More.");
}

#[test]
fn scans_at_once_write_each_entry_once() {
    let folder = Folder::new().with("a.md", "![](a.png)").with("a.png", SPANISH);
    let scans = [0; 3].map(|_| folder.command(&["scan", "--write"]).spawn().unwrap());
    for scan in scans {
        assert!(scan.wait_with_output().unwrap().status.success());
    }
    assert_eq!(folder.read("positions.toml").matches("a.png").count(), 1);
}

#[test]
fn the_authors_sentence_in_a_description_stays() {
    let pgn = format!("[FEN \"{ROOK_ENDING}\"]\n\n1. Ra7 *\n");
    for (name, text) in [("a.md", chapter("A")), ("a.pgn", pgn)] {
        let folder = Folder::new().with(name, text);
        folder.run(&[
            "migrate",
            name,
            "--describe",
            "--write",
            "--squares",
            "anna",
            "--lang",
            "de",
        ]);
        folder.write(name, folder.read(name).replace("Eva 8.", "Eva 8. Mind the king!"));
        folder.build(&[]).says(&["Mind the king!"]).never_says(&["Eva"]);
        folder.run(&["migrate", name, "--describe", "--write"]);
        let text = folder.read(name);
        assert!(text.contains("Mind the king!") && !text.contains("Eva"), "{text}");
    }
}

#[test]
fn only_the_command_line_widens_the_root() {
    let folder = Folder::new().with(".git/config", "").with("diary.md", "SECRET");
    let folder = folder.with("got/.env", "HIDDEN").with("got/a.md", "# A\n\n{{#include .env}}\n");
    folder.write("got/rotnbook.toml", "files = [\"a.md\", \"../diary.md\"]");
    let book = folder.build(&["got"]);
    book.reports(&["1:1 outside-root", "3:1 outside-root"]).never_says(&["SECRET", "HIDDEN"]);
    folder.build(&["got", "--root", "."]).says(&["SECRET"]).never_says(&["HIDDEN"]);
    folder.write("got/rotnbook.toml", "stylesheet = \"../diary.md\"");
    assert_eq!(folder.run(&["build", "got"]).code, 2);
}

#[test]
fn drafts_and_hidden_text_stay_private() {
    let hidden =
        "<div hidden>\n\nSECRET\n\n- [SECRET](https://SECRET.org)\n\n```\nSECRET\n```\n\n</div>";
    let text = format!("# A\n\n{hidden}\n\n{{% comment %}}SECRET{{% endcomment %}} Shown.\n");
    let book = Folder::new()
        .with("a.md", text)
        .with("b.md", "+++\ndraft = true\n+++\nSECRET")
        .with("_drafts/c.md", "SECRET")
        .with("d.pgn", format!("%SECRET\n[Annotator \"SECRET@example.org\"]\n\n{GAME}"))
        .build(&["--strict"]);
    assert!(!book.says(&["Shown."]).markup.contains("SECRET"), "{}", book.markup);
    assert_eq!((book.run.code, book.run.diagnostics().len()), (0, 6), "{}", book.run.stderr);
}

#[test]
fn a_dialect_needs_evidence_and_a_doubt_is_reported() {
    let text = "# A\n\nFrom 50%% to 70%%. We\nimport \"clocks\"\nnow. %%Ask Ann.%%\n";
    let book = book_of("a.md", text);
    book.says(&["50%% to 70%%", "clocks"]).never_says(&["Ann"]).reports(&["5:6 dropped-content"]);
    let vault =
        Folder::new().with(".obsidian/app.json", "").with("a.md", "# A\n\nBy 1%% Ann %%.\n");
    vault.build(&[]).never_says(&["Ann"]).reports(&[]);
}

#[test]
fn code_pages_are_detected_and_a_mixture_is_reported() {
    for (encoding, comment) in [
        (encoding_rs::WINDOWS_1251, "Белые занимают центр и готовят атаку"),
        (encoding_rs::WINDOWS_1250, "Bílý obsazuje střed a připravuje útok"),
    ] {
        book_of("a.pgn", encoding.encode(&format!("1. e4 {{{comment}}} *")).0).says(&[comment]);
    }
    book_of("a.pgn", b"1. e4 {K\xf6ln}\ne5 {K\xc3\xb6ln} *").reports(&["2:1 undecodable-text"]);
}

#[test]
fn the_position_of_a_replaced_picture_is_not_spoken() {
    let folder = Folder::new().with("a.md", "# A\n\n![](a.png)\n").with("a.png", SPANISH);
    folder.run(&["scan", "--write"]);
    folder.write("a.png", BACK_RANK);
    let book = folder.build(&[]);
    assert!(book.rotn.is_empty() && book.run.stderr.contains("position-mismatch"));
}

#[test]
fn settings_that_have_no_effect_are_reported() {
    let folder = Folder::new().with("a.md", chapter("A")).with("positions (1).toml", "");
    folder.write("positions.toml", format!("\n[\"no.png\"]\nfen = \"{ROOK_ENDING}\"\n"));
    folder.build(&[]).reports(&["1:1 unused-setting", "2:1 unused-setting"]);
    let fence = |info: &str| book_of("a.md", format!("# A\n\n```fen {info}\n{ROOK_ENDING}\n```\n"));
    fence("squares=b3,b5 flip").reports(&[]).says(&["Black's side", "b3 and b5"]);
    for info in ["captoin=x", "squares=b3,z9", "view=blak"] {
        fence(info).reports(&["3:1 unused-setting"]);
    }
}

#[test]
fn a_board_is_never_decorative() {
    let folder = Folder::new().with("a.md", "# A\n\n![](a.png)\n").with("a.png", SPANISH);
    folder.write("positions.toml", "[\"a.png\"]\nalt = \"\"\n");
    folder.build(&[]).reports(&["3:1 unchecked-position"]);
}

#[test]
fn a_file_that_is_not_read_says_why() {
    let folder = Folder::new().with("a.md", chapter("A")).with("~$a.docx", "").with("b.tex", "");
    folder.write("c.pgn", "<!DOCTYPE html><p>Not found");
    folder.build(&[]).reports(&["1:1 skipped-book", "1:1 unreadable-file"]).never_says(&["found"]);
}

#[test]
fn a_table_may_have_a_second_heading_row_or_a_fence() {
    let table = format!("FEN,Title\nposition,text\n{ROOK_ENDING},Lone rook\n");
    for (name, text) in [("a.csv", table.clone()), ("a.csv", format!("```csv\n{table}```\n"))] {
        book_of(name, text).reports(&[]).says(&["Lone rook"]).never_says(&["```", "text:"]);
    }
}

#[test]
fn a_book_that_lacks_something_claims_less() {
    let sufficient = "accessModeSufficient\">textual<";
    assert!(book_of("a.html", "<p>A<script>x()</script>").package.contains(sufficient));
    assert!(!book_of("a.html", "<p>A<iframe></iframe>").package.contains(sufficient));
    let folder = Folder::new().with("rotnbook.toml", "certified-by = \"A\"");
    assert_eq!(folder.with("a.md", "Then 12. Zf3 won.").run(&["build"]).code, 2);
}

#[test]
fn settings_cannot_steer_the_terminal() {
    let folder = Folder::new().with("rotnbook.toml", "language = \"\\u001b[2J\"");
    let run = folder.with("a.md", "A").run(&["check"]);
    assert!(run.code == 2 && !run.stderr.contains('\u{1b}'), "{:?}", run.stderr);
}
