//! What a file holds, by its name where that says enough and else by its content.

use std::path::Path;

use crate::chess::looks_like_pgn;
use crate::games::pgn;
use crate::games::records::Layout;
use crate::readers::{Markup, Packaging, is_page_picture, looks_like_html};
use crate::source::{is_blank, squeeze};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    Manuscript(Markup),
    Packaged(Packaging),
    Games,
    Records,
    /// A book in a format that is not read, with the way to convert it.
    Foreign(&'static str),
    /// A web page under the name of games or positions.
    Misnamed,
}

/// The name of a file in lower case, without the ending of its compression.
fn plain_name(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    name.trim_end_matches(".gz").trim_end_matches(".zst").to_owned()
}

pub(super) fn extension(path: &Path) -> String {
    plain_name(path).rsplit_once('.').map(|(_, extension)| extension.to_owned()).unwrap_or_default()
}

/// The name of a file without its endings.
pub(crate) fn stem(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let name = name.trim_end_matches(".gz").trim_end_matches(".zst");
    name.rsplit_once('.').filter(|_| !path.is_dir()).map_or(name, |(stem, _)| stem).to_owned()
}

impl Kind {
    pub(crate) fn by_name(path: &Path) -> Option<Self> {
        let extension = extension(path);
        if let Some(markup) = Markup::of_extension(&extension) {
            return Some(Self::Manuscript(markup));
        }
        if let Some(packaging) = Packaging::of_extension(&extension) {
            return Some(Self::Packaged(packaging));
        }
        match extension.as_str() {
            "mobi" | "azw" | "azw3" | "kfx" | "fb2" => {
                Some(Self::Foreign("convert it to EPUB, with Calibre for example"))
            }
            "odt" | "rtf" | "doc" => {
                Some(Self::Foreign("save it as .docx, with Word or LibreOffice"))
            }
            "cbh" | "cbv" | "2cbh" => {
                Some(Self::Foreign("export its games as PGN, with ChessBase or its free Reader"))
            }
            "tex" => Some(Self::Foreign("typeset it with LaTeX, and build the PDF")),
            "pgn" => Some(Self::Games),
            "fen" | "epd" | "rotn" => Some(Self::Records),
            _ if is_page_picture(path) || holds_pictures(path) => {
                Some(Self::Packaged(Packaging::Pages))
            }
            _ => None,
        }
    }

    /// Whether it is a finished publication, and no source that `migrate` can edit.
    pub(crate) fn is_published(self) -> bool {
        matches!(self, Self::Manuscript(Markup::Html) | Self::Packaged(_) | Self::Foreign(_))
    }

    /// `None` for text that is none of these for certain.
    pub(crate) fn by_content(head: &str) -> Option<Self> {
        let head = head.trim_start_matches(is_blank);
        let start = &head[..head.floor_char_boundary(4096)];
        if looks_like_html(head) {
            Some(Self::Manuscript(Markup::Html))
        } else if head.lines().any(|line| line.starts_with("```") || line.starts_with("![")) {
            Some(Self::Manuscript(Markup::Markdown))
        } else if looks_like_pgn(start)
            || start.starts_with(['{', ';', '%']) && pgn::next_tag_line(start).is_some()
        {
            Some(Self::Games)
        } else if Layout::fits(head) {
            Some(Self::Records)
        } else {
            head.starts_with("# ").then_some(Self::Manuscript(Markup::Markdown))
        }
    }

    /// What a file, or text with no file, is taken for.
    pub(crate) fn of(path: Option<&Path>, head: &str) -> Self {
        let is_table = path.is_some_and(is_table);
        let is_prose = || match path {
            Some(_) => !is_table,
            None => has_lines_of_words(head),
        };
        let fallback = || if is_prose() { Self::Manuscript(Markup::Plain) } else { Self::Records };
        let named = path.and_then(Self::by_name);
        if let Some(kind) = named.filter(|kind| !matches!(kind, Self::Games | Self::Records)) {
            return kind;
        }
        match (named, Self::by_content(head)) {
            // A download that has failed is often the site's error page under the name
            // that was asked for.
            (Some(Self::Games | Self::Records), Some(Self::Manuscript(Markup::Html))) => {
                Self::Misnamed
            }
            (Some(kind), _) => kind,
            (None, Some(Self::Manuscript(Markup::Markdown))) if is_table => Self::Records,
            (None, Some(Self::Records)) if path.is_some() && !is_table && has_sentences(head) => {
                Self::Manuscript(Markup::Plain)
            }
            (None, Some(kind)) => kind,
            (None, None) => fallback(),
        }
    }
}

pub(super) fn is_table(path: &Path) -> bool {
    ["csv", "tsv"].contains(&extension(path).as_str())
}

/// Whether three lines or more have several words each, which positions and moves do not.
fn has_lines_of_words(text: &str) -> bool {
    const FEWEST_WORDS: usize = 4;
    const FEWEST_LINES: usize = 3;
    let is_word = |word: &&str| word.len() > 2 && word.chars().all(char::is_alphabetic);
    let has_words = |line: &&str| line.split(' ').filter(is_word).count() >= FEWEST_WORDS;
    text.lines().filter(has_words).count() >= FEWEST_LINES
}

fn holds_pictures(folder: &Path) -> bool {
    folder
        .read_dir()
        .is_ok_and(|entries| entries.flatten().any(|entry| is_page_picture(&entry.path())))
}

/// Whether some lines are prose, which a list of positions has only as comments or captions.
fn has_sentences(text: &str) -> bool {
    const FEWEST_WORDS: usize = 5;
    let is_sentence = |line: &&str| {
        line.starts_with(char::is_uppercase)
            && line.ends_with(['.', '?', '!'])
            && !line.contains(['/', ':', ';'])
            && line.split(' ').count() >= FEWEST_WORDS
    };
    text.lines().map(str::trim).filter(is_sentence).count() >= 2
}

/// A title made of a file's name.
pub(crate) fn title_of(path: &Path) -> String {
    let mut title = squeeze(&stem(path).replace(['-', '_'], " "));
    crate::speech::capitalise(&mut title, 0);
    title
}
