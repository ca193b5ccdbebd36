//! The `rotnbook.toml` of a manuscript.

use std::fmt::Display;

use shakmaty::Role;
use toml::Value;

use crate::games::Notation;
use crate::project::Options;
use crate::script::Metadata;

/// What only the import knows.
#[derive(Default)]
pub(super) struct Pinned {
    pub(super) notation: Option<Notation>,
    /// The letters that stand for other men than their language says.
    pub(super) men: Vec<(char, Role)>,
    pub(super) cover: Option<String>,
    pub(super) stylesheet: Option<&'static str>,
    /// Empty if the names of the files give their order.
    pub(super) files: Vec<String>,
}

/// A certificate is left out, since it does not hold for a text that is about to be edited.
pub(super) fn settings_text(options: &Options, metadata: &Metadata, pinned: &Pinned) -> String {
    let pieces: Vec<String> =
        pinned.men.iter().map(|(symbol, role)| format!("{symbol}={}", role.upper_char())).collect();
    let pieces = if pieces.is_empty() { options.pieces.clone() } else { Some(pieces.join(",")) };
    let stated_notation = options.notation.filter(|&notation| notation != Notation::Auto);
    let rotn = if !options.has_rotn() {
        Some("none")
    } else if options.dialect() != Options::new().language(&metadata.language).dialect() {
        Some(options.dialect().name())
    } else {
        None
    };
    let settings = [
        ("title", word(Some(&metadata.title))),
        ("authors", list(&metadata.authors)),
        ("language", word(Some(&metadata.language))),
        ("publisher", word(metadata.publisher.as_ref())),
        ("isbn", word(metadata.isbn.as_ref())),
        ("date", word(metadata.date.as_ref())),
        ("rights", word(metadata.rights.as_ref())),
        ("description", word(metadata.description.as_ref())),
        ("page-source", word(metadata.page_source.as_ref())),
        ("cover", word(pinned.cover.as_ref())),
        ("stylesheet", word(pinned.stylesheet)),
        ("files", list(&pinned.files)),
        ("notation", word(stated_notation.or(pinned.notation))),
        ("pieces", word(pieces)),
        ("formats", list(&options.formats)),
        ("pictures", word(options.pictures)),
        ("diagrams", word(options.diagrams)),
        ("scan", word(options.scan)),
        ("view", word(options.view)),
        ("rotn", word(rotn)),
        ("variations", options.variations.map(Value::from)),
        ("solutions", word(options.solutions)),
        ("moves", word(options.moves)),
        ("squares", word(options.squares)),
        ("perspective", word(options.perspective)),
        ("year", options.year.map(Value::from)),
        ("allow", list(&options.allow)),
    ];
    let mut text = String::new();
    for (key, value) in settings {
        if let Some(value) = value {
            text += &format!("{key} = {value}\n");
        }
    }
    text
}

fn word(value: Option<impl Display>) -> Option<Value> {
    value.map(|value| value.to_string().into())
}

fn list(values: &[impl Display]) -> Option<Value> {
    let words: Vec<String> = values.iter().map(ToString::to_string).collect();
    (!words.is_empty()).then(|| words.into())
}
