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

    fn ask(&self, request: &str) -> String {
        let (mut stream, mut answer) = (TcpStream::connect(&self.host).unwrap(), String::new());
        stream.write_all(request.as_bytes()).unwrap();
        stream.read_to_string(&mut answer).unwrap();
        answer
    }

    fn get_as(&self, host: &str, target: &str) -> String {
        self.ask(&format!("GET {target} HTTP/1.0\r\nHost: {host}\r\n\r\n"))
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

#[test]
fn neither_a_stalled_client_nor_a_huge_request_stops_the_server() {
    let folder = Folder::new().with("a.md", "# A\n\nWords.\n");
    let preview = Preview::start(&folder, ".");
    let huge = "POST /a.html HTTP/1.1\r\nHost: localhost\r\nContent-Length: 99999999999999\r\n\r\n";
    let mut stalled = Vec::new();
    for request in ["GET /a.html HT", huge, &huge.replace("POST", "GET")] {
        let mut stream = TcpStream::connect(&preview.host).unwrap();
        stream.write_all(request.as_bytes()).unwrap();
        stalled.push(stream);
    }
    assert!(preview.get("/a.html").contains("Words."));
    drop(stalled);
    assert!(preview.get("/a.html").contains("Words."));
}

#[test]
fn only_the_review_page_can_write_and_only_a_valid_file() {
    let folder = Folder::new().with("a.md", "# A\n\nWords.\n");
    let preview = Preview::start(&folder, ".");
    let value = |target: &str, name: &str| {
        let page = preview.get(target);
        page.split(&format!("\"{name}\":\"")).nth(1).unwrap().split('"').next().unwrap().to_owned()
    };
    let (secret, digest) =
        (value("/.proof/review.html", "secret"), value("/.proof/answers", "digest"));
    let own = format!("http://{}", preview.host);
    let post = |origin: &str, secret: &str, text: &str| {
        let body = serde_json::json!({ "digest": digest, "text": text }).to_string();
        let headers =
            format!("Origin: {origin}\r\nX-Rotnbook: {secret}\r\nContent-Length: {}", body.len());
        preview.ask(&format!(
            "POST /.proof/answers HTTP/1.0\r\nHost: {}\r\n{headers}\r\n\r\n{body}",
            preview.host
        ))
    };
    assert!(post("null", &secret, "# One").contains(" 403 "));
    assert!(post(&own, "guess", "# One").contains(" 403 "));
    for invalid in ["[", "[a]\nfen = \"8/8\""] {
        assert!(post(&own, &secret, invalid).contains(" 422 "), "{invalid}");
    }
    assert!(!folder.path("positions.toml").exists());
    assert!(post(&own, &secret, "# One").contains(" 200 "));
    assert!(post(&own, &secret, "# Two").contains("has just changed"));
    assert_eq!(folder.read("positions.toml"), "# One");
}

#[test]
fn the_marks_change_no_word_and_reach_no_published_book() {
    let text = "# A\n\n**1. e4 e5 2. Nf4 Nc6**, or Re1.\n\n![](absent.png)\n\n```fen\n\
        8/8/8/8/8/8/8/K7\n```\n";
    let folder = Folder::new().with("a.md", text);
    folder.run(&["build", "a.md", "--format", "html"]);
    let (published, served) =
        (folder.read("book/html/a.html"), Preview::start(&folder, "a.md").get("/a.html"));
    assert!(
        served.contains("id=\"fault.")
            && !published.contains("fault.")
            && !published.contains("proof")
    );
    let tag = regex::Regex::new(r"<[^>]*>|\s").unwrap();
    let words = |page: &str| tag.replace_all(page.split_once("<main").unwrap().1, "").into_owned();
    assert_eq!(words(&served), words(&published));
}

#[test]
fn an_unread_diagram_costs_the_moves_under_it_and_an_allowed_warning_is_not_listed() {
    let text = "# A\n\n![](https://example.org/a.png)\n\n**1. Ra7 Kd8 2. Ke2**\n\n## B\n\n\
                <!-- rotnbook:allow illegal-position -->\n\n```fen\n8/8/8/8/8/8/8/K7\n```\n";
    let folder = Folder::new().with("a.md", text).with("b.pgn", "1. e4 e5 2. Ke3 Nc6 3. Nf3 Nf6 *");
    let options = rotnbook::Options::new();
    let proofs =
        rotnbook::proofs(&[folder.path(".")], folder.path("site"), &options, &mut ()).unwrap();
    let listed =
        proofs.faults.iter().map(|own| (own.code.map(|code| code.name()), own.line, own.cost));
    let expected =
        [(Some("picture-without-position"), 3, 3), (None, 5, 3), (Some("illegal-move"), 1, 4)];
    assert_eq!(Vec::from_iter(listed), expected);
}
