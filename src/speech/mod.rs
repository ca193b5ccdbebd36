//! Chess in words. All wording lives in the language packs; this module only chooses and fills.

#[cfg(test)]
mod completeness;
mod description;
mod game;
mod move_forms;
mod notation;
mod pack;
mod played;
mod recognition;
mod settings;
mod template;

use shakmaty::{Color, Square};

use crate::chess::Letters;
use crate::error::{Error, Result};
use crate::language::primary_subtag;
use move_forms::MoveForms;
use pack::{MoveWords, Party, SOURCES};
use played::OriginRule;

pub(crate) use description::Description;
pub(crate) use pack::Pack;
pub(crate) use played::{MOVE_BYTES, Played};
pub(crate) use recognition::authors_sentences;
pub(crate) use settings::SpeechSettings;
pub use settings::{MoveStyle, Side, Squares};
pub(crate) use template::{Slot, Template, capitalise, sentence};

/// Where a move stands, which decides its grammar.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Register {
    /// On its own, in the book's style.
    Sentence,
    /// Inside one of the author's sentences.
    Phrase,
}

/// Puts chess into words, in one language and style.
#[derive(Debug, Clone)]
pub(crate) struct Speaker {
    pub(crate) pack: &'static Pack,
    /// The language of the pack, which is English where the book's has none.
    pub(crate) language: &'static str,
    pub(crate) moves: MoveStyle,
    pub(crate) squares: Squares,
    /// How many levels of variations are spoken, unless that is all.
    pub(crate) variations: Option<u32>,
    /// Whether a diagram is given as a FEN too.
    pub(crate) with_fen: bool,
    style: &'static MoveWords,
    origin: OriginRule,
    reader: Option<Color>,
    forms: MoveForms,
}

impl Speaker {
    pub(crate) fn new(settings: &SpeechSettings<'_>) -> Result<Self> {
        let wanted = primary_subtag(settings.language.unwrap_or("en"));
        let index = SOURCES.iter().position(|(language, _)| *language == wanted).unwrap_or(0);
        let pack = Pack::load(index)?;
        let moves = settings.moves.unwrap_or(MoveStyle::Verbose);
        let (style, origin) = match (era(pack, settings)?, moves) {
            (Some(era), _) => era,
            (None, MoveStyle::Verbose) => (&pack.moves.verbose, OriginRule::Always),
            (None, MoveStyle::Abridged) => (&pack.moves.verbose, OriginRule::UnlessOnlyMan),
            (None, MoveStyle::Brief | MoveStyle::San) => {
                (&pack.moves.brief, OriginRule::IfAmbiguous)
            }
        };
        Ok(Self {
            pack,
            language: SOURCES[index].0,
            moves,
            squares: settings.squares.unwrap_or(Squares::Letters),
            variations: settings.variations,
            with_fen: settings.with_fen,
            style,
            origin,
            reader: settings.perspective.map(Side::colour),
            forms: MoveForms::new(),
        })
    }

    /// Whether moves stay notation.
    pub(crate) fn keeps_notation(&self) -> bool {
        self.moves == MoveStyle::San
    }

    fn letters(&self) -> Letters {
        Letters::of_language(self.language)
    }

    pub(crate) fn party(&self, side: Color) -> Party {
        match self.reader {
            None => side.fold_wb(Party::White, Party::Black),
            Some(reader) if reader == side => Party::You,
            Some(_) => Party::Me,
        }
    }

    #[inline]
    pub(crate) fn write_square(&self, out: &mut String, square: Square) {
        if self.squares == Squares::Letters {
            out.push(square.file().char());
        } else {
            out.push_str(self.squares.file_names()[square.file() as usize]);
            out.push(' ');
        }
        out.push(square.rank().char());
    }

    pub(crate) fn square(&self, square: Square) -> String {
        let mut name = String::new();
        self.write_square(&mut name, square);
        name
    }
}

/// The style of the year in `settings`, unless that is today's.
fn era(
    pack: &'static Pack,
    settings: &SpeechSettings<'_>,
) -> Result<Option<(&'static MoveWords, OriginRule)>> {
    let Some(year) = settings.year.filter(|&year| year < 1980) else { return Ok(None) };
    let conflict = |with: String| {
        Err(Error::settings(format!(
            "the year {year} does not combine with {with}; leave one of them out"
        )))
    };
    let Some(eras) = &pack.eras else {
        let language = settings.language.unwrap_or_default();
        return conflict(format!(
            "the language {language}, as the older styles exist only in English"
        ));
    };
    if let Some(moves) = settings.moves.filter(|&moves| moves != MoveStyle::Verbose) {
        return conflict(format!("{moves} moves, as each era has its own sentences"));
    }
    if let Some(squares) = settings.squares.filter(|&squares| squares != Squares::Letters) {
        return conflict(format!("{squares} squares, as each era has its own names for them"));
    }
    Ok(Some(match year {
        1850.. => (&eras.victorian, OriginRule::IfAmbiguous),
        1700.. => (&eras.georgian, OriginRule::Always),
        _ => (&eras.courtly, OriginRule::Always),
    }))
}
