//! Adds to `positions.toml`, keeping all that is there.

use std::collections::BTreeMap;
use std::path::Path;

use toml::Spanned;

use crate::chess::GivenPosition;
use crate::error::{Error, Result};
use crate::passes::{POSITIONS_FILE, picture_key};
use crate::source::toml_file::TomlFile;
use crate::source::{Edit, Original};
use crate::writers::{FilePiece, ReviewState, ReviewedPicture, replace_file};

/// One table, after a blank line, unless the picture is unread.
pub(super) fn entry(picture: &ReviewedPicture) -> Option<String> {
    let check = match picture.state {
        ReviewState::Unread => return None,
        ReviewState::Read => "checked = false\n",
        ReviewState::Confirmed => "# Confirmed: the moves before it lead to this position.\n",
    };
    let (key, fen) = (
        serde_json::Value::from(&*picture.key),
        GivenPosition::from_placement(picture.board.clone()).to_fen(),
    );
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

/// The file's text, cut so that the keys and values of each entry can be replaced by themselves.
pub(super) fn pieces(path: &Path) -> Result<Vec<FilePiece>> {
    type Fields = BTreeMap<Spanned<String>, Spanned<toml::Value>>;
    let Some(file) = TomlFile::open(path)? else { return Ok(Vec::new()) };
    let locate = |(key, fields): (String, Fields)| {
        let start = fields.keys().map(|name| name.span().start).min()?;
        let end = fields.values().map(|value| value.span().end).max()?;
        let caption = fields.get("alt").and_then(|alt| alt.get_ref().as_str()).map(str::to_owned);
        Some((start, end, picture_key(&key), caption))
    };
    let mut entries: Vec<_> =
        file.parse::<BTreeMap<String, Fields>>()?.into_iter().filter_map(locate).collect();
    entries.sort();
    let (text, mut done, mut pieces) = (&file.source.text, 0, Vec::new());
    for (start, end, key, caption) in entries {
        let Some(before) = text.get(done..start) else { continue };
        let indent = before.rsplit('\n').next().unwrap_or_default();
        let separator =
            if before.trim_end().ends_with('{') { ", ".to_owned() } else { format!("\n{indent}") };
        pieces.push(FilePiece { text: before.to_owned(), ..FilePiece::default() });
        pieces.push(FilePiece {
            text: text[start..end].to_owned(),
            key: Some(key),
            caption,
            separator,
        });
        done = end;
    }
    pieces.push(FilePiece { text: text[done..].to_owned(), ..FilePiece::default() });
    Ok(pieces)
}
