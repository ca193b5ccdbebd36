//! Every output of the small books in `tests/books`. The other tests say what is right; these show
//! whatever a change does besides. `cargo insta review` accepts a change that is meant.

use crate::common::{Folder, repository};

fn copy_of(book: &str) -> Folder {
    let (folder, root) = (Folder::new(), repository().join("tests/books").join(book));
    for entry in root.read_dir().unwrap().map(Result::unwrap) {
        folder.write(entry.file_name().to_str().unwrap(), std::fs::read(entry.path()).unwrap());
    }
    folder
}

fn outputs_stay_the_same(name: &str) {
    let folder = copy_of(name);
    let book = folder.build(&["--format", "epub,html,txt", "--title", "Book"]);
    let is_page = |(name, _): &(String, Vec<u8>)| name.ends_with(".html");
    let pages = folder.snapshot("out/html").into_iter().filter(is_page);
    let site: String = pages.map(|(_, bytes)| String::from_utf8(bytes).unwrap()).collect();
    for (output, text) in [
        ("diagnostics", book.run.stderr),
        ("epub", book.package + &book.markup),
        ("site", site),
        ("text", folder.read("out/book.txt")),
        ("convert", folder.run(&["convert", "."]).stdout),
        ("migrate", folder.run(&["migrate", "--describe", "."]).stdout),
    ] {
        insta::assert_snapshot!(format!("{name}-{output}"), text);
    }
}

#[test]
fn markdown() {
    outputs_stay_the_same("markdown");
}

#[test]
fn plain_text() {
    outputs_stay_the_same("plain");
}

#[test]
fn games_and_positions() {
    outputs_stay_the_same("collection");
}
