//! Language tags, and the direction of their script.

use std::sync::LazyLock;

use regex::Regex;

use crate::pattern::pattern;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Direction {
    LeftToRight,
    RightToLeft,
}

impl Direction {
    /// The meaning of a `dir` attribute.
    pub(crate) fn named(name: &str) -> Option<Self> {
        let all = [Self::LeftToRight, Self::RightToLeft];
        all.into_iter().find(|direction| direction.name().eq_ignore_ascii_case(name.trim()))
    }

    pub(crate) fn name(self) -> &'static str {
        if self == Self::RightToLeft { "rtl" } else { "ltr" }
    }

    pub(crate) fn of_language(tag: &str) -> Self {
        const LANGUAGES: [&str; 11] =
            ["ar", "ckb", "dv", "fa", "he", "iw", "ps", "sd", "ug", "ur", "yi"];
        let tag = tag.to_ascii_lowercase();
        let is_right_to_left = match tag.split('-').nth(1).filter(|script| script.len() == 4) {
            Some(script) => ["arab", "hebr", "syrc", "thaa"].contains(&script),
            None => LANGUAGES.contains(&primary_subtag(&tag).as_str()),
        };
        if is_right_to_left { Self::RightToLeft } else { Self::LeftToRight }
    }
}

const NAMES: [(&str, &str); 5] = [
    ("en", "english"),
    ("it", "italian italiano"),
    ("de", "german deutsch"),
    ("es", "spanish español espanol"),
    ("fr", "french français francais"),
];

/// The tag in its usual form, as `pt-BR` for `pt_br`, if it is one or names a language of ours.
pub(crate) fn language_tag(written: &str) -> Option<String> {
    static TAG: LazyLock<Regex> = pattern!(r"^[a-z]{2,3}(?:-[a-z0-9]{2,8})*$");
    let tag = written.trim().to_lowercase().replace('_', "-");
    let named = NAMES.iter().find(|(_, names)| names.split(' ').any(|name| name == tag));
    let tag = named.map_or(tag, |(tag, _)| (*tag).to_owned());
    let part = |(index, part): (usize, &str)| {
        if index > 0 && part.len() == 2 { part.to_ascii_uppercase() } else { part.to_owned() }
    };
    TAG.is_match(&tag).then(|| tag.split('-').enumerate().map(part).collect::<Vec<_>>().join("-"))
}

/// The first part of a language tag, such as `it` of `it-CH`.
pub(crate) fn primary_subtag(tag: &str) -> String {
    tag.split(['-', '_']).next().unwrap_or_default().to_ascii_lowercase()
}

/// The language of `text`, if that is clear.
pub(crate) fn detected_language(text: &str) -> Option<&'static str> {
    use whatlang::Lang;
    const TAGS: [(Lang, &str); 20] = [
        (Lang::Eng, "en"),
        (Lang::Ita, "it"),
        (Lang::Deu, "de"),
        (Lang::Spa, "es"),
        (Lang::Fra, "fr"),
        (Lang::Nld, "nl"),
        (Lang::Por, "pt"),
        (Lang::Pol, "pl"),
        (Lang::Ces, "cs"),
        (Lang::Hun, "hu"),
        (Lang::Rus, "ru"),
        (Lang::Ukr, "uk"),
        (Lang::Swe, "sv"),
        (Lang::Dan, "da"),
        (Lang::Nob, "nb"),
        (Lang::Fin, "fi"),
        (Lang::Tur, "tr"),
        (Lang::Ron, "ro"),
        (Lang::Cat, "ca"),
        (Lang::Ell, "el"),
    ];
    /// Fewer words may be a quotation, and more tell no more.
    const WORDS: std::ops::Range<usize> = 30..3000;
    // Moves, names and addresses are in no language.
    let is_word =
        |word: &&str| word.chars().nth(1).is_some() && word.chars().all(char::is_lowercase);
    let words = text.split(|symbol: char| {
        symbol.is_whitespace() || matches!(symbol, ',' | ';' | '!' | '?' | '\'' | '’')
    });
    let words: Vec<&str> =
        words.map(|word| word.trim_end_matches('.')).filter(is_word).take(WORDS.end).collect();
    let different: std::collections::BTreeSet<_> = words.iter().collect();
    if different.len() < WORDS.start {
        return None;
    }
    let found = whatlang::detect(&words.join(" ")).filter(whatlang::Info::is_reliable)?;
    TAGS.iter().find(|(language, _)| *language == found.lang()).map(|(_, tag)| *tag)
}
