//! `import`: the manuscript is for people, and builds the same book.

use proptest::prelude::*;

use crate::common::{Folder, ROOK_ENDING, repository, seeded};

const BACK_RANK: &[u8] = include_bytes!("../books/pictures/back-rank.png");

fn text_of(folder: &Folder, book: &str) -> String {
    let out = format!("{book}.out");
    folder.run(&["build", book, "--format", "txt", "-o", &out]);
    let (_, text) =
        folder.snapshot(&out).into_iter().find(|(name, _)| name.ends_with(".txt")).unwrap();
    String::from_utf8(text).unwrap().split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Imports `book`, checks that its manuscript says the same, and returns all the Markdown.
fn imported(folder: &Folder, book: &str) -> String {
    let run = folder.run(&["import", book, "-o", "manuscript"]);
    assert!(run.code < 2, "{}", run.stderr);
    let chapters =
        folder.snapshot("manuscript").into_iter().filter(|(name, _)| name.ends_with(".md"));
    let markdown: String = chapters.map(|(_, text)| String::from_utf8(text).unwrap()).collect();
    assert_eq!(text_of(folder, "manuscript"), text_of(folder, book), "{markdown}");
    markdown
}

fn page(body: &str) -> Folder {
    Folder::new()
        .with("a.html", format!("<!DOCTYPE html><html lang=en><title>A</title><h1>A</h1>{body}"))
}

fn assert_has(markdown: &str, pieces: &[&str]) {
    for piece in pieces {
        assert!(markdown.contains(piece), "no {piece} in:\n{markdown}");
    }
}

#[test]
fn the_sample_books_are_built_the_same_again() {
    for book in ["samples/book", "tests/books/plain", "tests/books/collection"] {
        let folder = Folder::new();
        for entry in repository().join(book).read_dir().unwrap().map(Result::unwrap) {
            if entry.path().is_file() {
                let name = format!("in/{}", entry.file_name().display());
                folder.write(&name, std::fs::read(entry.path()).unwrap());
            }
        }
        imported(&folder, "in");
    }
}

#[test]
fn moves_get_letters_and_diagrams_get_fences() {
    let folder = page(&format!(
        "<p>1. e4 e5 2. ♘f3 ♞c6</p><p><b>3.</b> <b>♗b5</b> and the ♘ is attacked.</p>
         <figure><p>{ROOK_ENDING}</p><figcaption>Tal's \"last\"</figcaption></figure>"
    ));
    let markdown = imported(&folder, "a.html");
    assert_has(
        &markdown,
        &["\n1.e4 e5 2. Nf3 Nc6\n", "**3. Bb5** and the ♘", "```fen caption=", ROOK_ENDING],
    );
    assert!(!markdown.contains('\\'));
}

#[test]
fn tables_lists_notes_and_print_pages_are_kept() {
    let folder = page(
        "<table><tr><td>1. e4<td>e5<tr><td>2. Nf3<td>a | b</table>
         <table><caption>Scores</caption><tr><th colspan=2>Both<tr><td><i>One</i><td>Two</table>
         <ol type=a><li>First<li>Second</ol><ul><li>One<ul><li>Inner</ul></ul><ul><li>Other</ul>
         <dl><dt>Pin<dd>A <span lang=de>Fesselung</span></dl>\
         <blockquote><p>Quoted<br>2. twice</blockquote>
         <p>Before <span role=doc-pagebreak aria-label=7></span>after\
         <a role=doc-noteref href=#n>1</a>.
         <aside role=doc-footnote id=n>A note.</aside>",
    );
    let markdown = imported(&folder, "a.html");
    assert_has(
        &markdown,
        &["| 1. e4 | e5 |", "<!-- rotnbook:page 7 -->after[^1].", "[^1]: A note.", "lang=\"de\""],
    );
}

#[test]
fn each_chapter_has_a_file_and_links_cross_them() {
    let folder =
        page("<p><a href=#end>On</a></p><h2>Two</h2><p>Text</p><h2 id=end>Three</h2><p>More</p>");
    assert_has(&imported(&folder, "a.html"), &["[On](03-three.md#end)"]);
    assert_has(&folder.read("manuscript/03-three.md"), &["## Three {#end}"]);
    assert_eq!(folder.run(&["check", "--strict", "manuscript"]).code, 0);
    std::fs::remove_file(folder.path("a.html")).unwrap();
    folder.run(&["build", "manuscript", "--format", "html", "-o", "site"]);
    assert_has(&folder.read("site/html/03-three.html"), &["<h2 id=\"end\">"]);
}

#[test]
fn an_unconfirmed_position_stays_so_beside_its_picture() {
    let folder = page("<p><img src=b.png></p><p>Then 1. Ra8# wins.</p>").with("b.png", BACK_RANK);
    let markdown = imported(&folder, "a.html");
    assert_has(
        &markdown,
        &["![](pictures/b.png)\n\n```fen checked=false\n6k1/5ppp/8/8/8/8/5PPP/R5K1\n"],
    );
    assert_eq!(folder.run(&["check", "manuscript"]).diagnostics(), ["6:1 unchecked-position"]);
    folder.write("manuscript/positions.toml", "[\"pictures/b.png\"]\nalt = \"A shop window\"\n");
    assert!(!text_of(&folder, "manuscript").contains("Rook on a1"));
    std::fs::remove_file(folder.path("manuscript/positions.toml")).unwrap();
    folder.write("manuscript/01-a.md", markdown.replace(" checked=false", ""));
    assert_eq!(folder.run(&["check", "--strict", "manuscript"]).code, 0);
}

#[test]
fn what_the_original_loses_is_still_reported_in_the_manuscript() {
    let folder = page("<p>Watch this.</p><video src=a.mp4></video><p>Done.</p>");
    assert_has(&imported(&folder, "a.html"), &["Watch this.\n\n<!-- rotnbook:missing "]);
    assert_eq!(folder.run(&["check", "manuscript"]).diagnostics(), ["5:1 dropped-content"]);
}

#[test]
fn moves_still_go_on_from_a_diagram_in_the_middle_of_their_paragraph() {
    let folder =
        page(&format!("<p>From {ROOK_ENDING} White plays 1. Ra7 Kd8 2. Ke2 and wins.</p>"));
    folder.run(&["import", "a.html", "-o", "manuscript"]);
    assert_has(&text_of(&folder, "manuscript"), &["rook from a1 to a7"]);
}

#[test]
fn no_work_is_written_over_and_a_refusal_leaves_nothing() {
    let folder = page("<p>Words.</p>").with("mine/notes.txt", "Mine.").with("bad.pdf", "%PDF-1.4");
    folder.write("empty.md", "");
    let before = folder.snapshot(".");
    for output in ["mine", "a.html"] {
        let run = folder.run(&["import", "a.html", "-o", output]);
        assert!(run.code == 2 && run.stderr.contains("exists already"), "{}", run.stderr);
    }
    for book in ["bad.pdf", "empty.md", "absent.epub"] {
        let (import, build) =
            (folder.run(&["import", book, "-o", "new/deep"]), folder.run(&["build", book]));
        assert!(import.code > 0);
        assert_eq!((import.code, import.stderr), (build.code, build.stderr));
    }
    assert!(folder.snapshot(".") == before && !folder.path("new").exists());
    std::fs::create_dir(folder.path("empty")).unwrap();
    assert_eq!(folder.run(&["import", "a.html", "-o", "empty"]).code, 0);
}

/// Text that is full of what Markdown and its dialects take for markup.
fn awkward_paragraph() -> impl Strategy<Value = String> {
    const PIECES: [&str; 40] = [
        "*",
        "**",
        "_",
        "`",
        "\\",
        "[",
        "]",
        "(",
        ")",
        "[^x]",
        "![",
        "&lt;",
        "&lt;!--",
        "--&gt;",
        "&amp;",
        "&amp;amp;",
        "#",
        "- ",
        "7. ",
        "|",
        "~~",
        "%%",
        "{{",
        "}}",
        "{.a}",
        "^[",
        ":",
        "==",
        "+",
        "!",
        "\"",
        " ",
        " ",
        "word",
        "word",
        "<br>",
        "<b>x.</b>",
        "<i>(y</i>",
        "<b><i>z</i></b>",
        "<a href=https://example.org/a_(b)>w</a>,",
    ];
    prop::collection::vec(prop::sample::select(&PIECES[..]), 1..10).prop_map(|all| all.concat())
}

proptest! {
    #![proptest_config(seeded(8))]

    #[test]
    fn text_stays_text(paragraphs in prop::collection::vec(awkward_paragraph(), 60)) {
        let body: String = paragraphs.iter().map(|text| format!("<p>{text} end</p>")).collect();
        imported(&page(&body), "a.html");
    }
}

#[test]
fn text_that_a_machine_has_recognised_stays_marked_as_such() {
    let folder =
        Folder::new().with("a.md", "<!-- rotnbook:recognised -->\n\n# A\n\n1.e4 e5 2.Nf3\n");
    assert!(imported(&folder, "a.md").starts_with("<!-- rotnbook:recognised -->"));
}
