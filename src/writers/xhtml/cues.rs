//! What a narrator says for a page, and which element is highlighted meanwhile.

use serde::{Deserialize, Serialize};

/// Words that one voice says.
#[derive(Debug, Serialize, Deserialize)]
pub(in crate::writers) struct SpokenPhrase {
    pub(in crate::writers) text: String,
    /// Its language, where that is not the book's.
    pub(in crate::writers) language: Option<String>,
}

/// What is spoken while one element is highlighted.
#[derive(Debug, Serialize, Deserialize)]
pub(in crate::writers) struct Recitation {
    pub(in crate::writers) id: String,
    pub(in crate::writers) phrases: Vec<SpokenPhrase>,
    pub(in crate::writers) ends_block: bool,
}

impl Recitation {
    /// For an element that is all of its block.
    pub(in crate::writers) fn of(id: String, text: &str, language: Option<&str>) -> Self {
        let mut line = Self { id, phrases: Vec::new(), ends_block: true };
        line.add(text, language);
        line
    }

    /// Spaces and punctuation are no reason to change the voice.
    pub(super) fn add(&mut self, text: &str, language: Option<&str>) {
        let language = language.map(str::to_owned);
        match self.phrases.last_mut() {
            Some(last) if last.language == language || !has_words(text) => last.text.push_str(text),
            Some(last) if !has_words(&last.text) => {
                last.text.push_str(text);
                last.language = language;
            }
            _ => self.phrases.push(SpokenPhrase { text: text.to_owned(), language }),
        }
    }

    pub(in crate::writers) fn text(&self) -> String {
        self.phrases.iter().map(|phrase| phrase.text.as_str()).collect()
    }

    pub(in crate::writers) fn is_silent(&self) -> bool {
        !self.phrases.iter().any(|phrase| has_words(&phrase.text))
    }
}

fn has_words(text: &str) -> bool {
    text.contains(char::is_alphanumeric)
}

#[derive(Debug, Serialize, Deserialize)]
pub(in crate::writers) enum TimedText {
    Line(Recitation),
    /// The start of something that a listener may skip or leave. `kind` is its `epub:type`.
    Enter {
        id: String,
        kind: String,
    },
    Leave,
}

impl TimedText {
    pub(in crate::writers) fn line(&self) -> Option<&Recitation> {
        if let Self::Line(line) = self { Some(line) } else { None }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_words_change_the_voice() {
        let mut line = Recitation::of("s.1".into(), "Juga (", None);
        for (text, language) in [("king to e2", Some("en")), ("), ", None), ("ara.", None)] {
            line.add(text, language);
        }
        let said: Vec<_> =
            line.phrases.iter().map(|own| (&own.text[..], own.language.as_deref())).collect();
        assert_eq!(said, [("Juga (", None), ("king to e2), ", Some("en")), ("ara.", None)]);
    }
}
