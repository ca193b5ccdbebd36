//! Single words that say something of the notation beside them.

use std::sync::LazyLock;

use foldhash::HashMap;
use serde::Deserialize;
use shakmaty::{Color, Role};

use super::around::{is_numeral, word_after, words};
use super::lists::{WordList, word_lists};

/// Spaces part the words of a cue.
static CUE_LISTS: LazyLock<Vec<WordList<Cue>>> = LazyLock::new(|| word_lists("words"));

/// In the order of [`Role::ALL`].
const MEN: [Cue; 6] = [Cue::Pawn, Cue::Knight, Cue::Bishop, Cue::Rook, Cue::Queen, Cue::King];

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Cue {
    White,
    Black,
    /// The word for a move, which the number of one need not repeat.
    Move,
    /// In "the Bg2", it shows that `Bg2` is a bishop and no move.
    Article,
    /// Any other word after which a move is a noun.
    Determiner,
    /// In "the Bg2 idea", it shows that `Bg2` is a move after all.
    Idea,
    /// In "on e4", it shows that `e4` is a square and no move.
    Preposition,
    /// In "the e4 square", it shows that `e4` is a square and no move.
    Place,
    /// May come between a man and its square: "if the pawn were still on a7".
    Standing,
    /// The number after it is no move number.
    Reference,
    /// What stands before it is the subject of a sentence.
    Verb,
    /// Starts a clause that needs a subject after its moves.
    Condition,
    /// Before the move by which something is done.
    Means,
    Question,
    Threat,
    /// What follows is another way, and does not go on from the moves before.
    Alternative,
    /// Ends a game.
    Ending,
    /// Says that a game was resigned.
    Resignation,
    /// Says that a game was drawn.
    Drawn,
    /// What a study asks for.
    Goal,
    /// After a move, it stands for the sign `#`.
    Mate,
    /// "Was better" and "the threat was" look back.
    Past,
    /// A move beside it is offered in the place of the one that was played.
    Preferred,
    /// A move beside it could have been played: "he should have played Nf3".
    Missed,
    /// A move after it is ruled out: "he cannot play Nf3".
    Denial,
    /// A move after it is planned: "intending Nf3".
    Intending,
    /// A move after it is what the last move was made against: "to prevent Nf3".
    Preventing,
    /// A move after it is the reply to the one before.
    Answer,
    /// A move after it comes some time after the one before: "followed by Nf3".
    Sequel,
    /// Says that the last move has been made: "if now Nf3".
    Now,
    /// May stand between a move and its verb: "Nf3 at once was better".
    AtOnce,
    /// Says that the move which has just been named has been made: "if then Nf3".
    Then,
    /// A move after it comes before the last one named: "Nf3 in reply to Bg4".
    Towards,
    /// Its sentence is about some other time than the last move: "later", "often" or "fifth".
    Elsewhen,
    /// The move after it is several moves from here: "later came 25. h3".
    MovesAway,
    /// Says nothing of when a move is made, as "would simply play" does not.
    Playing,
    /// A move after it solves a problem.
    Key,
    /// May stand between a cue and its move.
    Joining,
    /// With a number, this and the next three name a position: "Diagram 12".
    Diagram,
    Problem,
    Number,
    Solution,
    /// The same in the plural, which announces a list of them.
    Solutions,
    Game,
    Page,
    /// Between the players of a game.
    Versus,
    /// In the title of a game that has begun before.
    Continued,
    Helpmate,
    /// The name of a fairy man that seldom means anything else, as "Rose" and "Leo" do.
    FairyMan,
    /// With a number, it is the heading of a part of a book.
    Division,
    /// Between a page's number and the count of pages.
    Of,
    /// Alt text of nothing but such words says nothing.
    Placeholder,
    /// Alt text with it is about a position.
    Board,
    /// Starts a clause about what was not played.
    Supposing,
    /// Marks a clause about what was not played, wherever it stands in the sentence.
    Unreal,
    /// The rest are for lists of men.
    King,
    Queen,
    Rook,
    Bishop,
    Knight,
    Pawn,
    ListFiller,
}

