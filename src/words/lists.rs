//! The files of words, one for each language.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::de::DeserializeOwned;

const FILES: [&str; 5] = [
    include_str!("../../templates/cues/en.toml"),
    include_str!("../../templates/cues/it.toml"),
    include_str!("../../templates/cues/de.toml"),
    include_str!("../../templates/cues/es.toml"),
    include_str!("../../templates/cues/fr.toml"),
];

/// One table of one language's file.
pub(super) type WordList<Key> = BTreeMap<Key, String>;

/// The table called `name` of each language. Tests make sure that each can be read.
pub(super) fn word_lists<Key: DeserializeOwned + Ord>(name: &str) -> Vec<WordList<Key>> {
    static PARSED: LazyLock<[toml::Table; 5]> =
        LazyLock::new(|| FILES.map(|file| file.parse().unwrap_or_default()));
    let table = |file: &toml::Table| file.get(name)?.clone().try_into().ok();
    PARSED.iter().map(|file| table(file).unwrap_or_default()).collect()
}

#[cfg(test)]
pub(super) fn assert_complete<Key>(lists: &[WordList<Key>], keys: usize) {
    for (list, file) in lists.iter().zip(FILES) {
        assert_eq!(list.len(), keys, "{:?}", file.lines().next());
        for words in list.values() {
            assert!(!words.is_empty() && *words == words.to_lowercase(), "{words}");
        }
    }
}
