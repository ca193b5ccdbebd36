//! Tells the sentences of a description that we wrote from any that the author has added.

use std::collections::HashSet;
use std::ops::Range;
use std::sync::LazyLock;

use super::Squares;
use super::pack::SOURCES;

/// The ranges of those sentences in `description` that no pack could have made.
pub(crate) fn authors_sentences(description: &str) -> Vec<Range<usize>> {
    let mut sentences: Vec<Range<usize>> = Vec::new();
    let (mut start, mut follows_authors) = (0, false);
    for sentence in description.split_inclusive(['.', '!', '?', '\n']) {
        let range = start..start + sentence.len();
        start = range.end;
        // "He takes on e4, and 2. e5 wins" is one sentence, whatever its last words are.
        let has_words = words(sentence).next().is_some();
        let is_authors = if has_words { !is_ours(sentence) } else { follows_authors };
        match sentences.last_mut() {
            Some(last) if is_authors && follows_authors => last.end = range.end,
            _ if is_authors => sentences.push(range),
            _ => {}
        }
        follows_authors = is_authors;
    }
    sentences
}

/// Whether `sentence` has the words of some pack's sentence, apart from its squares and numbers.
fn is_ours(sentence: &str) -> bool {
    static WORDING: LazyLock<Wording> = LazyLock::new(Wording::of_all_packs);
    sentence.split_inclusive(':').all(|clause| {
        let skeleton = WORDING.skeleton(clause);
        skeleton.is_empty() || WORDING.skeletons.contains(&skeleton)
    })
}

#[derive(Default)]
struct Wording {
    /// The words that only name or join squares, such as "Anna" and "and".
    fillers: HashSet<String>,
    skeletons: HashSet<String>,
}

impl Wording {
    fn of_all_packs() -> Self {
        let packs: Vec<toml::Table> =
            SOURCES.iter().filter_map(|(_, text)| text.parse().ok()).collect();
        let mut wording = Self::default();
        let file_names = Squares::ALL.iter().flat_map(|squares| squares.file_names());
        let ands = packs.iter().filter_map(|pack| pack.get("position")?.get("and")?.as_str());
        wording.fillers = file_names.chain(ands).map(|word| word.trim().to_lowercase()).collect();
        for sentence in packs.iter().filter_map(|pack| pack.get("position")).flat_map(strings_in) {
            for clause in sentence.split_inclusive([':', '.']) {
                wording.skeletons.insert(wording.skeleton(clause));
            }
        }
        wording
    }

    fn skeleton(&self, clause: &str) -> String {
        let kept = words(clause).map(str::to_lowercase).filter(|word| !self.fillers.contains(word));
        kept.collect::<Vec<_>>().join(" ")
    }
}

/// The words of `text` that are no square, number or slot of a template.
fn words(text: &str) -> impl Iterator<Item = &str> {
    let is_plain = |word: &&str| {
        let is_square_or_number = matches!(word.as_bytes(), [b'a'..=b'h', b'1'..=b'8'])
            || word.bytes().all(|byte| byte.is_ascii_digit());
        !is_square_or_number && !word.contains('{')
    };
    text.split(|sign: char| !sign.is_alphanumeric() && !"{}".contains(sign)).filter(is_plain)
}

fn strings_in(value: &toml::Value) -> Vec<&str> {
    match value {
        toml::Value::String(text) => vec![text],
        toml::Value::Array(all) => all.iter().flat_map(strings_in).collect(),
        toml::Value::Table(all) => all.values().flat_map(strings_in).collect(),
        _ => Vec::new(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sentence_of_the_authors_is_found_even_in_our_own_words() {
        let text = "Move 3. White to move.\nWhite's men: King on g1. Pawns on a2 and b2. The king \
            is in check.\nIl Nero ha vinto.";
        let found: Vec<_> =
            authors_sentences(text).into_iter().map(|own| text[own].trim()).collect();
        assert_eq!(found, ["The king is in check.\nIl Nero ha vinto."]);
    }
}