/// All that one word may be a cue for, with a bit for each [`Cue`].
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Cues(u64);

impl Cues {
    pub(crate) fn of(word: &str) -> Self {
        static WORDS: LazyLock<HashMap<u128, Cues>> = LazyLock::new(|| {
            let mut all: HashMap<u128, Cues> = HashMap::default();
            for (&cue, words) in CUE_LISTS.iter().flatten() {
                for key in words.split(' ').filter_map(key_of) {
                    all.entry(key).or_default().0 |= 1 << cue as u32;
                }
            }
            all
        });
        /// The bit of each byte that ASCII never sets.
        const BEYOND_ASCII: u128 = u128::from_ne_bytes([0x80; KEY_BYTES]);
        let key = match key_of(word) {
            Some(key) if key & BEYOND_ASCII != 0 => key_of(&word.to_lowercase()),
            key => key,
        };
        key.and_then(|key| WORDS.get(&key)).copied().unwrap_or_default()
    }

    pub(crate) fn has(self, cue: Cue) -> bool {
        self.0 & 1 << cue as u32 != 0
    }

    /// All that either word is a cue for.
    pub(crate) fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub(crate) fn side(self) -> Option<Color> {
        self.has(Cue::White)
            .then_some(Color::White)
            .or(self.has(Cue::Black).then_some(Color::Black))
    }

    pub(crate) fn role(self) -> Option<Role> {
        MEN.into_iter().zip(Role::ALL).find(|(cue, _)| self.has(*cue)).map(|(_, role)| role)
    }
}

/// No cue is longer.
const KEY_BYTES: usize = size_of::<u128>();

/// A word in lower case as one number, which is quick to look up.
fn key_of(word: &str) -> Option<u128> {
    // Most words are short, and are shifted in more quickly than they are copied.
    let with = |key: u128, byte: u8| key << 8 | u128::from(byte.to_ascii_lowercase());
    (word.len() <= KEY_BYTES).then(|| word.bytes().fold(0, with))
}

impl Cue {
    pub(crate) fn is(self, word: &str) -> bool {
        Cues::of(word).has(self)
    }
}

/// Whether `text` is like "CHAPTER II" or "Part 1.", with no title.
pub(crate) fn is_division(text: &str) -> bool {
    let words: Vec<&str> = words(text).collect();
    let [first, number] = words[..] else { return false };
    Cue::Division.is(first) && !Cue::Game.is(first) && is_numeral(number)
}

/// Whether a heading has a word such as "Solutions" or "Answers".
pub(crate) fn is_solutions_heading(text: &str) -> bool {
    words(text).any(|word| Cue::Solution.is(word))
}

/// Whether `text` is "Solution", "Answers:" or "Answers to the tests:", and no more.
pub(crate) fn is_solutions_line(text: &str) -> bool {
    Cue::Solution.is(text.trim().trim_end_matches([':', '.'])) || announces_solutions(text)
}

/// Whether `text` is "Answers" or "Answers to the tests:", under which item 2 solves exercise 2.
/// The singular does not count, since all the items under "Answer:" are of one exercise.
pub(crate) fn announces_solutions(text: &str) -> bool {
    const MOST_WORDS: usize = 6;
    let text = text.trim();
    let is_title = || text.ends_with(':') && words(text).nth(MOST_WORDS).is_none();
    Cue::Solutions.is(word_after(text, 0)) && (words(text).count() == 1 || is_title())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_language_has_every_cue() {
        super::super::lists::assert_complete(&CUE_LISTS, Cue::ListFiller as usize + 1);
    }

    #[test]
    fn every_cue_has_a_bit() {
        assert!((Cue::ListFiller as u32) < u64::BITS);
    }

    #[test]
    fn every_cue_is_found_in_any_case() {
        for (&cue, words) in CUE_LISTS.iter().flatten() {
            for word in words.split(' ') {
                assert!(cue.is(word), "{word}");
            }
        }
        assert!(Cue::Threat.is("THREAT") && Cue::Move.is("Züge") && !Cue::Threat.is("threa"));
    }
}
