//! Every choice that a command takes, whether from a flag, a program or `rotnbook.toml`.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use shakmaty::{Color, Role};

use crate::diagnostic::Code;
use crate::error::{Error, Result};
use crate::games::{Diagrams, Notation};
use crate::keyword::keyword_enum;
use crate::rotn::Dialect;
use crate::speech::{MoveStyle, Side, Speaker, SpeechSettings, Squares};
use crate::writers::Engine;

keyword_enum! {
    /// A form in which a book is written.
    pub enum Format {
        /// EPUB 3, in several volumes if it is large.
        Epub = "epub",
        /// A static site in the folder `html`.
        Html = "html",
        /// Plain text, for speech and braille devices.
        Text = "txt",
        /// Every game, study and exercise, for a chess program.
        Pgn = "pgn",
    }
}

keyword_enum! {
    /// Whether a book has pictures.
    pub enum Pictures {
        /// The author's pictures, and a drawing for each diagram that has none.
        Svg = "svg",
        /// Only the text.
        None = "none",
    }
}

keyword_enum! {
    /// Where the solutions of puzzles are.
    pub enum Solutions {
        /// Each after its puzzle.
        Inline = "inline",
        /// All at the back of the book.
        End = "end",
    }
}

keyword_enum! {
    /// Whether a book reads positions out of its pictures.
    pub enum ScanMode {
        /// It reads each picture that has neither a position nor a description.
        Auto = "auto",
        /// It reads none.
        Off = "off",
    }
}

/// What has been chosen about a book's ROTN.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum RotnChoice {
    #[default]
    Unstated,
    Omitted,
    /// It is shown, in whatever dialect the settings or the language give.
    Shown,
    In(Dialect),
}

impl RotnChoice {
    fn or(self, other: Self) -> Self {
        match (self, other) {
            (Self::Unstated, _) | (Self::Shown, Self::In(_)) => other,
            _ => self,
        }
    }
}

