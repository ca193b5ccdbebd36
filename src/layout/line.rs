//! Words that stand on one line.

use kurbo::Rect;

use super::word::{KERNING, PlacedWord, SPACE};

/// A word that is this many times as tall as its line is an initial, and does not set its height.
const INITIAL: f64 = 1.8;
/// A word that starts within this many ems of the same word is its shadow.
const SHADOW: f64 = 0.1;
/// A raised word is at most this large and at least this high, in ems of its line.
const RAISED_SIZE: f64 = 0.85;
const RAISED_HEIGHT: f64 = 0.2;

#[derive(Debug, Clone)]
pub(crate) struct PageLine {
    /// From left to right. There is at least one.
    pub(crate) words: Vec<PlacedWord>,
    pub(super) bounds: Rect,
    /// These two are those of its longest word.
    pub(super) baseline: f64,
    pub(super) size: f64,
    /// The left and right edges of its column.
    pub(super) edges: (f64, f64),
}

/// The lines that these words make, from the top.
pub(super) fn lines_of(mut words: Vec<PlacedWord>) -> Vec<PageLine> {
    words.sort_by(|one, other| one.bounds().center().y.total_cmp(&other.bounds().center().y));
    let mut rows: Vec<(Rect, Vec<PlacedWord>)> = Vec::new();
    for word in words {
        let own = word.bounds();
        match rows.last_mut() {
            Some((row, words))
                if row.y1.min(own.y1) - row.y0.max(own.y0)
                    > row.height().min(own.height()) / 2.0 =>
            {
                // A raised word comes first, but its neighbours say where the line is.
                if own.height() > row.height() && own.height() < INITIAL * row.height() {
                    *row = own;
                }
                words.push(word);
            }
            _ => rows.push((own, vec![word])),
        }
    }
    rows.into_iter().map(|(_, words)| PageLine::new(words)).collect()
}

impl PageLine {
    fn new(mut words: Vec<PlacedWord>) -> Self {
        words.sort_by(|one, other| one.left.total_cmp(&other.left));
        words.dedup_by(|next, one| {
            next.text == one.text && next.left - one.left < SHADOW * one.size
        });
        let longest =
            words.iter().max_by(|one, other| one.bounds().area().total_cmp(&other.bounds().area()));
        let (baseline, size) = longest.map_or((0.0, 0.0), |word| (word.baseline, word.size));
        let mut right = f64::MIN;
        for word in &mut words {
            let gap = (word.left - right) / size.min(word.size);
            word.is_spaced |= !(-KERNING..SPACE).contains(&gap);
            word.is_raised =
                word.size < RAISED_SIZE * size && baseline - word.baseline > RAISED_HEIGHT * size;
            right = word.right;
        }
        close_up_spaced_letters(&mut words);
        let bounds = words
            .iter()
            .map(PlacedWord::bounds)
            .reduce(|one, other| one.union(other))
            .unwrap_or_default();
        Self { words, bounds, baseline, size, edges: (bounds.x0, bounds.x1) }
    }

    pub(crate) fn text(&self) -> String {
        text_of(&self.words)
    }

    pub(crate) fn is_bold(&self) -> bool {
        is_bold(&self.words)
    }

    /// These two are in ems.
    pub(super) fn indent(&self) -> f64 {
        (self.bounds.x0 - self.edges.0) / self.size
    }

    pub(super) fn room(&self) -> f64 {
        (self.edges.1 - self.bounds.x1) / self.size
    }

    /// Whether it ends at the very edge of its column.
    pub(super) fn is_justified(&self) -> bool {
        const EMS: f64 = 0.2;
        self.room() < EMS
    }

    /// Whether it ends so near that edge that it may well have been wrapped.
    pub(super) fn is_nearly_full(&self) -> bool {
        const EMS: f64 = 3.0;
        self.room() < EMS
    }

    /// The gap before each word but the first, in ems.
    pub(super) fn gaps(&self) -> impl Iterator<Item = f64> + Clone {
        self.words.windows(2).map(|pair| (pair[1].left - pair[0].right) / self.size)
    }
}

/// Makes words of a line such as `S O L U T I O N S`, which a voice would spell. The wider gaps of
/// `P A R T   O N E` stay.
fn close_up_spaced_letters(words: &mut Vec<PlacedWord>) {
    /// A gap between words is at least so many times as wide as one between their letters.
    const WORD_GAP: f64 = 1.5;
    if !is_letter_spaced(words) {
        return;
    }
    let gaps = words.windows(2).map(|pair| pair[1].left - pair[0].right);
    let narrowest = gaps.fold(f64::MAX, f64::min);
    if !(0.0..words[0].size).contains(&narrowest) {
        return;
    }
    words.dedup_by(|letter, word| {
        let is_same_word = letter.left - word.right < WORD_GAP * narrowest;
        if is_same_word {
            word.text.push_str(&letter.text);
            word.right = letter.right;
        }
        is_same_word
    });
}

/// Whether these are single capitals that spell something. The files `A B C D E` are in order, and
/// no row of men, such as the Italian `T C A D R A C T`, has two different vowels.
fn is_letter_spaced(words: &[PlacedWord]) -> bool {
    const FEWEST_LETTERS: usize = 5;
    let is_capital =
        |word: &PlacedWord| word.is_one_sign() && word.text.starts_with(char::is_uppercase);
    let has = |vowel: &&&str| words.iter().any(|word| word.text == **vowel);
    words.len() >= FEWEST_LETTERS
        && words.iter().all(is_capital)
        && ["A", "E", "I", "O", "U"].iter().filter(has).count() >= 2
        && !words.is_sorted_by_key(|word| &word.text)
        && !words.iter().rev().is_sorted_by_key(|word| &word.text)
}

fn text_of(words: &[PlacedWord]) -> String {
    let mut text = String::new();
    for word in words {
        text.extend((word.is_spaced && !text.is_empty()).then_some(' '));
        text.push_str(&word.text);
    }
    text
}

/// Whether most of the text is.
fn is_bold(words: &[PlacedWord]) -> bool {
    let length = |is_bold| {
        words
            .iter()
            .filter(|word| word.look.is_bold == is_bold)
            .map(|word| word.text.len())
            .sum::<usize>()
    };
    length(true) > length(false)
}
