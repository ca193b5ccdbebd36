//! The numbers in "Second example" and "2nd example".

use std::sync::LazyLock;

use foldhash::HashMap;
use serde::Deserialize;

use super::lists::{WordList, word_lists};

static ORDINAL_LISTS: LazyLock<Vec<WordList<OrdinalForm>>> =
    LazyLock::new(|| word_lists("ordinals"));

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
enum OrdinalForm {
    Words,
    /// What follows the digits, as in `2nd`, `2°` and the German `2.`.
    Endings,
}

fn lists_of(form: OrdinalForm) -> impl Iterator<Item = &'static String> {
    ORDINAL_LISTS.iter().filter_map(move |list| list.get(&form))
}

/// The number that `word` gives, if it is an ordinal such as "Second" or "2nd".
pub(crate) fn ordinal(word: &str) -> Option<u32> {
    static NUMBERS: LazyLock<HashMap<&str, u32>> = LazyLock::new(|| {
        let mut numbers = HashMap::default();
        for list in lists_of(OrdinalForm::Words) {
            for (number, words) in (1..).zip(list.split(", ")) {
                numbers.extend(words.split(' ').map(|word| (word, number)));
            }
        }
        numbers
    });
    let ending = word.trim_start_matches(|sign: char| sign.is_ascii_digit());
    if ending.len() == word.len() {
        return NUMBERS.get(word.to_lowercase().as_str()).copied();
    }
    let mut endings = lists_of(OrdinalForm::Endings).flat_map(|list| list.split(' '));
    if !endings.any(|own| own.eq_ignore_ascii_case(ending)) {
        return None;
    }
    word.strip_suffix(ending)?.parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_language_counts_to_ten() {
        super::super::lists::assert_complete(&ORDINAL_LISTS, OrdinalForm::Endings as usize + 1);
        for list in lists_of(OrdinalForm::Words) {
            assert_eq!(list.split(", ").count(), 10, "{list}");
        }
    }

    #[test]
    fn an_ordinal_is_a_word_or_has_an_ending() {
        for word in ["Third", "TERZO", "Drittes", "Troisième", "3rd", "3°", "3.", "3.er"] {
            assert_eq!(ordinal(word), Some(3), "{word}");
        }
        for word in ["3", "three", "3x", "rd", ""] {
            assert_eq!(ordinal(word), None, "{word}");
        }
    }
}