/// Declares [`Options`] so that each choice has a field, a setter and a part in merging.
macro_rules! options {
    (
        values { $($(#[$value_doc:meta])* $value:ident: $value_type:ty,)+ }
        texts { $($(#[$text_doc:meta])* $text:ident: $text_type:ty,)+ }
        lists { $($(#[$list_doc:meta])* $list:ident: $item:ty,)+ }
    ) => {
        /// The choices for a command. What is not set comes from the book's `rotnbook.toml`, or
        /// else has its default. A command ignores what does not concern it.
        ///
        /// ```
        /// use rotnbook::{Format, MoveStyle, Options};
        ///
        /// let options = Options::new().language("it").moves(MoveStyle::Brief);
        /// let for_epub = options.formats([Format::Epub]);
        /// ```
        #[derive(Debug, Clone, Default)]
        #[must_use]
        pub struct Options {
            $(pub(crate) $value: Option<$value_type>,)+
            $(pub(crate) $text: Option<$text_type>,)+
            $(pub(crate) $list: Vec<$item>,)+
            pub(crate) rotn: RotnChoice,
        }

        impl Options {
            $($(#[$value_doc])* pub fn $value(self, $value: $value_type) -> Self {
                Self { $value: Some($value), ..self }
            })+

            $($(#[$text_doc])* pub fn $text(self, $text: impl Into<$text_type>) -> Self {
                Self { $text: Some($text.into()), ..self }
            })+

            $($(#[$list_doc])*
            pub fn $list(self, $list: impl IntoIterator<Item = impl Into<$item>>) -> Self {
                Self { $list: $list.into_iter().map(Into::into).collect(), ..self }
            })+

            /// These choices, and those of `other` where these make none.
            pub(crate) fn or(self, other: Self) -> Self {
                Self {
                    $($value: self.$value.or(other.$value),)+
                    $($text: self.$text.or(other.$text),)+
                    $($list: if self.$list.is_empty() { other.$list } else { self.$list },)+
                    rotn: self.rotn.or(other.rotn),
                }
            }
        }
    };
}

options! {
    values {
        /// How fully moves are spoken. The default is verbose.
        moves: MoveStyle,
        /// How squares are named. The default is by letters.
        squares: Squares,
        /// The reader's side, which makes the players "you" and "I".
        perspective: Side,
        /// The year whose English the moves are spoken in.
        year: i32,
        /// How many levels of variations a book keeps, from PGN and in brackets.
        /// By default it keeps all.
        variations: u32,
        /// Whether each diagram of a book is followed by its FEN. By default it is not.
        with_fen: bool,
        /// Where a book has its solutions. By default each is after its puzzle.
        solutions: Solutions,
        /// The notation in which the input writes its moves. By default it is detected.
        notation: Notation,
        /// Where games get diagrams.
        diagrams: Diagrams,
        /// Whether the book has pictures. By default it has.
        pictures: Pictures,
        /// Whether `build` and `check` read positions out of pictures. By default they do.
        scan: ScanMode,
        /// The side from which boards in pictures and chess fonts are seen,
        /// where they do not show it.
        view: Side,
        /// The engine that reads the EPUB aloud. By default there is no narration.
        narrate: Engine,
        /// Whether `migrate` adds descriptions in words.
        describe: bool,
        /// Whether warnings fail a run too.
        strict: bool,
        /// How many threads to use. The default is one for each core.
        jobs: NonZeroUsize,
    }
    texts {
        /// The book's title.
        title: String,
        /// The book's language as a tag, such as `it` or `en-GB`. The default is English.
        language: String,
        /// The encoding of input that is not UTF-8, such as `windows-1251`.
        /// By default it is detected.
        encoding: String,
        /// The book's publisher.
        publisher: String,
        /// The EPUB's ISBN, with or without hyphens.
        isbn: String,
        /// The book's copyright or licence.
        rights: String,
        /// A few sentences about the book.
        description: String,
        /// When the book is published: `2025`, `2025-03` or `2025-03-31`.
        date: String,
        /// The printed edition whose pages the book marks: its ISBN, or a few words that name it.
        page_source: String,
        /// Who has evaluated the book's accessibility. Only then does the EPUB claim to conform.
        certified_by: String,
        /// What the piece symbols of a book mean, in English letters: `S=N` or `U+E044=K,U+E045=Q`.
        /// By default that is learnt from its games.
        pieces: String,
        /// The narrator: the name of an espeak voice, by default that of the book's language, or
        /// the path of a Piper model.
        voice: String,
        /// The picture for the cover.
        cover: PathBuf,
        /// A CSS file whose rules come after rotnbook's own.
        stylesheet: PathBuf,
        /// The folder that a book is written to. The default is `book`.
        output: PathBuf,
        /// The web page on which `scan` sets each picture beside the position read.
        review: PathBuf,
        /// The JSON file to which `build` and `check` write how good the book is.
        report: PathBuf,
        /// The folder outside which the book may read nothing. The default is that of its settings.
        root: PathBuf,
    }
    lists {
        /// The book's authors.
        authors: String,
        /// The forms in which the book is written. The default is EPUB and HTML.
        formats: Format,
        /// Kinds of diagnostic not to report, besides those that `rotnbook.toml` allows.
        allow: Code,
    }
}

impl Options {
    /// No choices.
    pub fn new() -> Self {
        Self::default()
    }

    /// The dialect of ROTN. The default is Italian for a book in Italian, else English.
    pub fn rotn(self, dialect: Dialect) -> Self {
        Self { rotn: RotnChoice::In(dialect), ..self }
    }

    /// Whether a book leaves ROTN out. Of this and [`rotn`](Self::rotn), the later call wins.
    pub fn omit_rotn(self, is_omitted: bool) -> Self {
        let rotn = if is_omitted { RotnChoice::Omitted } else { RotnChoice::Shown.or(self.rotn) };
        Self { rotn, ..self }
    }

    /// These choices without any that tell one book from another.
    pub(super) fn without_metadata(self) -> Self {
        Self {
            title: None,
            authors: Vec::new(),
            language: None,
            publisher: None,
            isbn: None,
            rights: None,
            description: None,
            date: None,
            page_source: None,
            certified_by: None,
            cover: None,
            ..self
        }
    }
}

/// What each choice comes to, with its default. `Project::open` has merged flags and settings.
impl Options {
    pub(crate) fn wanted_formats(&self) -> &[Format] {
        if self.formats.is_empty() { &[Format::Epub, Format::Html] } else { &self.formats }
    }

    pub(crate) fn has_rotn(&self) -> bool {
        self.rotn != RotnChoice::Omitted
    }

    pub(crate) fn has_pictures(&self) -> bool {
        self.pictures != Some(Pictures::None)
    }

    pub(crate) fn has_solutions_at_end(&self) -> bool {
        self.solutions == Some(Solutions::End)
    }

    pub(crate) fn reads_pictures(&self) -> bool {
        self.scan != Some(ScanMode::Off)
    }

    pub(crate) fn adds_descriptions(&self) -> bool {
        self.describe == Some(true)
    }

    pub(crate) fn is_strict(&self) -> bool {
        self.strict == Some(true)
    }

    pub(crate) fn stated_view(&self) -> Option<Color> {
        self.view.map(Side::colour)
    }

    pub(crate) fn input_notation(&self) -> Notation {
        self.notation.unwrap_or(Notation::Auto)
    }

    pub(crate) fn diagram_places(&self) -> Diagrams {
        self.diagrams.unwrap_or(Diagrams::Auto)
    }

    pub(crate) fn language_tag(&self) -> &str {
        self.language.as_deref().unwrap_or("en")
    }

    pub(crate) fn speaker(&self) -> Result<Speaker> {
        let Self { moves, squares, perspective, year, variations, .. } = *self;
        Speaker::new(&SpeechSettings {
            language: self.language.as_deref(),
            moves,
            squares,
            perspective,
            year,
            variations,
            with_fen: self.with_fen == Some(true),
        })
    }

    /// The piece symbols whose meaning is stated.
    pub(crate) fn stated_men(&self) -> Result<Vec<(char, Role)>> {
        let read = |item: &str| {
            let (symbol, letter) = item.rsplit_once('=')?;
            let symbol = match symbol.trim().strip_prefix("U+") {
                Some(code) => char::from_u32(u32::from_str_radix(code, 16).ok()?)?,
                None => symbol.trim().parse().ok()?,
            };
            Some((symbol, Role::from_char(letter.trim().parse().ok()?)?))
        };
        let fault = |item: &str| {
            Error::settings(format!(
                "\"{item}\" in pieces is not a symbol with its English letter, such as S=N"
            ))
        };
        let items = self.pieces.iter().flat_map(|list| list.split(','));
        items.map(|item| read(item).ok_or_else(|| fault(item))).collect()
    }

    pub(crate) fn primary_language(&self) -> String {
        crate::language::primary_subtag(self.language_tag())
    }

    pub(crate) fn dialect(&self) -> Dialect {
        match self.rotn {
            RotnChoice::In(dialect) => dialect,
            _ if self.primary_language() == "it" => Dialect::Italian,
            _ => Dialect::English,
        }
    }
}
