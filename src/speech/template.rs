//! Phrases with `{slots}`, parsed once.

use serde::{Deserialize, Serialize, Serializer};

use crate::error::Error;
use crate::keyword::keyword_enum;

keyword_enum! {
    /// Every slot that a language pack may use.
    pub(crate) enum Slot {
        Man = "man",
        Victim = "victim",
        Verb = "verb",
        Origin = "origin",
        From = "from",
        To = "to",
        Square = "square",
        Squares = "squares",
        File = "file",
        Rank = "rank",
        Number = "number",
        Count = "count",
        Move = "move",
        Text = "text",
        Title = "title",
        White = "white",
        Black = "black",
        Has = "has",
        Is = "is",
        Played = "played",
        Day = "day",
        Month = "month",
        Year = "year",
    }
}

/// Room for most phrases.
const PHRASE_BYTES: usize = 32;

#[derive(Debug, Default, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct Template {
    /// Each slot with the text before it.
    parts: Vec<(String, Slot)>,
    tail: String,
}

impl TryFrom<String> for Template {
    type Error = Error;

    fn try_from(source: String) -> Result<Self, Error> {
        let mut parts = Vec::new();
        let mut rest = source.as_str();
        while let Some((before, opened)) = rest.split_once('{') {
            let (name, after) = opened.split_once('}').unwrap_or((opened, ""));
            parts.push((before.to_owned(), name.parse()?));
            rest = after;
        }
        Ok(Self { parts, tail: rest.to_owned() })
    }
}

/// As it was written, for a script to fill.
impl Serialize for Template {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut source = String::new();
        self.write(&mut source, |slot, out| out.extend(["{", slot.name(), "}"]));
        serializer.serialize_str(&source)
    }
}

impl Template {
    /// Appends the phrase to `out`, asking `fill` to append the value of each slot.
    #[inline]
    pub(crate) fn write(&self, out: &mut String, mut fill: impl FnMut(Slot, &mut String)) {
        for (text, slot) in &self.parts {
            push_any(out, text);
            fill(*slot, out);
        }
        push_any(out, &self.tail);
    }

    pub(super) fn push_text(&mut self, text: &str) {
        self.tail.push_str(text);
    }

    pub(super) fn push_slot(&mut self, slot: Slot) {
        self.parts.push((std::mem::take(&mut self.tail), slot));
    }

    /// Appends `other`, asking `fill` to append what takes the place of each of its slots.
    pub(super) fn push_filled(&mut self, other: &Self, mut fill: impl FnMut(Slot, &mut Self)) {
        for (text, slot) in &other.parts {
            self.push_text(text);
            fill(*slot, self);
        }
        self.push_text(&other.tail);
    }

    pub(crate) fn fill(&self, values: &[(Slot, &str)]) -> String {
        let mut out = String::with_capacity(PHRASE_BYTES);
        self.write(&mut out, |slot, out| {
            out.extend(values.iter().filter(|(own, _)| *own == slot).map(|(_, value)| *value));
        });
        out
    }

    /// The phrase with its only slot filled.
    pub(crate) fn with(&self, value: &str) -> String {
        let mut out = String::with_capacity(PHRASE_BYTES);
        self.write(&mut out, |_, out| out.push_str(value));
        out
    }

    /// The phrase with a number in its only slot.
    pub(crate) fn numbered(&self, number: impl itoa::Integer) -> String {
        self.with(itoa::Buffer::new().format(number))
    }
}

/// Copying an empty string costs more than copying a word, since it has no valid address.
#[inline]
pub(super) fn push_any(out: &mut String, text: &str) {
    if !text.is_empty() {
        out.push_str(text);
    }
}

/// Makes a capital of the letter at `start`.
pub(crate) fn capitalise(text: &mut String, start: usize) {
    if let Some(ascii) = text.get_mut(start..=start) {
        ascii.make_ascii_uppercase();
    } else if let Some(first) = text[start..].chars().next() {
        text.replace_range(start..start + first.len_utf8(), &first.to_uppercase().to_string());
    }
}

/// `phrase` as a sentence of its own.
pub(crate) fn sentence(phrase: impl Into<String>) -> String {
    let mut text = phrase.into();
    capitalise(&mut text, 0);
    if !text.ends_with(['.', '!', '?', ':']) {
        text.push('.');
    }
    text
}
