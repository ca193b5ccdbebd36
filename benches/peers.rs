//! Times rotnbook beside whichever of pgn-extract, pandoc, mdBook,
//! pdftotext and python-chess are installed.
//!
//! The input is generated from a fixed seed. `cargo bench -- large` adds five million positions
//! and a gigabyte of PGN, which need GNU time for their peak memory and about 4 GB of disk.

use std::error::Error;
use std::fmt::Write as _;
use std::fs::{self, File};
use std::io::Write as _;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use shakmaty::fen::Fen;
use shakmaty::san::SanPlus;
use shakmaty::{Chess, EnPassantMode, Position};

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

const ROTNBOOK: &str = env!("CARGO_BIN_EXE_rotnbook");

/// This many different games are repeated to make each collection.
const GAMES: usize = 1000;
const MOVES: usize = 40;

const PYTHON_CHESS: &str = "import chess, sys
for fen in open(sys.argv[1]):
    board = chess.Board(fen)
    board.is_valid()
    for side in chess.COLORS:
        for kind in chess.PIECE_TYPES:
            print(*sorted(map(chess.square_name, board.pieces(kind, side))))";

/// The same games as PGN, as annotated Markdown, and as the FEN after each move.
#[derive(Default)]
struct Samples {
    pgn: String,
    markdown: String,
    fens: String,
}

fn generate() -> Outcome<Samples> {
    let mut random = fastrand::Rng::with_seed(1851);
    let mut samples = Samples::default();
    let Samples { pgn, markdown, fens } = &mut samples;
    for game in 1..=GAMES {
        writeln!(
            pgn,
            "[Event \"Open\"]\n[Site \"Town\"]\n[Date \"2001.02.03\"]\n[Round \"{game}\"]"
        )?;
        writeln!(pgn, "[White \"Player {game}\"]\n[Black \"Rival {game}\"]\n[Result \"*\"]\n")?;
        writeln!(markdown, "## Game {game}\n")?;
        let mut board = Chess::new();
        for number in 1..=MOVES {
            let mut pair = Vec::new();
            while pair.len() < 2
                && let Some(chosen) = random.choice(board.legal_moves())
            {
                pair.push(SanPlus::from_move_and_play_unchecked(&mut board, chosen).to_string());
                writeln!(fens, "{}", Fen::from_position(&board, EnPassantMode::Legal))?;
            }
            let Some(first) = pair.first() else { break };
            write!(
                pgn,
                "{number}. {}{}",
                pair.join(" "),
                if number % 5 == 0 { "\n" } else { " " }
            )?;
            writeln!(markdown, "{number}. {}", pair.join(" "))?;
            if number % 4 == 0 {
                writeln!(
                    markdown,
                    "\nThe move {first} looks *natural* enough, but it leaves the centre \
                     open, and the"
                )?;
                writeln!(
                    markdown,
                    "other side now has time to bring a piece to a better square before \
                     it strikes.\n"
                )?;
            }
        }
        writeln!(pgn, "*\n")?;
        writeln!(
            markdown,
            "\n```fen\n{}\n```\n",
            Fen::from_position(&board, EnPassantMode::Legal)
        )?;
    }
    Ok(samples)
}

/// Writes `text` again and again until the file has at least `bytes`.
fn fill(path: &Path, text: &str, bytes: usize) -> Outcome {
    let mut file = File::create(path)?;
    (0..bytes.div_ceil(text.len())).try_for_each(|_| file.write_all(text.as_bytes()))?;
    Ok(())
}

struct Bench<'a> {
    folder: &'a Path,
}

