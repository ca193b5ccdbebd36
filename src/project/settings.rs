//! `rotnbook.toml`, and what an mdBook's `book.toml` says of its book.

use std::path::{Path, PathBuf};

use serde::Deserialize;
use toml::Spanned;

use super::options::{Options, RotnChoice};
use crate::error::Result;
use crate::source::toml_file::TomlFile;

pub(crate) const SETTINGS_FILE: &str = "rotnbook.toml";
pub(super) const MDBOOK_FILE: &str = "book.toml";

type Keyword = Spanned<String>;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
struct Settings {
    title: Option<String>,
    authors: Vec<String>,
    language: Option<String>,
    publisher: Option<String>,
    isbn: Option<String>,
    rights: Option<String>,
    description: Option<String>,
    date: Option<toml::Value>,
    page_source: Option<String>,
    certified_by: Option<String>,
    cover: Option<PathBuf>,
    stylesheet: Option<PathBuf>,
    files: Vec<PathBuf>,
    output: Option<PathBuf>,
    formats: Vec<Keyword>,
    pictures: Option<Keyword>,
    scan: Option<Keyword>,
    view: Option<Keyword>,
    diagrams: Option<Keyword>,
    notation: Option<Keyword>,
    pieces: Option<String>,
    encoding: Option<String>,
    rotn: Option<Keyword>,
    variations: Option<u32>,
    with_fen: Option<bool>,
    solutions: Option<Keyword>,
    moves: Option<Keyword>,
    squares: Option<Keyword>,
    perspective: Option<Keyword>,
    year: Option<i32>,
    narrate: Option<Keyword>,
    voice: Option<String>,
    strict: Option<bool>,
    allow: Vec<Keyword>,
}

/// The options in `root`, and the book's files in order if the settings list them.
pub(super) fn load(root: &Path) -> Result<(Options, Vec<PathBuf>)> {
    let Some(file) = TomlFile::open(&root.join(SETTINGS_FILE))? else {
        return Ok((of_mdbook(root), Vec::new()));
    };
    let settings: Settings = file.parse()?;
    let rotn = match settings.rotn {
        Some(word) if word.get_ref() == "none" => RotnChoice::Omitted,
        word => file.keyword(word)?.map_or(RotnChoice::Unstated, RotnChoice::In),
    };
    let from_root = |path: PathBuf| root.join(path);
    let options = Options {
        title: settings.title,
        authors: settings.authors,
        language: settings.language,
        publisher: settings.publisher,
        isbn: settings.isbn,
        rights: settings.rights,
        description: settings.description,
        // TOML has dates and numbers of its own, and people write all three.
        date: settings
            .date
            .map(|date| date.as_str().map_or_else(|| date.to_string(), str::to_owned)),
        page_source: settings.page_source,
        certified_by: settings.certified_by,
        cover: settings.cover.map(from_root),
        stylesheet: settings.stylesheet.map(from_root),
        output: settings.output.map(from_root),
        formats: file.keywords(settings.formats)?,
        pictures: file.keyword(settings.pictures)?,
        scan: file.keyword(settings.scan)?,
        view: file.keyword(settings.view)?,
        diagrams: file.keyword(settings.diagrams)?,
        notation: file.keyword(settings.notation)?,
        pieces: settings.pieces,
        encoding: settings.encoding,
        rotn,
        variations: settings.variations,
        with_fen: settings.with_fen,
        solutions: file.keyword(settings.solutions)?,
        moves: file.keyword(settings.moves)?,
        squares: file.keyword(settings.squares)?,
        perspective: file.keyword(settings.perspective)?,
        year: settings.year,
        narrate: file.keyword(settings.narrate)?,
        // A Piper voice is a file, and is named from the root like any other.
        voice: settings.voice.map(|voice| {
            if voice.ends_with(".onnx") { root.join(voice).display().to_string() } else { voice }
        }),
        strict: settings.strict,
        allow: file.keywords(settings.allow)?,
        ..Options::default()
    };
    Ok((options.or(of_mdbook(root)), settings.files.into_iter().map(from_root).collect()))
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct MdBook {
    title: Option<String>,
    authors: Vec<String>,
    language: Option<String>,
    description: Option<String>,
    src: Option<PathBuf>,
}

/// That file is another program's, so a fault in it is not ours to report.
fn mdbook(root: &Path) -> Option<MdBook> {
    let mut table: toml::Table = TomlFile::open(&root.join(MDBOOK_FILE)).ok()??.parse().ok()?;
    Some(table.remove("book").and_then(|book| book.try_into().ok()).unwrap_or_default())
}

fn of_mdbook(root: &Path) -> Options {
    let MdBook { title, authors, language, description, .. } = mdbook(root).unwrap_or_default();
    Options { title, authors, language, description, ..Options::default() }
}

/// The folder of chapters, if `folder` is an mdBook.
pub(super) fn mdbook_source(folder: &Path) -> Option<PathBuf> {
    mdbook(folder).map(|book| folder.join(book.src.unwrap_or_else(|| "src".into())))
}
