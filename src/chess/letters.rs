//! The piece letters of each language, and how to tell which a text uses.

use shakmaty::Role;

use super::KING_TO_PAWN;
use crate::source::ByteSet;

/// Declares each set of letters, from king to pawn, with the languages that use it.
macro_rules! letters {
    ($($name:ident: $alphabet:literal $languages:expr,)+) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
        pub(crate) enum Letters {
            #[default]
            $($name,)+
        }

        impl Letters {
            /// The commoner come first, and win a tie.
            pub(crate) const ALL: [Self; [$($alphabet,)+].len()] = [$(Self::$name,)+];

            pub(crate) const fn alphabet(self) -> &'static [u8; 6] {
                match self {
                    $(Self::$name => $alphabet,)+
                }
            }

            pub(crate) const fn languages(self) -> &'static [&'static str] {
                match self {
                    $(Self::$name => &$languages,)+
                }
            }
        }
    };
}

// A dot stands for a man with no Latin letter. Those of Russian are the ones typed for Cyrillic.
letters! {
    English: b"KQRBNP" ["en"],
    German: b"KDTLSP" ["de", "da", "sv", "no", "nb", "nn"],
    Italian: b"RDTACP" ["it", "es"],
    French: b"RDTFCP" ["fr"],
    Dutch: b"KDTLP." ["nl"],
    Portuguese: b"RDTBCP" ["pt"],
    Polish: b"KHWGS." ["pl"],
    Czech: b"KDVSJ." ["cs", "sk"],
    Hungarian: b"KVBFH." ["hu"],
    Russian: b"...CK." ["ru"],
    Finnish: b"KDTLR." ["fi"],
    Icelandic: b"KDHBR." ["is"],
}

/// Russian's own letters mean the same in any text. The king's are often typed half in Latin.
const CYRILLIC: [(&str, Role); 7] = [
    ("Кр", Role::King),
    ("Кp", Role::King),
    ("Kр", Role::King),
    ("Ф", Role::Queen),
    ("Л", Role::Rook),
    ("С", Role::Bishop),
    ("К", Role::Knight),
];

/// The man whose Cyrillic letter starts `text`, and the rest.
pub(super) fn cyrillic_man(text: &str) -> Option<(Role, &str)> {
    CYRILLIC.iter().find_map(|(letter, role)| Some((*role, text.strip_prefix(letter)?)))
}

impl Letters {
    /// The man that all of `letter` stands for.
    pub(crate) fn role_of(self, letter: &str) -> Option<Role> {
        match letter.as_bytes() {
            b"Kt" => Some(Role::Knight),
            [letter] => self.role(*letter),
            _ => cyrillic_man(letter).filter(|(_, rest)| rest.is_empty()).map(|(role, _)| role),
        }
    }

    pub(crate) fn role(self, letter: u8) -> Option<Role> {
        let index = self.alphabet().iter().position(|&known| known == letter && letter != b'.');
        index.map(|index| KING_TO_PAWN[index])
    }

    /// The man whose move starts with `letter`. A `P` among German letters is more likely Dutch.
    pub(super) fn mover(self, letter: u8) -> Option<Role> {
        self.role(letter).filter(|_| (self, letter) != (Self::German, b'P'))
    }

    /// The letters of the language with this primary subtag.
    pub(crate) fn of_language(language: &str) -> Self {
        Self::ALL
            .into_iter()
            .find(|letters| letters.languages().contains(&language))
            .unwrap_or(Self::English)
    }

    /// These call the knight `R`, so that one stray letter could change every move of a rook or
    /// king. They count only in a book of their language.
    fn needs_language(self) -> bool {
        matches!(self, Self::Finnish | Self::Icelandic)
    }
}

/// How many of a text's moves each set of letters can read.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Evidence {
    readable: [usize; Letters::ALL.len()],
    /// How many have an `R`, which is a rook in one language and a king in others.
    shared: usize,
    /// The moves that show `R` to be no king, such as `Qd7` and `Sf3`, less those that show it to
    /// be one, such as `Cf3`.
    lead_of_rook: isize,
    moves: usize,
}

impl Evidence {
    /// A huge file is judged by its start.
    const SAMPLE_BYTES: usize = 1 << 20;

    /// Counts every capital that starts a word and is followed by a square.
    pub(crate) fn of(text: &str) -> Self {
        const CAPITALS: ByteSet = ByteSet::of(b"").and(b'A'..=b'Z');
        let bytes = &text.as_bytes()[..text.len().min(Self::SAMPLE_BYTES)];
        let mut movers = [0; 26];
        CAPITALS.each_in(bytes, |at| {
            if ends_a_move(&bytes[at + 1..])
                && !bytes[..at]
                    .last()
                    .is_some_and(|b| b.is_ascii_alphabetic() || b"/%,:;".contains(b))
                && !is_mark(&bytes[at.saturating_sub(80)..at])
            {
                movers[usize::from(bytes[at] - b'A')] += 1;
            }
        });
        let count = |letters: &[u8]| -> isize {
            letters.iter().map(|letter| movers[usize::from(letter - b'A')] as isize).sum()
        };
        let mut evidence = Self {
            lead_of_rook: count(b"KQNLS") - count(b"ACF"),
            shared: movers[usize::from(b'R' - b'A')],
            moves: movers.iter().sum(),
            ..Self::default()
        };
        for (letter, moves) in (b'A'..).zip(movers).filter(|(_, moves)| *moves > 0) {
            for (count, letters) in evidence.readable.iter_mut().zip(Letters::ALL) {
                *count += letters.mover(letter).map_or(0, |_| moves);
            }
        }
        let cyrillic =
            memchr::memchr_iter(0xd0, bytes).filter_map(|at| cyrillic_man(text.get(at..)?));
        evidence.readable[Letters::Russian as usize] +=
            cyrillic.filter(|(_, rest)| ends_a_move(rest.as_bytes())).count();
        evidence
    }