impl Bench<'_> {
    /// The best of `runs` wall times in seconds, or `None` if the program is missing or fails.
    fn time(&self, runs: usize, program: &str, arguments: &[&str]) -> Option<f64> {
        let once = |_| {
            let mut command = Command::new(program);
            command
                .args(arguments)
                .current_dir(self.folder)
                .stdout(Stdio::null())
                .stderr(Stdio::null());
            let started = Instant::now();
            command.status().ok()?.success().then(|| started.elapsed().as_secs_f64())
        };
        (0..runs).map(once).collect::<Option<Vec<f64>>>()?.into_iter().reduce(f64::min)
    }

    fn compare(&self, arguments: &str, peer: &str, theirs: Option<f64>) -> Outcome {
        let ours = self
            .time(3, ROTNBOOK, &Vec::from_iter(arguments.split(' ')))
            .ok_or("rotnbook failed")?;
        match theirs {
            Some(theirs) => println!(
                "{arguments}: {ours:.2} s; {peer}: {theirs:.2} s; {:.1} times as fast",
                theirs / ours
            ),
            None => println!("{arguments}: {ours:.2} s; {peer} is not installed"),
        }
        Ok(())
    }

    fn weigh(&self, arguments: &str) -> Outcome {
        let timed = Vec::from_iter(
            ["-f", "%M", "-o", "memory", ROTNBOOK].into_iter().chain(arguments.split(' ')),
        );
        let seconds =
            self.time(1, "time", &timed).ok_or("GNU time is not installed, or rotnbook failed")?;
        let kilobytes: u64 = fs::read_to_string(self.folder.join("memory"))?.trim().parse()?;
        println!("{arguments}: {seconds:.1} s, {} MB at the peak", kilobytes / 1024);
        Ok(())
    }

    fn games(&self, pgn: &str) -> Outcome {
        fill(&self.folder.join("games.pgn"), pgn, 40_000_000)?;
        let peer = self.time(2, "pgn-extract", &["-s", "--quiet", "-Wxlalg", "games.pgn"]);
        self.compare("check games.pgn", "pgn-extract", peer)?;
        self.compare("build games.pgn --format epub --pictures none", "pgn-extract", peer)?;
        self.compare("build games.pgn --format epub", "pgn-extract", peer)
    }

    fn positions(&self, fens: &str) -> Outcome {
        /// The script is too slow for the whole list, so it gets one copy of this many.
        const COPIES: u8 = 15;
        fs::write(self.folder.join("few.fen"), fens)?;
        fill(&self.folder.join("many.fen"), fens, usize::from(COPIES) * fens.len())?;
        let peer = self
            .time(1, "python3", &["-c", PYTHON_CHESS, "few.fen"])
            .map(|seconds| seconds * f64::from(COPIES));
        self.compare("convert many.fen", "python-chess", peer)
    }

    fn manuscript(&self, markdown: &str) -> Outcome {
        fs::create_dir(self.folder.join("src"))?;
        let games: Vec<&str> = markdown.split("## ").skip(1).collect();
        let (mut summary, mut names) = (String::new(), Vec::new());
        for (index, chapter) in games.chunks(GAMES / 10).enumerate() {
            writeln!(summary, "- [Part {index}]({index}.md)")?;
            names.push(format!("src/{index}.md"));
            fs::write(
                self.folder.join(&names[index]),
                format!("# Part {index}\n\n## {}", chapter.join("## ")),
            )?;
        }
        fs::write(self.folder.join("src/SUMMARY.md"), summary)?;
        fs::write(self.folder.join("book.toml"), "[output.html.search]\nenable = false\n")?;
        let flags = ["-f", "gfm", "--metadata", "title=x", "-o", "x.epub"].into_iter();
        let pandoc =
            self.time(1, "pandoc", &Vec::from_iter(flags.chain(names.iter().map(String::as_str))));
        self.compare("build src --format epub -o out", "pandoc", pandoc)?;
        self.compare(
            "build src --format html -o out",
            "mdBook",
            self.time(3, "mdbook", &["build", "-d", "mdbook"]),
        )
    }

    /// The manuscript in the other formats. pandoc and Chromium make them.
    fn formats(&self) -> Outcome {
        let chapters = ["src/0.md", "src/1.md", "src/2.md"];
        let make = |name| {
            self.time(1, "pandoc", &[&["-s", "-M", "title=x", "-o", name], &chapters[..]].concat())
        };
        let pandoc = |name| self.time(1, "pandoc", &[name, "-M", "title=x", "-o", "x.epub"]);
        for name in ["a.docx", "a.html"].into_iter().filter(|name| make(name).is_some()) {
            self.compare(&format!("build {name} --format epub -o out"), "pandoc", pandoc(name))?;
        }
        let chromium = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/browser/chromium.sh");
        if self.time(1, chromium, &["--headless", "--print-to-pdf=a.pdf", "a.html"]).is_some() {
            self.compare(
                "build a.pdf --format epub -o out",
                "pdftotext",
                self.time(2, "pdftotext", &["-layout", "a.pdf"]),
            )?;
        }
        Ok(())
    }

    fn pictures(&self) -> Outcome {
        const PICTURES: usize = 200;
        let mut text = String::from("# Pictures\n");
        for number in 0..PICTURES {
            fs::write(
                self.folder.join(format!("{number}.png")),
                include_bytes!("../tests/books/pictures/spanish.png"),
            )?;
            writeln!(text, "\n![]({number}.png)")?;
        }
        fs::write(self.folder.join("pictures.md"), text)?;
        let peer = self.time(1, "pandoc", &["pictures.md", "-M", "title=x", "-o", "x.epub"]);
        self.compare("build pictures.md --format epub -o out", "pandoc", peer)
    }

    fn large(&self, samples: &Samples) -> Outcome {
        let line_bytes = samples.fens.len().div_ceil(samples.fens.lines().count());
        fill(&self.folder.join("five-million.fen"), &samples.fens, 5_000_000 * line_bytes)?;
        self.weigh("convert five-million.fen")?;
        fill(&self.folder.join("gigabyte.pgn"), &samples.pgn, 1_000_000_000)?;
        self.weigh("build gigabyte.pgn --format epub --pictures none")
    }
}

fn main() -> Outcome {
    let folder = tempfile::tempdir()?;
    let (bench, samples) = (Bench { folder: folder.path() }, generate()?);
    println!("{:.1} MB of Markdown", samples.markdown.len() as f64 / 1e6);
    bench.games(&samples.pgn)?;
    bench.positions(&samples.fens)?;
    bench.manuscript(&samples.markdown)?;
    bench.formats()?;
    bench.pictures()?;
    if std::env::args().any(|argument| argument == "large") {
        bench.large(&samples)?;
    }
    Ok(())
}
