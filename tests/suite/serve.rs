//! The preview.

use std::io::{BufRead, BufReader, Lines, Read, Write};
use std::net::TcpStream;
use std::process::{Child, ChildStderr};

use crate::common::Folder;

struct Preview {
    child: Child,
    said: Lines<BufReader<ChildStderr>>,
    host: String,
}

impl Preview {
    fn start(folder: &Folder, path: &str) -> Self {
        let mut child = folder.command(&["serve", path, "--port", "0"]).spawn().unwrap();
        let said = BufReader::new(child.stderr.take().unwrap()).lines();
        let mut preview = Self { child, said, host: String::new() };
        preview.host = preview.until("Serving").split('/').nth(2).unwrap().to_owned();
        preview
    }

    fn until(&mut self, words: &str) -> String {
        self.said.by_ref().map(Result::unwrap).find(|line| line.contains(words)).unwrap()
    }

    fn get_as(&self, host: &str, target: &str) -> String {
        let (mut stream, mut answer) = (TcpStream::connect(&self.host).unwrap(), String::new());
        write!(stream, "GET {target} HTTP/1.0\r\nHost: {host}\r\n\r\n").unwrap();
        stream.read_to_string(&mut answer).unwrap();
        answer
    }

    fn get(&self, target: &str) -> String {
        self.get_as(&self.host, target)
    }
}

impl Drop for Preview {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).unwrap();
    }
}

#[test]
fn a_change_is_built_and_a_failed_build_keeps_the_last_good_site() {
    let folder = Folder::new().with("a.md", "# A\n\nFirst words.\n");
    let mut preview = Preview::start(&folder, ".");
    assert!(
        preview.host.starts_with("127.0.0.1:") && preview.get("/a.html").contains("First words.")
    );
    folder.write("a.md", "# A\n\nSecond words.\n");
    preview.until("Built the site");
    folder.write("rotnbook.toml", "titel = 1");
    preview.until("keeps the last good book");
    assert!(preview.get("/a.html").contains("Second words."));
    assert!(!folder.path("book").exists());
}

#[test]
fn only_the_built_site_is_served_and_only_to_this_computer() {
    let folder = Folder::new().with("a.md", "# A\n\nWords.\n");
    let preview = Preview::start(&folder, ".");
    assert!(preview.get("/?x").contains(" 200 "));
    for target in ["/a.md", "/../a.md", "/%2e%2e/a.md"] {
        assert!(preview.get(target).contains(" 404 "), "{target}");
    }
    assert!(preview.get_as("example.org", "/a.html").contains(" 403 "));
    let port = preview.host.rsplit(':').next().unwrap();
    let second = folder.run(&["serve", "--port", port]);
    assert!(second.code == 2 && second.stderr.contains("choose another with --port"));
}

#[test]
fn a_folder_that_is_deleted_and_made_again_is_still_followed() {
    let folder = Folder::new().with("notes/a.md", "# A\n\nFirst words.\n");
    let mut preview = Preview::start(&folder, "notes");
    std::fs::remove_dir_all(folder.path("notes")).unwrap();
    preview.until("keeps the last good book");
    folder.write("notes/a.md", "# A\n\nSecond words.\n");
    preview.until("Built the site");
    // The site is shown just after that is said, and before the next build starts.
    folder.write("notes/rotnbook.toml", "titel = 1");
    preview.until("keeps the last good book");
    assert!(preview.get("/a.html").contains("Second words."));
}
