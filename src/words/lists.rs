//! The files of words, one for each language.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use super::cues::Cue;
use super::phrases::Phrase;

const FILES: [&str; 5] = [
    include_str!("../../templates/cues/en.toml"),
    include_str!("../../templates/cues/it.toml"),
    include_str!("../../templates/cues/de.toml"),
    include_str!("../../templates/cues/es.toml"),
    include_str!("../../templates/cues/fr.toml"),
];

#[derive(Debug, Default, Deserialize)]
pub(super) struct WordList {
    /// Spaces part the words of a cue.
    pub(super) words: BTreeMap<Cue, String>,
    /// Commas part the phrases of a kind.
    pub(super) phrases: BTreeMap<Phrase, String>,
}

/// A test makes sure that each file can be read.
pub(super) static WORD_LISTS: LazyLock<[WordList; FILES.len()]> =
    LazyLock::new(|| FILES.map(|file| toml::from_str(file).unwrap_or_default()));

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_language_has_every_key() {
        for file in FILES {
            let list: WordList = toml::from_str(file).unwrap();
            let header = file.lines().next().unwrap();
            assert_eq!(list.words.len(), Cue::LAST as usize + 1, "{header}");
            assert_eq!(list.phrases.len(), Phrase::LAST as usize + 1, "{header}");
            for words in list.words.values().chain(list.phrases.values()) {
                assert!(!words.is_empty() && *words == words.to_lowercase(), "{words}");
            }
        }
    }
}
