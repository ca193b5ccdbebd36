//! `convert`, `migrate` and `check`.

use crate::common::{Folder, ROOK_ENDING};

const BLOCK: &str = "T:White to move\nV:W;\nW:Ke1;Ra1;NL;\nB:Ke8;\nM:W;\nP:0;";

#[test]
fn convert_tells_each_kind_of_list_by_content() {
    let tsv = format!("My list\n\nName\tFEN\nOne\t{ROOK_ENDING}\n");
    let csv = format!("sep=;\nnote;\"fen\"\n\"two\nlines\";\"{ROOK_ENDING}\"\n;\n");
    let numbered = format!("1) {ROOK_ENDING} ; A note");
    let markdown = format!("# Title\n\n```fen\n{ROOK_ENDING}\n```\n");
    let pgn = format!("[FEN \"{ROOK_ENDING}\"]\n\n1. Ra8+ *\n");
    for input in [
        ROOK_ENDING,
        "4k3/8/8/8/8/8/8/R3K3 w - - id \"a;b\";",
        BLOCK,
        &BLOCK.replace('\n', " "),
        &numbered,
        &tsv,
        &csv,
        &markdown,
        &pgn,
    ] {
        let run = Folder::new().pipe(&["convert", "--to", "fen"], input);
        assert_eq!((run.stdout.trim_end(), run.stderr.as_str()), (ROOK_ENDING, ""), "{input}");
    }
}

#[test]
fn a_bad_record_is_reported_by_line_and_the_rest_go_on() {
    let run = Folder::new().pipe(&["convert"], &format!("{ROOK_ENDING}\n8/8 w\n{ROOK_ENDING}\n"));
    assert_eq!(
        (run.code, run.diagnostics(), run.stdout),
        (1, vec!["2:1 malformed-position".into()], format!("{BLOCK}\n\n{BLOCK}\n"))
    );
}

#[test]
fn blocks_survive_being_cut_into_units() {
    let folder = Folder::new();
    let fens: String =
        (1..=6000).map(|number| format!("4k3/8/8/8/8/8/8/R3K3 b - - 0 {number}\n")).collect();
    let blocks = folder.pipe(&["convert"], &fens).stdout;
    assert!(folder.pipe(&["convert", "--to", "fen"], &blocks).stdout == fens);
}

#[test]
fn convert_warns_of_what_rotn_cannot_hold() {
    for fen in ["4k3/8/8/8/8/8/8/4K3", "1r2k3/8/8/8/8/8/8/1RK4R w HBb - 0 1"] {
        assert_eq!(Folder::new().run(&["convert", fen]).diagnostics(), ["1:1 lossy-rotn"]);
    }
}

