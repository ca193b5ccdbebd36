//! What is wrong with the input, where, and what to do about it.

use std::fmt;
use std::sync::Arc;

use crate::error::one_line;
use crate::keyword::keyword_enum;
use crate::span::Span;

keyword_enum! {
    /// How much a [`Diagnostic`] matters.
    pub enum Severity {
        /// Worth knowing; never fails a run.
        Note = "note",
        /// The book is usable but falls short; fails a strict run.
        Warning = "warning",
        /// A part of the input could not be converted.
        Error = "error",
    }
}

keyword_enum! {
    /// The kind of a [`Diagnostic`].
    pub enum Code {
        /// A FEN, ROTN block or other diagram cannot be read.
        MalformedPosition = "malformed-position",
        /// A game's move cannot be played.
        IllegalMove = "illegal-move",
        /// A comment or variation is not closed.
        MalformedPgn = "malformed-pgn",
        /// The input is past a stated limit.
        LimitExceeded = "limit-exceeded",
        /// A file cannot be read, or is not what its name says.
        UnreadableFile = "unreadable-file",
        /// A file cannot be replaced.
        UnwritableFile = "unwritable-file",
        /// A position cannot arise in a game.
        IllegalPosition = "illegal-position",
        /// A picture has neither a position nor a text alternative.
        PictureWithoutPosition = "picture-without-position",
        /// Two accounts of one position differ.
        PositionMismatch = "position-mismatch",
        /// A move in running text does not fit the game around it.
        UnresolvedMove = "unresolved-move",
        /// A game's result contradicts its final position.
        ResultMismatch = "result-mismatch",
        /// A picture cannot be embedded.
        MissingPicture = "missing-picture",
        /// A link or footnote leads nowhere in the book.
        DeadLink = "dead-link",
        /// Front matter cannot be read.
        MalformedFrontMatter = "malformed-front-matter",
        /// Text among a game's moves is neither a move nor a comment, or a comment never ends.
        StrayText = "stray-text",
        /// A game is neither chess nor Chess960.
        UnsupportedVariant = "unsupported-variant",
        /// ROTN cannot hold all of a diagram.
        LossyRotn = "lossy-rotn",
        /// A position read from a picture awaits the author's confirmation.
        UncheckedPosition = "unchecked-position",
        /// A picture of a board cannot be read with certainty.
        UnreadPicture = "unread-picture",
        /// A script, or something else that a book cannot hold, is left out.
        DroppedContent = "dropped-content",
        /// A file in the book's folder is left out.
        SkippedFile = "skipped-file",
        /// The book's language has no pack, so its chess text is in English.
        NoLanguagePack = "no-language-pack",
        /// A correct block that Scacchi-it is expected to refuse.
        ScacchiItLimit = "scacchi-it-limit",
        /// A link or an include leads to a file outside the book's root, or to a hidden one,
        /// which is left out.
        OutsideRoot = "outside-root",
        /// A file is not UTF-8, and nothing names its encoding.
        LegacyEncoding = "legacy-encoding",
        /// Some of a file is not in the encoding of the rest.
        UndecodableText = "undecodable-text",
        /// A draft, hidden text or a private address is left out.
        PrivateContent = "private-content",
        /// A file in the book's folder seems to be a book, and is left out.
        SkippedBook = "skipped-book",
        /// A key, an attribute or a file of settings has no effect.
        UnusedSetting = "unused-setting",
        /// The inputs are not the whole book, so they do not get its title and ISBN.
        PartOfBook = "part-of-book",
        /// The games have shown what the piece symbols of a book mean.
        LearntNotation = "learnt-notation",
        /// What repeats at the head or the foot of the pages is left out.
        RunningHead = "running-head",
    }
}

impl Code {
    /// Whether a diagnostic of this kind means, as a rule, that the book lacks something.
    pub(crate) fn is_loss(self) -> bool {
        matches!(
            self,
            Self::DroppedContent | Self::UnreadableFile | Self::LimitExceeded | Self::OutsideRoot
        )
    }

    /// How much diagnostics of this kind matter.
    pub fn severity(self) -> Severity {
        match self {
            Self::MalformedPosition
            | Self::IllegalMove
            | Self::MalformedPgn
            | Self::LimitExceeded
            | Self::UnreadableFile
            | Self::UnwritableFile => Severity::Error,
            Self::SkippedFile
            | Self::NoLanguagePack
            | Self::ScacchiItLimit
            | Self::LegacyEncoding
            | Self::PrivateContent
            | Self::LearntNotation
            | Self::RunningHead
            | Self::PartOfBook => Severity::Note,
            _ => Severity::Warning,
        }
    }
}

/// One remark on the input. It displays as `file:line:column: severity[code]: message`.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnostic {
    /// The file, named the way the input was.
    pub file: String,
    /// The line, from 1.
    pub line: usize,
    /// The column in characters, from 1.
    pub column: usize,
    /// The kind, which also gives the severity.
    pub code: Code,
    /// What is wrong, on one line.
    pub message: String,
    /// What to do about it, on one line.
    pub hint: String,
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { file, line, column, code, message, .. } = self;
        write!(formatter, "{file}:{line}:{column}: {}[{code}]: {message}", code.severity())
    }
}

/// A file, a line and a column.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Place {
    pub(crate) file: Arc<str>,
    pub(crate) line: usize,
    pub(crate) column: usize,
}

/// A diagnostic that knows only its span. Readers and passes make these, as counting lines is
/// best done once for many.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Finding {
    pub(crate) span: Span,
    pub(crate) code: Code,
    pub(crate) message: String,
    pub(crate) hint: String,
    /// Whether the book lacks something that its source shows.
    pub(crate) is_loss: bool,
}

impl Finding {
    pub(crate) fn new(
        span: Span,
        code: Code,
        message: impl Into<String>,
        hint: impl Into<String>,
    ) -> Self {
        let (message, hint) = (message.into(), hint.into());
        Self { span: span.before(), code, message, hint, is_loss: code.is_loss() }
    }

    /// The same finding about something that no reader of the source sees, such as a script.
    pub(crate) fn harmless(self) -> Self {
        Self { is_loss: false, ..self }
    }

    /// A finding about a file as a whole.
    pub(crate) fn of_file(code: Code, message: impl Into<String>, hint: impl Into<String>) -> Self {
        Self::new(Span::NOWHERE, code, message, hint)
    }

    pub(crate) fn at(self, place: &Place) -> Diagnostic {
        Diagnostic {
            file: one_line(&place.file),
            line: place.line,
            column: place.column,
            code: self.code,
            message: one_line(&self.message),
            hint: one_line(&self.hint),
        }
    }

    /// Places the finding at the start of a line of `file`.
    pub(crate) fn on_line(self, file: &str, line: usize) -> Diagnostic {
        self.at(&Place { file: file.into(), line, column: 1 })
    }
}

/// The start of `text` in quotation marks, short enough to listen to.
pub(crate) fn quoted(text: &str) -> String {
    const LONGEST: usize = 60;
    let text = text.trim();
    match text.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("\"{}...\"", &text[..end]),
        None => format!("\"{text}\""),
    }
}

/// `a, b and c`, for messages.
pub(crate) fn listed(items: impl IntoIterator<Item = impl fmt::Display>) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}
