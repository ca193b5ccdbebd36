//! The piece letters of each language, and how to tell which a text uses.

use shakmaty::Role;

use super::KING_TO_PAWN;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub(crate) enum Letters {
    #[default]
    English,
    German,
    /// Spanish has the same letters.
    Italian,
    French,
}

impl Letters {
    pub(crate) const ALL: [Self; 4] = [Self::English, Self::German, Self::Italian, Self::French];

    /// The letters from king to pawn.
    pub(crate) const fn alphabet(self) -> &'static [u8; 6] {
        match self {
            Self::English => b"KQRBNP",
            Self::German => b"KDTLSP",
            Self::Italian => b"RDTACP",
            Self::French => b"RDTFCP",
        }
    }

    /// The man that all of `letter` stands for.
    pub(crate) fn role_of(self, letter: &str) -> Option<Role> {
        match letter.as_bytes() {
            b"Kt" => Some(Role::Knight),
            [letter] => self.role(*letter),
            _ => None,
        }
    }

    pub(crate) fn role(self, letter: u8) -> Option<Role> {
        self.alphabet().iter().position(|&known| known == letter).map(|index| KING_TO_PAWN[index])
    }

    /// The letters of the language with this primary subtag.
    pub(crate) fn of_language(language: &str) -> Self {
        match language {
            "de" => Self::German,
            "it" | "es" => Self::Italian,
            "fr" => Self::French,
            _ => Self::English,
        }
    }
}

/// How many of a text's moves each set of letters can read.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Evidence {
    readable: [usize; Letters::ALL.len()],
    /// How many have an `R`, which is a rook in one language and a king in others.
    shared: usize,
}

impl Evidence {
    /// A huge file is judged by its start.
    const SAMPLE_BYTES: usize = 1 << 20;

    /// Counts every capital that starts a word and is followed by a square.
    pub(crate) fn of(text: &str) -> Self {
        let bytes = &text.as_bytes()[..text.len().min(Self::SAMPLE_BYTES)];
        let mut evidence = Self::default();
        for (at, &letter) in
            bytes.iter().enumerate().filter(|(_, letter)| letter.is_ascii_uppercase())
        {
            if ends_a_move(&bytes[at + 1..])
                && !bytes[..at]
                    .last()
                    .is_some_and(|b| b.is_ascii_alphabetic() || b"/%,:;".contains(b))
                && !is_mark(&bytes[at.saturating_sub(80)..at])
            {
                evidence.shared += usize::from(letter == b'R');
                for (count, letters) in evidence.readable.iter_mut().zip(Letters::ALL) {
                    *count += usize::from(letters.role(letter).is_some());
                }
            }
        }
        evidence
    }

    pub(crate) fn add(&mut self, other: Self) {
        self.shared += other.shared;
        for (count, more) in self.readable.iter_mut().zip(other.readable) {
            *count += more;
        }
    }

    fn best(&self) -> impl Iterator<Item = Letters> {
        let most = self.readable.into_iter().max().unwrap_or(0);
        Letters::ALL.into_iter().filter(move |&letters| self.readable[letters as usize] == most)
    }

    /// The letters that read the most moves. Only a tie asks `otherwise`, which may be costly.
    pub(crate) fn decide(&self, otherwise: impl FnOnce() -> Letters) -> Letters {
        let preferred = (self.best().count() > 1).then(otherwise);
        self.best()
            .find(|&letters| Some(letters) == preferred)
            .or(self.best().next())
            .unwrap_or_default()
    }

    /// The letters of a passage in a file that uses `usual`. One odd move is a slip, and never a
    /// reason to change language.
    pub(crate) fn of_passage(&self, usual: Letters) -> Letters {
        let best = self.decide(|| usual);
        let [theirs, ours] = [best, usual].map(|letters| self.readable[letters as usize]);
        if theirs >= ours + 2 || theirs > ours && theirs >= 3 && ours == self.shared {
            best
        } else {
            usual
        }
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
    fn one_odd_move_does_not_change_a_passage() {
        assert_eq!(Evidence::of("1. Cf3 e5").of_passage(Letters::English), Letters::English);
        assert_eq!(Evidence::of("1. Cf3 Cc6").of_passage(Letters::English), Letters::Italian);
    }
}
