//! What is said about moves and games in signs: NAGs, evaluations and results.

use shakmaty::Color;

use crate::keyword::keyword_enum;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Annotation {
    /// A numeric annotation glyph of the PGN standard.
    Nag(u8),
    Idea(Idea),
}

keyword_enum! {
    /// Signs that name no side, and so have no NAG.
    pub(crate) enum Idea {
        Attack = "attack",
        WeakPoint = "weak_point",
        Counterplay = "counterplay",
        KingSide = "king_side",
        QueenSide = "queen_side",
        BishopPair = "bishop_pair",
        Initiative = "initiative",
        Endgame = "endgame",
        Compensation = "compensation",
        Development = "development",
        Space = "space",
        TimeTrouble = "time_trouble",
        Zugzwang = "zugzwang",
    }
}

use Annotation::Nag;

/// Each annotation with the ways to write it.
const SIGNS: &[(Annotation, &[&str])] = &[
    (Nag(1), &["!"]),
    (Nag(2), &["?"]),
    (Nag(3), &["!!", "‼", "!!!"]),
    (Nag(4), &["??", "⁇", "???"]),
    (Nag(5), &["!?", "⁉"]),
    (Nag(6), &["?!", "⁈"]),
    (Nag(7), &["[]", "□"]),
    (Nag(10), &["="]),
    (Nag(13), &["~~", "∞"]),
    (Nag(14), &["+/=", "+=", "⩲"]),
    (Nag(15), &["=/+", "=+", "⩱"]),
    (Nag(16), &["+/-", "+/−", "+/–", "±"]),
    (Nag(17), &["-/+", "−/+", "–/+", "∓"]),
    (Nag(18), &["+-", "+−", "+–", "+--"]),
    (Nag(19), &["-+", "−+", "–+", "--+"]),
    (Nag(140), &["/\\", "∆", "Δ"]),
    (Nag(141), &["∇"]),
    (Nag(142), &[">=", "⌓", "≥"]),
    (Nag(143), &["<=", "≤"]),
    (Annotation::Idea(Idea::Attack), &["->", "→"]),
    (Annotation::Idea(Idea::WeakPoint), &["><"]),
    (Annotation::Idea(Idea::Counterplay), &["<=>", "⇆", "⇄"]),
    (Annotation::Idea(Idea::KingSide), &[">>", "⟫"]),
    (Annotation::Idea(Idea::QueenSide), &["<<", "⟪"]),
    (Annotation::Idea(Idea::BishopPair), &["^^"]),
    (Annotation::Idea(Idea::Initiative), &["|^", "↑"]),
    (Annotation::Idea(Idea::Endgame), &["_|_", "⊥"]),
    (Annotation::Idea(Idea::Compensation), &["=/∞", "=/~", "~/=", "=∞", "⯹"]),
    (Annotation::Idea(Idea::Development), &["⟳", "↻"]),
    (Annotation::Idea(Idea::Space), &["○"]),
    (Annotation::Idea(Idea::TimeTrouble), &["⨁", "⊕"]),
    (Annotation::Idea(Idea::Zugzwang), &["⨀", "⊙"]),
];

impl Annotation {
    pub(crate) const NOVELTY: Self = Nag(146);

    /// The longest sign at the start of `text`, and its length.
    pub(crate) fn parse(text: &str) -> Option<(Self, usize)> {
        let first = *text.as_bytes().first()?;
        // No sign starts like this, and most text does, so the search is spared.
        if first.is_ascii_alphanumeric()
            || first.is_ascii_control()
            || b" .,)(;:'\"*".contains(&first)
        {
            return None;
        }
        SIGNS
            .iter()
            .flat_map(|(annotation, signs)| signs.iter().map(move |sign| (*annotation, sign)))
            .filter(|(_, sign)| sign.as_bytes()[0] == first && text.starts_with(**sign))
            .map(|(annotation, sign)| (annotation, sign.len()))
            .max_by_key(|(_, length)| *length)
    }

    /// The usual way to write it.
    pub(crate) fn sign(self) -> String {
        let listed = SIGNS.iter().find(|(annotation, _)| *annotation == self);
        match (listed, self) {
            (Some((_, signs)), _) => signs[0].to_owned(),
            (None, Nag(nag)) => format!("${nag}"),
            (None, Self::Idea(idea)) => idea.name().to_owned(),
        }
    }

    /// Whether it is read before its move, like "better is".
    pub(crate) fn leads(self) -> bool {
        matches!(self, Nag(140..=145))
    }

    /// The sign of an annotation that is printed as part of its move, like `!?`.
    pub(crate) fn suffix(self) -> Option<&'static str> {
        let (_, signs) = SIGNS[..6].iter().find(|(annotation, _)| *annotation == self)?;
        signs.first().copied()
    }
}

/// How a game ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Outcome {
    Win(Color),
    Draw,
}

impl Outcome {
    /// The result at the start of `text`, and its length.
    pub(crate) fn parse(text: &str) -> Option<(Self, usize)> {
        fn score(text: &str) -> Option<(u8, &str)> {
            [("1/2", 1), ("½", 1), ("0.5", 1), ("1", 2), ("0", 0)]
                .into_iter()
                .find_map(|(written, halves)| Some((halves, text.strip_prefix(written)?)))
        }
        /// The sign may have a space on each side, as in `1 - 0`.
        fn after_sign(text: &str) -> Option<&str> {
            const SIGNS: [char; 6] = ['-', '–', '—', '−', '‑', ':'];
            match text.strip_prefix(' ') {
                Some(spaced) => spaced.strip_prefix(SIGNS)?.strip_prefix(' '),
                None => text.strip_prefix(SIGNS),
            }
        }
        let (white, rest) = score(text)?;
        let (black, rest) = score(after_sign(rest)?)?;
        let outcome = match (white, black) {
            (2, 0) => Self::Win(Color::White),
            (0, 2) => Self::Win(Color::Black),
            (1, 1) => Self::Draw,
            _ => return None,
        };
        (!rest.starts_with(char::is_alphanumeric)).then_some((outcome, text.len() - rest.len()))
    }
}
