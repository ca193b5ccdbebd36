//! How good a book is, as `build` and `check` tell it.

use crate::common::{Folder, picture};
use serde_json::json;

fn book() -> Folder {
    Folder::new()
        .with(
            "a.md",
            "# A\n\n1. e4 e5 2. Nf3 Nc6 3. Bb5\n\n![](spanish.png)\n\n# B\n\n![](ending.png)\n\n\
             ![](photo.png)\n\nOnce 40. Qxh7+ won, and 41. Zg7 is no move.\n",
        )
        .with("b.pgn", "1. d4 d5 (1... Nf6) *")
        .with("spanish.png", include_bytes!("../books/pictures/spanish.png"))
        .with("ending.png", include_bytes!("../books/pictures/back-rank.png"))
        .with("photo.png", picture(20, 20, "photo.png"))
}

#[test]
fn coverage_is_said_and_written_for_the_book_and_for_each_file() {
    let folder = book();
    for command in ["check", "build"] {
        let run = folder.run(&[command, "--report", "report.json"]);
        let sentence = "Coverage: of 4 diagrams, 1 given, 1 confirmed by the moves, 1 read but not \
            confirmed and 1 missing; of 10 moves, 8 played, 1 spoken as notation and \
            1 left raw.\n";
        assert!(run.stderr.ends_with(sentence), "{}", run.stderr);
        let report: serde_json::Value = serde_json::from_str(&folder.read("report.json")).unwrap();
        assert_eq!(report["book"]["moves"], json!({ "played": 8, "spoken": 1, "raw": 1 }));
        assert_eq!(
            report["files"][0]["diagnostics"],
            json!({ "picture-without-position": 1, "unchecked-position": 1 })
        );
        let games = json!({
            "file": "b.pgn",
            "diagnostics": {},
            "moves": { "played": 3, "spoken": 0, "raw": 0 },
            "diagrams": { "given": 1, "confirmed": 0, "read": 0, "missing": 0 },
        });
        assert_eq!(report["files"][1], games);
    }
}

#[test]
fn the_library_has_the_same_figures() -> rotnbook::Result<()> {
    let folder = book();
    let report = rotnbook::check(&[folder.path("")], &rotnbook::Options::new(), &mut ())?;
    assert_eq!(
        (report.coverage.diagrams_confirmed, report.coverage_by_file[1].1.moves_played),
        (1, 3)
    );
    assert_eq!(report.coverage.diagnostics[&rotnbook::Code::UncheckedPosition], 1);
    Ok(())
}

#[test]
fn a_report_never_replaces_an_input() {
    let folder = book();
    assert_eq!(folder.run(&["check", "--report", "./b.pgn"]).code, 2);
    assert!(folder.read("b.pgn").starts_with("1. d4"));
}

#[test]
fn after_ten_of_one_kind_the_rest_are_counted() {
    let folder =
        Folder::new().with("a.md", "# A\n\n".to_owned() + &"[a](missing.md)\n\n".repeat(13));
    let run = folder.run(&["check"]);
    assert_eq!(run.diagnostics().len(), 10);
    assert!(
        run.stderr.contains("And 3 more of the kind dead-link; --message-format full")
            && run.stderr.contains("13 warnings")
    );
    assert_eq!(folder.run(&["check", "--message-format", "full"]).diagnostics().len(), 13);
}

#[test]
fn an_error_has_the_systems_for_its_source() {
    let folder = book();
    let options = rotnbook::Options::new().report(folder.path("no/such/folder.json"));
    let error = rotnbook::check(&[folder.path("b.pgn")], &options, &mut ()).unwrap_err();
    let source = std::error::Error::source(&error)
        .and_then(|source| source.downcast_ref::<std::io::Error>());
    assert_eq!(source.map(std::io::Error::kind), Some(std::io::ErrorKind::NotFound));
}
