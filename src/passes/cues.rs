//! Words that say something of the notation beside them. The lists are in `templates/cues`.
//!
//! A book may mix languages or name none, so the words of all languages count at once.

use std::sync::LazyLock;

use foldhash::HashMap;
use serde::Deserialize;
use shakmaty::{Color, Role};

const LISTS: [&str; 5] = [
    include_str!("../../templates/cues/en.toml"),
    include_str!("../../templates/cues/it.toml"),
    include_str!("../../templates/cues/de.toml"),
    include_str!("../../templates/cues/es.toml"),
    include_str!("../../templates/cues/fr.toml"),
];

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Cue {
    White,
    Black,
    /// The word for a move, which the number of one need not repeat.
    Move,
    /// Before `Bg2`, it makes a man of it.
    Article,
    /// Any other word after which a move is a noun.
    Determiner,
    /// After "the Bg2", it makes a move of it again.
    Idea,
    /// Before a square, it makes a place of it.
    Preposition,
    /// After a square, it does the same.
    Place,
    /// Before a number that is not a move's.
    Reference,
    /// What stands before it is the subject of a sentence.
    Verb,
    /// Starts a clause that needs a subject after its moves.
    Condition,
    /// Before the move by which something is done.
    Means,
    /// Before the `0-0` of a match.
    MatchScore,
    Question,
    Threat,
    /// What follows is another way, and does not go on from the moves before.
    Alternative,
    /// Ends a game.
    Ending,
    /// May stand between a cue and its move.
    Joining,
    /// These four, with a number, name a position.
    Diagram,
    Problem,
    Number,
    Solution,
    Game,
    Page,
    /// Between the players of a game.
    Versus,
    /// In the title of a game that has begun before.
    Continued,
    /// These two say what a problem asks for.
    Helpmate,
    Mate,
    /// Starts a clause about what was not played.
    Supposing,
    /// The rest are for lists of men.
    King,
    Queen,
    Rook,
    Bishop,
    Knight,
    Pawn,
    ListFiller,
}

/// All that one word may be a cue for.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Cues(u64);

impl Cues {
    pub(super) fn of(word: &str) -> Self {
        static WORDS: LazyLock<HashMap<Vec<u8>, Cues>> = LazyLock::new(|| {
            let mut all: HashMap<Vec<u8>, Cues> = HashMap::default();
            for (cue, words) in LISTS.into_iter().flat_map(|list| parse(list).unwrap_or_default()) {
                words
                    .split(' ')
                    .for_each(|word| all.entry(word.into()).or_default().0 |= 1 << cue as u32);
            }
            all
        });
        let mut short = [0; 24];
        let found = match short.get_mut(..word.len()).filter(|_| word.is_ascii()) {
            // Nearly every word takes this way, which allocates nothing.
            Some(lower) => {
                lower.copy_from_slice(word.as_bytes());
                lower.make_ascii_lowercase();
                WORDS.get(&*lower)
            }
            None => WORDS.get(word.to_lowercase().as_bytes()),
        };
        found.copied().unwrap_or_default()
    }

    pub(super) fn has(self, cue: Cue) -> bool {
        self.0 & 1 << cue as u32 != 0
    }

    pub(super) fn side(self) -> Option<Color> {
        self.has(Cue::White)
            .then_some(Color::White)
            .or(self.has(Cue::Black).then_some(Color::Black))
    }

    pub(super) fn role(self) -> Option<Role> {
        let cues = [Cue::Pawn, Cue::Knight, Cue::Bishop, Cue::Rook, Cue::Queen, Cue::King];
        cues.into_iter().zip(Role::ALL).find(|(cue, _)| self.has(*cue)).map(|(_, role)| role)
    }
}

impl Cue {
    pub(super) fn is(self, word: &str) -> bool {
        Cues::of(word).has(self)
    }
}

fn parse(list: &str) -> Result<HashMap<Cue, String>, toml::de::Error> {
    toml::from_str(list)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_language_names_the_sides_and_the_men() {
        for list in LISTS {
            let cues = parse(list).unwrap();
            for cue in [Cue::White, Cue::Black, Cue::King, Cue::Pawn, Cue::Threat, Cue::Solution] {
                assert!(cues[&cue].split(' ').all(|word| cue.is(&word.to_uppercase())), "{cue:?}");
            }
        }
    }
}
