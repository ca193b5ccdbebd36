//! Adds to `positions.toml`, keeping all that is there.

use std::collections::BTreeMap;
use std::path::Path;

use toml::Spanned;

use crate::error::{Error, Result};
use crate::passes::{POSITIONS_FILE, picture_key};
use crate::source::toml_file::TomlFile;
use crate::source::{Edit, Original, line_end, line_start};
use crate::writers::{FilePiece, ReviewState, ReviewedPicture, replace_file};

/// One table, after a blank line, if the picture has just been read.
pub(super) fn entry(picture: &ReviewedPicture) -> Option<String> {
    let check = match picture.state {
        ReviewState::Unread | ReviewState::Listed | ReviewState::Answered => return None,
        ReviewState::Read => "checked = false\n",
        ReviewState::Confirmed => "# Confirmed: the moves before it lead to this position.\n",
    };
    let (key, fen) = (serde_json::Value::from(&*picture.key), picture.position.board().to_string());
    let view = if picture.view.is_black() { "view = \"black\"\n" } else { "" };
    let caution = if picture.is_view_assumed {
        "# No coordinates: taken as seen from the same side as the book's other pictures.\n"
    } else {
        ""
    };
    Some(format!("\n[{key}]\n{caution}fen = \"{fen}\"\n{view}{check}"))
}

/// Adds to the end of a file, in its own encoding and with its own line ends.
pub(super) fn append(path: &Path, entries: &str) -> Result<()> {
    let bytes = if path.exists() {
        let with_entries = |original: Original| {
            let text = original.text();
            let gap = if text.ends_with('\n') { "" } else { "\n" };
            original
                .edited(&[Edit { range: text.len()..text.len(), text: format!("{gap}{entries}") }])
        };
        Original::open(path, None)
            .and_then(with_entries)
            .map_err(|fault| Error::settings(fault.diagnostic(POSITIONS_FILE).to_string()))?
    } else {
        entries.trim_start().into()
    };
    replace_file(path, &bytes)
}

/// The file's text, cut so that each field can be changed while all else stays as it is.
pub(in crate::commands) fn pieces(file: Option<&TomlFile>) -> Result<Vec<FilePiece>> {
    type Fields = BTreeMap<Spanned<String>, Spanned<toml::Value>>;
    let Some(file) = file else { return Ok(Vec::new()) };
    let text = file.source.text.as_str();
    let mut fields = Vec::new();
    for (key, entry) in file.parse::<BTreeMap<Spanned<String>, Fields>>()? {
        let picture = Some(picture_key(key.get_ref()));
        if entry.is_empty() {
            // A table with no fields still needs a place for its first.
            let piece =
                FilePiece { key: picture.clone(), separator: "\n".into(), ..FilePiece::default() };
            fields.push((line_end(text, key.span().end), piece));
        }
        for (name, value) in &entry {
            let (start, piece) = field_piece(text, name, value);
            fields.push((start, FilePiece { key: picture.clone(), ..piece }));
        }
    }
    fields.sort_by_key(|(start, _)| *start);
    let plain = |text: &str| FilePiece { head: text.to_owned(), ..FilePiece::default() };
    let (mut done, mut pieces) = (0, Vec::new());
    for (start, piece) in fields {
        let Some(before) = text.get(done..start) else { continue };
        done = start + piece.head.len() + piece.value.len() + piece.tail.len();
        pieces.extend([plain(before), piece]);
    }
    pieces.push(plain(&text[done..]));
    Ok(pieces)
}

/// One field, and the offset at which its piece starts.
fn field_piece(
    text: &str,
    name: &Spanned<String>,
    value: &Spanned<toml::Value>,
) -> (usize, FilePiece) {
    let (at, range) = (name.span().start, value.span());
    let before = text[..at].trim_end_matches([' ', '\t']);
    let (start, end, separator) = if before.ends_with('{') {
        (at, range.end, ", ".to_owned())
    } else if before.ends_with(',') {
        (before.len() - 1, range.end, ", ".to_owned())
    } else {
        // What stands before the name is its indentation, or the `"a.png".` of a dotted key.
        let line = line_start(text, at);
        (line.saturating_sub(1), line_end(text, range.end), format!("\n{}", &text[line..at]))
    };
    let piece = FilePiece {
        key: None,
        name: name.get_ref().clone(),
        head: text[start..range.start].to_owned(),
        tail: text[range.end..end].to_owned(),
        value: text[range].to_owned(),
        text: value.get_ref().as_str().map(str::to_owned),
        separator,
    };
    (start, piece)
}
