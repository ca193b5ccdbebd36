//! Enums whose values users type: in flags, in settings and in language packs.

/// Declares an enum in which every variant has one keyword.
macro_rules! keyword_enum {
    (
        $(#[$meta:meta])*
        $visibility:vis enum $name:ident {
            $($(#[$variant_meta:meta])* $variant:ident = $keyword:literal,)+
        }
    ) => {
        $(#[$meta])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        $visibility enum $name {
            $($(#[$variant_meta])* $variant,)+
        }

        impl $name {
            /// Every value.
            $visibility const ALL: &'static [Self] = &[$(Self::$variant,)+];

            /// The word that stands for this value on the command line and in files.
            $visibility const fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $keyword,)+
                }
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.write_str(self.name())
            }
        }

        impl std::str::FromStr for $name {
            type Err = $crate::error::Error;

            fn from_str(word: &str) -> Result<Self, Self::Err> {
                let found = Self::ALL.iter().find(|value| value.name().eq_ignore_ascii_case(word));
                found.copied().ok_or_else(|| $crate::keyword::unknown(word, &[$($keyword,)+]))
            }
        }
    };
}

pub(crate) use keyword_enum;

use crate::error::Error;

/// The error for a word that is none of `known`.
pub(crate) fn unknown(word: &str, known: &[&str]) -> Error {
    /// A longer list is tiresome to hear.
    const LONGEST_LIST: usize = 8;
    Error::settings(match nearest(word, known) {
        Some(nearest) if known.len() > LONGEST_LIST => {
            format!("\"{word}\" is not known; the nearest is \"{nearest}\"")
        }
        _ => format!("\"{word}\" is not one of {}", known.join(", ")),
    })
}

/// The known word that is most like `word`.
pub(crate) fn nearest<'a>(word: &str, known: &[&'a str]) -> Option<&'a str> {
    let word = word.to_lowercase();
    let likeness = |other: &str| strsim::jaro_winkler(&word, other);
    known.iter().copied().max_by(|a, b| likeness(a).total_cmp(&likeness(b)))
}
