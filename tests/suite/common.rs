//! Runs the program on files in a temporary folder, and reads back what it wrote.

use std::fs;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use proptest::test_runner::{Config, RngSeed};

pub(crate) const ROOK_ENDING: &str = "4k3/8/8/8/8/8/8/R3K3 w - - 0 1";

pub(crate) fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// The same cases on every run.
pub(crate) fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1851), failure_persistence: None, ..Config::default() }
}

pub(crate) struct Folder(tempfile::TempDir);

pub(crate) struct Run {
    pub(crate) code: i32,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

impl Run {
    /// Each diagnostic as `line:column code`.
    pub(crate) fn diagnostics(&self) -> Vec<String> {
        let pattern = regex::Regex::new(r"(?m):(\d+:\d+): \w+\[([a-z-]+)\]").unwrap();
        pattern
            .captures_iter(&self.stderr)
            .map(|found| format!("{} {}", &found[1], &found[2]))
            .collect()
    }
}

impl Folder {
    pub(crate) fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub(crate) fn with(self, name: &str, content: impl AsRef<[u8]>) -> Self {
        self.write(name, content);
        self
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    pub(crate) fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Every file under `name` with its bytes, in order.
    pub(crate) fn snapshot(&self, name: &str) -> Vec<(String, Vec<u8>)> {
        let root = self.path(name);
        let files = walkdir::WalkDir::new(&root)
            .sort_by_file_name()
            .into_iter()
            .map(Result::unwrap)
            .filter(|entry| entry.file_type().is_file());
        files
            .map(|file| {
                (
                    file.path().strip_prefix(&root).unwrap().display().to_string(),
                    fs::read(file.path()).unwrap(),
                )
            })
            .collect()
    }

    pub(crate) fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_rotnbook"));
        command.args(arguments).current_dir(self.0.path()).env_remove("SOURCE_DATE_EPOCH");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub(crate) fn run(&self, arguments: &[&str]) -> Run {
        self.pipe(arguments, "")
    }

    pub(crate) fn pipe(&self, arguments: &[&str], input: &str) -> Run {
        let mut child = self.command(arguments).spawn().unwrap();
        let (mut stdin, input) = (child.stdin.take().unwrap(), input.to_owned());
        std::thread::spawn(move || stdin.write_all(input.as_bytes()));
        let output = child.wait_with_output().unwrap();
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert!(matches!(output.status.code(), Some(0..=2)), "crashed: {stderr}");
        Run { code: output.status.code().unwrap(), stdout, stderr }
    }

    /// Builds the folder into `out`, and reads the first volume back.
    pub(crate) fn build(&self, flags: &[&str]) -> Book {
        let run = self.run(&[&["build", "-o", "out"], flags].concat());
        let epub = self.snapshot("out").into_iter().find(|(name, _)| name.ends_with(".epub"));
        assert!(epub.is_some(), "no EPUB: {}", run.stderr);
        Book::read(epub.unwrap().1, run)
    }
}

/// The book that one file makes.
pub(crate) fn book_of(name: &str, content: impl AsRef<[u8]>) -> Book {
    Folder::new().with(name, content).build(&["--format", "epub"])
}

/// An EPUB. Reading it proves that every page is well-formed.
pub(crate) struct Book {
    pub(crate) run: Run,
    pub(crate) package: String,
    pub(crate) nav: String,
    /// The markup of all pages but the contents, in reading order.
    pub(crate) markup: String,
    /// What a listener hears: all text but the ROTN.
    pub(crate) text: String,
    /// The moves that were played on a board.
    pub(crate) played: String,
    pub(crate) rotn: Vec<String>,
}

impl Book {
    pub(crate) fn read(epub: Vec<u8>, run: Run) -> Self {
        let mut archive = zip::ZipArchive::new(std::io::Cursor::new(epub)).unwrap();
        let mut file = |name: &str| {
            let mut text = String::new();
            archive.by_name(&format!("OEBPS/{name}")).unwrap().read_to_string(&mut text).unwrap();
            text.replacen("<!DOCTYPE html>", "", 1)
        };
        let package = file("content.opf");
        let nav = file("nav.xhtml");
        roxmltree::Document::parse(&nav).unwrap();
        let spine = roxmltree::Document::parse(&package).unwrap();
        let (mut markup, mut text, mut played, mut rotn) =
            (String::new(), String::new(), Vec::new(), Vec::new());
        for name in
            spine.descendants().filter_map(|item| item.attribute("idref")?.strip_prefix("id_"))
        {
            let source = file(name);
            let page = roxmltree::Document::parse(&source).unwrap();
            for node in
                page.descendants().find(|node| node.has_tag_name("body")).unwrap().descendants()
            {
                played.extend(node.attribute("data-uci").map(str::to_owned));
                match node.text().filter(|_| node.is_text()) {
                    Some(block) if node.parent().unwrap().attribute("class") == Some("rotn") => {
                        rotn.push(block.to_owned())
                    }
                    words => text.extend(words),
                }
            }
            markup.push_str(&source);
        }
        let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
        assert!(markup.matches("<body>").count() > 1, "the book has only its title page");
        Self { run, package, nav, markup, text, played: played.join(" "), rotn }
    }