    pub(crate) fn add(&mut self, other: Self) {
        self.shared += other.shared;
        self.lead_of_rook += other.lead_of_rook;
        self.moves += other.moves;
        for (count, more) in self.readable.iter_mut().zip(other.readable) {
            *count += more;
        }
    }

    /// The letters that read the most moves. Only a doubt asks `otherwise`, which may be costly.
    pub(crate) fn decide(&self, otherwise: impl FnOnce() -> Letters) -> Letters {
        let count = |letters: Letters| self.readable[letters as usize];
        let most = self.readable.into_iter().max().unwrap_or(0);
        let mut best = Letters::ALL.into_iter().filter(|&letters| count(letters) == most);
        // French letters read both `Rf3` and `Tf3`, but so does a book in English and German.
        let needs_language = |letters: Letters| {
            letters.needs_language()
                || letters.role(b'R') == Some(Role::King) && self.lead_of_rook > 0
        };
        if let (Some(only), None) = (best.next(), best.next())
            && !needs_language(only)
        {
            return only;
        }
        let usual = otherwise();
        // Russian books use English letters too, in which `K` is no knight.
        let wins_tie = |letters| letters == usual && letters != Letters::Russian;
        let possible = Letters::ALL
            .into_iter()
            .filter(|&letters| letters == usual || !needs_language(letters));
        possible.rev().max_by_key(|&letters| (count(letters), wins_tie(letters))).unwrap_or(usual)
    }

    /// The letters of a passage in a file that uses `usual`. It is a quotation in another language
    /// only if that reads all of its moves, and one odd move is a slip.
    pub(crate) fn of_passage(&self, usual: Letters) -> Letters {
        let best = self.decide(|| usual);
        let [theirs, ours] = [best, usual].map(|letters| self.readable[letters as usize]);
        let is_clear = theirs >= ours + 2 || theirs > ours && theirs >= 3 && ours == self.shared;
        // Beside German `Tf3`, only a letter such as `C` shows that `Rf3` is not its translation.
        let is_guess = usual.role(b'R').is_none()
            && best.role(b'R') == Some(Role::King)
            && self.lead_of_rook == 0;
        if is_clear && !is_guess && theirs >= self.moves { best } else { usual }
    }
}

/// Whether the capital after `before` is the colour of an arrow or a marked square.
fn is_mark(before: &[u8]) -> bool {
    let open = &before[memchr::memrchr2(b'\n', b']', before).map_or(0, |end| end + 1)..];
    open.contains(&b'%') || open.trim_ascii_start().starts_with(b"annotations")
}

/// Whether `rest` is what follows the piece letter of a move.
fn ends_a_move(rest: &[u8]) -> bool {
    let is_part = |byte: &&u8| matches!(byte, b'a'..=b'h' | b'1'..=b'8' | b'x' | b':');
    let length = rest.iter().take(6).take_while(is_part).count();
    matches!(rest[..length], [.., b'a'..=b'h', b'1'..=b'8'])
        && (length < 4 || rest[..length].contains(&b'x'))
        && !rest.get(length).is_some_and(u8::is_ascii_alphanumeric)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn letters_that_few_languages_have_decide() {
        let decide = |text| Evidence::of(text).decide(|| Letters::English);
        assert_eq!(decide("2. Sf3 Sc6 3. Lb5 Ke7"), Letters::German);
        assert_eq!(decide("2. Cf3 Cc6 3. Fb5 Re7"), Letters::French);
        assert_eq!(decide("2.Cf3 Re7"), Letters::Italian);
        assert_eq!(decide("1. e4 e5 2. Re2"), Letters::English);
    }

    #[test]
    fn a_text_in_english_and_german_is_not_in_french() {
        let both = Evidence::of("Rf3 Rxe3 Rg7 Qd7 / Tf3 Txe3 Tg7 Dd7");
        assert_ne!(both.decide(|| Letters::German).role(b'R'), Some(Role::King));
        let passage = Evidence::of("Rf3 and Rxe3 / Tf3 und Txe3");
        assert_eq!(passage.of_passage(Letters::German), Letters::German);
    }

    #[test]
    fn one_odd_move_does_not_change_a_passage() {
        assert_eq!(Evidence::of("1. Cf3 e5").of_passage(Letters::English), Letters::English);
        assert_eq!(Evidence::of("1. Cf3 Cc6").of_passage(Letters::English), Letters::Italian);
    }
}