#[test]
fn a_closed_pipe_is_no_error() {
    let folder = Folder::new().with("a.fen", format!("{ROOK_ENDING}\n").repeat(20_000));
    let mut child = folder.command(&["convert", "a.fen"]).spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

#[test]
fn split_files_are_ascii_and_overwrite_nothing() {
    let folder = Folder::new()
        .with("a.epd", "4k3/8/8/8/8/8/8/R3K3 w - - id \"Perché; sì\";")
        .with("out/0001-perche-si.txt", "mine");
    assert_eq!(folder.run(&["convert", "a.epd", "--rotn", "it", "--split", "out"]).code, 0);
    assert_eq!(folder.read("out/0001-perche-si.txt"), "mine");
    assert_eq!(
        folder.read("out/0001_2-perche-si.txt"),
        "T:Perche, si\nV:B;\nB:Re1;Ta1;NL;\nN:Re8;\nM:B;\nP:0;\n"
    );
}

#[track_caller]
fn migrates(name: &str, before: &str, after: &str) {
    let folder = Folder::new().with(name, before);
    assert_eq!(folder.run(&["migrate", ".", "--check"]).code, i32::from(before != after));
    assert_eq!(folder.read(name), before);
    assert_eq!(folder.run(&["migrate", ".", "--write"]).code, 0);
    assert_eq!(folder.read(name), after);
    assert_eq!(folder.run(&["migrate", ".", "--check"]).code, 0);
}

#[test]
fn a_position_alone_is_replaced_inside_its_list_or_cell() {
    migrates(
        "a.md",
        &format!("- FEN: {ROOK_ENDING}\n- b\n"),
        &format!("- ```rotn\n  {}\n  ```\n- b\n", BLOCK.replace('\n', "\n  ")),
    );
    migrates(
        "a.md",
        &format!("| a |\n|---|\n| `{ROOK_ENDING}` |\n"),
        &format!("| a |\n|---|\n| {} |\n", BLOCK.replace('\n', " ")),
    );
}

#[test]
fn source_that_holds_more_is_kept() {
    for source in [
        format!("See {ROOK_ENDING} now."),
        format!("```chess\nfen: {ROOK_ENDING}\narrows: a1->a8\n```"),
    ] {
        migrates(
            "a.md",
            &format!("{source}\n\nEnd.\n"),
            &format!("{source}\n\n```rotn\n{BLOCK}\n```\n\nEnd.\n"),
        );
    }
}

#[test]
fn pgn_gains_comments() {
    let line = BLOCK.replace('\n', " ");
    let after = "T:Black to move V:W; W:Ke1;Ra8; B:Ke8; M:B; P:1; Z:1;";
    migrates(
        "a.pgn",
        &format!("[FEN \"{ROOK_ENDING}\"]\n\n1. Ra8+ $201 *\n"),
        &format!("[FEN \"{ROOK_ENDING}\"]\n\n{{{line}}} 1. Ra8+ $201 {{{after}}} *\n"),
    );
}

#[test]
fn a_comment_that_is_never_closed_gains_nothing() {
    let folder = Folder::new().with("a.pgn", "1. e4 {[#] unclosed");
    let run = folder.run(&["migrate", "."]);
    assert_eq!(
        (run.code, run.diagnostics(), run.stdout),
        (1, vec!["1:7 malformed-pgn".into()], String::new())
    );
}

#[test]
fn what_rotn_cannot_hold_is_left_alone() {
    let source = "4k3/8/8/8/8/8/8/4K3\n";
    migrates("a.md", source, source);
    assert_eq!(
        Folder::new().with("a.md", source).run(&["migrate", "."]).diagnostics(),
        ["1:1 lossy-rotn"]
    );
}

#[test]
fn a_description_is_refreshed_and_not_said_twice() {
    let folder = Folder::new().with("a.md", format!("{ROOK_ENDING}\n"));
    folder.run(&["migrate", ".", "--write", "--describe"]);
    folder.write("a.md", folder.read("a.md").replace("Ra1;NL;", "Rb2;"));
    folder.run(&["migrate", ".", "--write", "--describe"]);
    assert!(folder.read("a.md").contains("Rook on b2.") && !folder.read("a.md").contains("a1"));
    assert_eq!(folder.build(&[]).text.matches("Rook on b2.").count(), 1);
}

#[test]
fn a_compressed_file_stays_compressed() {
    let folder =
        Folder::new().with("a.md.zst", zstd::encode_all(ROOK_ENDING.as_bytes(), 1).unwrap());
    folder.run(&["migrate", ".", "--write"]);
    assert_eq!(
        zstd::decode_all(&folder.snapshot("")[0].1[..]).unwrap(),
        format!("```rotn\n{BLOCK}\n```").as_bytes()
    );
}

#[test]
fn a_read_only_file_is_wholly_old_or_wholly_new_and_stays_read_only() {
    let folder = Folder::new().with("a.md", ROOK_ENDING);
    let mut permissions = folder.path("a.md").metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(folder.path("a.md"), permissions.clone()).unwrap();
    // An administrator may write it all the same.
    let was_refused = std::fs::OpenOptions::new().write(true).open(folder.path("a.md")).is_err();
    let run = folder.run(&["migrate", ".", "--write"]);
    assert_eq!(
        (run.code, run.diagnostics().len()),
        (i32::from(was_refused), usize::from(was_refused))
    );
    assert_eq!(
        folder.read("a.md"),
        if was_refused { ROOK_ENDING.to_owned() } else { format!("```rotn\n{BLOCK}\n```") }
    );
    assert_eq!(folder.path("a.md").metadata().unwrap().permissions(), permissions);
}

#[test]
fn a_killed_migration_leaves_every_file_wholly_old_or_wholly_new() {
    let (old, new) = (format!("{ROOK_ENDING}\n"), format!("```rotn\n{BLOCK}\n```\n"));
    let folder =
        (0..300).fold(Folder::new(), |folder, number| folder.with(&format!("{number}.md"), &old));
    let mut child = folder.command(&["migrate", ".", "--write"]).spawn().unwrap();
    while folder.read("5.md") == old && child.try_wait().unwrap().is_none() {}
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(folder.read("5.md"), new);
    assert!((0..300).all(|number| [&old, &new].contains(&&folder.read(&format!("{number}.md")))));
}

#[test]
fn check_finds_rotn_that_contradicts_its_fen() {
    let folder = Folder::new()
        .with("a.md", format!("{ROOK_ENDING}\n\n{}\n", BLOCK.replace("Ra1;NL", "Ra2")));
    let run = folder.run(&["check"]);
    assert!(
        run.code == 0
            && run.stderr.contains("a.md:3:1: warning[position-mismatch]")
            && run.stderr.contains("a1 and a2")
    );
    assert_eq!(folder.run(&["check", "--strict"]).code, 1);
    assert_eq!(folder.run(&["check", "--strict", "--allow", "position-mismatch"]).code, 0);
    assert_eq!(folder.snapshot("").len(), 1);
}

#[test]
fn diagnostics_come_as_json_and_as_workflow_commands() {
    let folder = Folder::new().with("a,b.pgn", "1. e5 *");
    let json: serde_json::Value =
        serde_json::from_str(&folder.run(&["check", "--message-format", "json"]).stderr).unwrap();
    assert_eq!(
        (&json["file"], &json["column"], &json["severity"]),
        (&"a,b.pgn".into(), &4.into(), &"error".into())
    );
    assert!(
        folder
            .run(&["check", "--message-format", "github"])
            .stderr
            .starts_with("::error file=a%2Cb.pgn,line=1,col=4,title=illegal-move::")
    );
}