    pub(crate) fn fens(&self) -> Vec<String> {
        self.rotn
            .iter()
            .map(|block| rotnbook::Position::from_rotn(block).unwrap().to_fen())
            .collect()
    }

    #[track_caller]
    pub(crate) fn says(&self, phrases: &[&str]) -> &Self {
        let mut rest = self.text.as_str();
        for phrase in phrases {
            assert!(
                rest.contains(phrase),
                "{phrase:?} is missing or out of order in {:?}",
                self.text
            );
            rest = &rest[rest.find(phrase).unwrap() + phrase.len()..];
        }
        self
    }

    #[track_caller]
    pub(crate) fn has(&self, pieces: &[&str]) -> &Self {
        for piece in pieces {
            assert!(self.markup.contains(piece), "{piece:?} is not in {}", self.markup);
        }
        self
    }

    #[track_caller]
    pub(crate) fn never_says(&self, phrases: &[&str]) -> &Self {
        for phrase in phrases {
            assert!(!self.text.contains(phrase), "{phrase:?} is in {:?}", self.text);
        }
        self
    }

    #[track_caller]
    pub(crate) fn reports(&self, diagnostics: &[&str]) -> &Self {
        assert_eq!(self.run.diagnostics(), diagnostics, "{}", self.run.stderr);
        self
    }

    #[track_caller]
    pub(crate) fn plays(&self, moves: &str) -> &Self {
        assert_eq!(self.played, moves, "{}", self.text);
        self
    }
}

/// A plain picture of this size, in the format that `name` ends with.
pub(crate) fn picture(width: u32, height: u32, name: &str) -> Vec<u8> {
    let mut bytes = std::io::Cursor::new(Vec::new());
    image::RgbImage::new(width, height)
        .write_to(&mut bytes, image::ImageFormat::from_path(name).unwrap())
        .unwrap();
    bytes.into_inner()
}

/// A chequered board on which some squares have a blot that is no man.
pub(crate) fn blotted_board() -> Vec<u8> {
    let shade = |x: u32, y: u32| {
        let is_blot = (x / 40 * 3 + y / 40).is_multiple_of(7)
            && (x % 40).abs_diff(20) + (y % 40).abs_diff(20) < 14;
        image::Luma([if is_blot { 0_u8 } else { [235, 150][(x / 40 + y / 40) as usize % 2] }])
    };
    let mut bytes = std::io::Cursor::new(Vec::new());
    image::GrayImage::from_fn(320, 320, shade)
        .write_to(&mut bytes, image::ImageFormat::Png)
        .unwrap();
    bytes.into_inner()
}

/// A zip archive of these files.
pub(crate) fn zipped(files: &[(&str, impl AsRef<[u8]>)]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, content) in files {
        archive.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(content.as_ref()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// The moves of each game of a PGN file on one line, without comments or result. The placement of
/// a set-up position comes first.
pub(crate) fn movetexts(pgn: &str) -> Vec<String> {
    let noise =
        regex::Regex::new(r#"(?m)\{[^}]*\}|^\[FEN "| [wb] \S+ \S+ \d+ \d+"\]$|^\[.*\]$"#).unwrap();
    let movetext = |game: &str| {
        let bare = noise.replace_all(game, " ").into_owned();
        let mut words: Vec<&str> = bare.split_whitespace().collect();
        words.pop();
        // Whether Black's move repeats its number depends on the comments.
        let kept = (0..words.len()).filter(|&at| {
            !words[at].ends_with("...")
                || at == 0
                || words[at - 1] == "("
                || words[at - 1].contains('/')
        });
        kept.map(|at| words[at]).collect::<Vec<_>>().join(" ").replace("( ", "(").replace(" )", ")")
    };
    pgn.split("[Event ").skip(1).map(|game| movetext(&format!("[Event {game}"))).collect()
}
