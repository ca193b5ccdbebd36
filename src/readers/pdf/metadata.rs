//! What a PDF says about itself, as far as that can be trusted.
//!
//! A word processor keeps the title of the document that a file was first copied from, and gives
//! the name of the computer's account as the author. An article on decoys is thus called
//! "Deflection", by "Windows User". What such a program states counts only if the pages show it.

use std::path::Path;
use std::sync::Arc;

use super::file::PdfFile;
use super::page::read_pages;
use super::strings::{one_line, text_at};
use crate::document::DocMetadata;
use crate::layout::Sheet;
use crate::progress::Progress;
use crate::words::words;

/// The title and the author are looked for in so many lines, on so many pages.
const OPENING_LINES: usize = 12;
const OPENING_PAGES: usize = 4;

/// Reads no more of the file than its metadata needs. Whatever is wrong with it is reported when it
/// is really read.
pub(crate) fn pdf_metadata(path: &Path) -> DocMetadata {
    let Ok(file) = PdfFile::open(path).map(Arc::new) else { return DocMetadata::default() };
    let mut sheets = Vec::new();
    if is_from_word_processor(&file)
        && let Ok(damaged) = file.damaged_streams()
    {
        let pages = read_pages(&file, OPENING_PAGES, &damaged, &Progress::default());
        sheets.extend(pages.into_iter().map(|page| page.sheet));
    }
    metadata(&file, &sheets)
}

/// `sheets` are the pages of the file, or the first of them.
pub(super) fn metadata(file: &PdfFile, sheets: &[Sheet]) -> DocMetadata {
    let info = file.pdf.metadata();
    let mut title = stated(&info.title).filter(|title| !is_placeholder(title));
    let mut author = stated(&info.author);
    if is_from_word_processor(file) {
        let lines = sheets.iter().take(OPENING_PAGES).flat_map(Sheet::lines).take(OPENING_LINES);
        let lines: Vec<Vec<String>> = lines.map(|line| folded_words(&line)).collect();
        title = title.filter(|title| fills_lines(&folded_words(title), &lines));
        author = author.filter(|author| is_in_a_line(&folded_words(author), &lines));
    }
    let language = file.catalogue().and_then(|root| text_at(&root, "Lang"));
    DocMetadata {
        title,
        authors: author.into_iter().collect(),
        description: stated(&info.subject),
        language: language.filter(|tag| !tag.is_empty() && !tag.starts_with("x-")),
        ..DocMetadata::default()
    }
}

fn stated(bytes: &Option<Box<[u8]>>) -> Option<String> {
    bytes.as_deref().map(one_line).filter(|text| !text.is_empty())
}

/// Whether Word or the Writer of LibreOffice or OpenOffice has made it.
fn is_from_word_processor(file: &PdfFile) -> bool {
    let creator = stated(&file.pdf.metadata().creator).unwrap_or_default();
    words(&creator).any(|word| matches!(word, "Word" | "Writer"))
}

/// Printing to a file makes a title of the name of the file that was printed.
fn is_placeholder(title: &str) -> bool {
    let is_file_name = title.rsplit_once('.').is_some_and(|(_, ending)| {
        (3..=4).contains(&ending.len()) && ending.bytes().all(|byte| byte.is_ascii_lowercase())
    });
    is_file_name || title.eq_ignore_ascii_case("untitled")
}

fn folded_words(text: &str) -> Vec<String> {
    words(text).map(str::to_lowercase).collect()
}

/// Whether `title` is all of one line, or of several lines in a row.
fn fills_lines(title: &[String], lines: &[Vec<String>]) -> bool {
    let is_from =
        |start: usize| (start..lines.len()).any(|end| lines[start..=end].concat() == title);
    !title.is_empty() && (0..lines.len()).any(is_from)
}

fn is_in_a_line(name: &[String], lines: &[Vec<String>]) -> bool {
    !name.is_empty() && lines.iter().any(|line| line.windows(name.len()).any(|own| own == name))
}
