//! Flags that several commands share.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::str::FromStr;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use rotnbook::{
    Code, Diagrams, Dialect, MoveStyle, Notation, Options, Pictures, ScanMode, Side, Solutions,
    Squares,
};

use super::console::{Console, MessageFormat};

const NO_ROTN: &str = "none";

/// A parser whose values show in the help and in shell completions.
pub(super) fn one_of<T>(
    all: &'static [T],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T>
where
    T: FromStr<Err = rotnbook::Error> + Copy + Send + Sync + 'static,
{
    PossibleValuesParser::new(all.iter().map(|&value| name(value)))
        .try_map(|word| word.parse::<T>())
}

fn dialect_or_none() -> PossibleValuesParser {
    PossibleValuesParser::new(Dialect::ALL.iter().map(|dialect| dialect.name()).chain([NO_ROTN]))
}

/// Sets an option only if its flag was given, so that `rotnbook.toml` decides otherwise.
pub(super) trait Given: Sized {
    fn given<T>(self, value: Option<T>, set: impl FnOnce(Self, T) -> Self) -> Self {
        match value {
            Some(value) => set(self, value),
            None => self,
        }
    }
}

impl Given for Options {}

#[derive(Args)]
#[command(next_help_heading = "Speech")]
pub(super) struct Speech {
    /// The language, as a tag. There are packs for en, it, de, es and fr
    #[arg(long, value_name = "TAG")]
    lang: Option<String>,
    /// How fully moves are spoken. The default is verbose
    #[arg(long, value_name = "STYLE", value_parser = one_of(MoveStyle::ALL, MoveStyle::name))]
    moves: Option<MoveStyle>,
    /// How the file of a square is named. The default is letters
    #[arg(long, value_name = "ALPHABET", value_parser = one_of(Squares::ALL, Squares::name))]
    squares: Option<Squares>,
    /// Call this side "you" and the other "I"
    #[arg(long, value_name = "SIDE", value_parser = one_of(Side::ALL, Side::name))]
    perspective: Option<Side>,
    /// Speak moves in the English of this year. Styles change at 1980, 1850 and 1700
    #[arg(long, allow_negative_numbers = true)]
    year: Option<i32>,
}

impl Speech {
    pub(super) fn apply(self, options: Options) -> Options {
        options
            .given(self.lang, Options::language)
            .given(self.moves, Options::moves)
            .given(self.squares, Options::squares)
            .given(self.perspective, Options::perspective)
            .given(self.year, Options::year)
    }
}

// The flags of every command that puts moves and positions into words.
#[derive(Args)]
struct WordingFlags {
    /// Where games get diagrams: auto, marked, comments or every=N. The default is auto
    #[arg(long, value_name = "WHERE")]
    diagrams: Option<Diagrams>,
    #[command(flatten)]
    speech: Speech,
    #[command(flatten)]
    common: Common,
}

impl WordingFlags {
    fn split(self) -> (Options, Console) {
        let (options, console) = self.common.split();
        (self.speech.apply(options).given(self.diagrams, Options::diagrams), console)
    }
}

// The flags that `check`, `convert` and `migrate` share.
#[derive(Args)]
pub(super) struct BookFlags {
    /// The dialect of ROTN. Scacchi-it loads only the Italian one, the default for an Italian book
    #[arg(long, value_name = "DIALECT", value_parser = one_of(Dialect::ALL, Dialect::name))]
    rotn: Option<Dialect>,
    #[command(flatten)]
    wording: WordingFlags,
}

impl BookFlags {
    pub(super) fn split(self) -> (Options, Console) {
        let (options, console) = self.wording.split();
        (options.given(self.rotn, Options::rotn), console)
    }
}

// The flags that `build` and `serve` share.
#[derive(Args)]
pub(super) struct EditionFlags {
    /// The book's title
    #[arg(long)]
    title: Option<String>,
    /// An author. May be repeated
    #[arg(long, value_name = "NAME")]
    author: Vec<String>,
    /// Whether the book has pictures; none leaves only the text. The default is svg
    #[arg(long, value_name = "KIND", value_parser = one_of(Pictures::ALL, Pictures::name))]
    pictures: Option<Pictures>,
    /// The dialect of ROTN, or none.
    /// Scacchi-it loads only the Italian one, the default for an Italian book
    #[arg(long, value_name = "DIALECT", value_parser = dialect_or_none())]
    rotn: Option<String>,
    /// Add each diagram's FEN, ready to paste into a chess program
    #[arg(long)]
    with_fen: bool,
    /// Keep only this many levels of variations, from PGN and in brackets; 0 is the main line alone
    #[arg(long, value_name = "N")]
    variations: Option<u32>,
    /// Where the solutions of puzzles go. The default is inline, each after its puzzle
    #[arg(long, value_name = "WHERE", value_parser = one_of(Solutions::ALL, Solutions::name))]
    solutions: Option<Solutions>,
    #[command(flatten)]
    scanning: PictureFlags,
    #[command(flatten)]
    wording: WordingFlags,
}

impl EditionFlags {
    pub(super) fn split(self) -> (Options, Console) {
        let (options, console) = self.wording.split();
        let options = (self.scanning.apply(options))
            .given(self.title, Options::title)
            .given(self.pictures, Options::pictures)
            .given(self.rotn.as_deref().map(|word| word == NO_ROTN), Options::omit_rotn)
            .given(self.rotn.and_then(|word| word.parse().ok()), Options::rotn)
            .given(self.variations, Options::variations)
            .given(self.with_fen.then_some(true), Options::with_fen)
            .given(self.solutions, Options::solutions)
            .authors(self.author);
        (options, console)
    }
}

#[derive(Args)]
pub(super) struct ReportFlag {
    /// Write to this file, as JSON, what has become of the diagrams and moves of each input
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
}

impl ReportFlag {
    pub(super) fn apply(self, options: Options) -> Options {
        options.given(self.report, Options::report)
    }
}

#[derive(Args)]
pub(super) struct ViewFlag {
    /// The side from which boards in pictures and chess fonts are seen, where they do not show it
    #[arg(long, value_name = "SIDE", value_parser = one_of(Side::ALL, Side::name))]
    pub(super) view: Option<Side>,
}

#[derive(Args)]
pub(super) struct PictureFlags {
    /// Whether to read the position of each picture that has none. The default is auto
    #[arg(long, value_name = "WHEN", value_parser = one_of(ScanMode::ALL, ScanMode::name))]
    scan: Option<ScanMode>,
    #[command(flatten)]
    side: ViewFlag,
}

impl PictureFlags {
    pub(super) fn apply(self, options: Options) -> Options {
        options.given(self.scan, Options::scan).given(self.side.view, Options::view)
    }
}

#[derive(Args)]
#[command(next_help_heading = "Reading and reporting")]
pub(super) struct Common {
    /// The notation in which the input writes its moves. The default is auto
    #[arg(long, value_parser = one_of(Notation::ALL, Notation::name))]
    notation: Option<Notation>,
    /// What the book's piece symbols mean, such as S=N or U+E044=K,U+E045=Q. By default that is
    /// learnt from its games
    #[arg(long, value_name = "LIST")]
    pieces: Option<String>,
    /// The encoding of input that is not UTF-8, such as windows-1251. By default it is detected
    #[arg(long, value_name = "NAME")]
    encoding: Option<String>,
    /// The folder outside which the book may read nothing. The default is that of its settings
    #[arg(long, value_name = "DIR")]
    root: Option<PathBuf>,
    /// Fail on warnings too
    #[arg(long)]
    strict: bool,
    /// Do not report this kind of diagnostic, such as illegal-position. May be repeated
    #[arg(long, value_name = "CODE", value_delimiter = ',')]
    allow: Vec<Code>,
    /// How diagnostics are written
    #[arg(long, value_name = "FORMAT", default_value = "human")]
    message_format: MessageFormat,
    /// Print no progress, notes or summary
    #[arg(short, long)]
    quiet: bool,
    /// How many threads to use. The default is one for each core
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
}

impl Common {
    pub(super) fn split(self) -> (Options, Console) {
        let options = Options::new()
            .given(self.notation, Options::notation)
            .given(self.pieces, Options::pieces)
            .given(self.encoding, Options::encoding)
            .given(self.root, Options::root)
            .given(self.strict.then_some(true), Options::strict)
            .given(self.jobs, Options::jobs)
            .allow(self.allow);
        (options, Console::new(self.message_format, self.quiet))
    }
}
