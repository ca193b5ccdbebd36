//! Fits the words for a run to the sentence around it.

use std::ops::Range;

use shakmaty::Color;

use super::run::MoveRun;
use super::words::{BOUNDARY, clause_before, is_space, word_after, word_before};
use crate::book::{NotationToken, NumberWording, Pause, Token};
use crate::chess::is_word_part;
use crate::passes::cues::{Cue, Cues};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum RunPlacing {
    /// Among nothing but moves.
    Score,
    Sentence,
    /// The second or a later move of "5. a4, 5. e4 or 5. Bf4", whose number has been said.
    FurtherChoice,
}

/// The tokens of `run`, each with its range in `text`.
pub(super) fn phrased(
    mut run: MoveRun,
    text: &str,
    placing: RunPlacing,
) -> Vec<(NotationToken, Range<usize>)> {
    let (start, is_score) = (run.span().start, placing == RunPlacing::Score);
    let before = text[..start]
        .trim_end_matches(|symbol: char| symbol.is_whitespace() || "(\"“".contains(symbol));
    let starts_sentence = before.is_empty()
        || before.ends_with(['.', '!', '?', BOUNDARY])
            && !before.ends_with(".g.")
            && !before.ends_with(".e.");
    let opening = match placing {
        RunPlacing::Score => NumberWording::WithSide,
        RunPlacing::Sentence => opening_wording(&run, text),
        RunPlacing::FurtherChoice => NumberWording::Silent,
    };
    let mut number_after = None;
    match run.tokens.first_mut() {
        Some((Token::Number(ply, wording), _)) => {
            *wording = opening;
            number_after = (opening == NumberWording::Silent && placing == RunPlacing::Sentence)
                .then_some(*ply);
        }
        Some((Token::Ellipsis(wording), _)) => *wording = opening,
        _ => {}
    }
    // A comma sets off what could be taken for more of the sentence. A noun needs none.
    let is_phrase_of_parts = run.tokens.len()
        > 1 + usize::from(
            matches!(run.tokens[0].0, Token::Ellipsis(_)) || opening == NumberWording::Silent,
        );
    let mut phrased = Vec::with_capacity(run.tokens.len());
    let (mut ply, mut is_announced) = (run.start, true);
    let mut tokens = run.tokens.into_iter().peekable();
    while let Some((token, mut span)) = tokens.next() {
        let next = tokens.peek();
        let after = &text[span.end..];
        let pause = match (&token, next) {
            (Token::Filler | Token::Ellipsis(_), _) => Pause::None,
            (Token::Figurine(_) | Token::Square(..) | Token::Man(_) | Token::ManOn(..), _) => {
                Pause::None
            }
            _ if is_score => {
                // Each sentence brings its own full stop.
                span.end += after.len()
                    - after
                        .trim_start_matches(['.', ',', ';'])
                        .len()
                        .max(next.map_or(0, |(_, next)| text.len() - next.start));
                Pause::FullStop
            }
            (_, Some(_)) if after.trim_start().starts_with([',', ';', '.']) => Pause::None,
            (Token::Move(..) | Token::Annotation(_), Some((Token::Number(..), _))) => {
                Pause::Semicolon
            }
            (_, Some(_)) => Pause::Comma,
            (Token::Annotation(_), None)
                if text[span.clone()].ends_with(['!', '?'])
                    && ends_sentence(after)
                    && is_phrase_of_parts =>
            {
                Pause::FullStop
            }
            (_, None) if is_phrase_of_parts && runs_on(after) => Pause::Comma,
            (_, None) => Pause::None,
        };
        let is_glued = !matches!(token, Token::Filler)
            && (text[..span.start]
                .ends_with(|symbol: char| !is_space(symbol) && !"(\"“‘[{/-–—".contains(symbol))
                || span.start > start && !text[..span.start].ends_with(is_space));
        let is_first = span.start == start;
        let touches_word = next.is_none() && after.starts_with(is_word_part);
        let source = match &text[span.clone()] {
            across_cells if across_cells.as_bytes().contains(&(BOUNDARY as u8)) => {
                across_cells.replace(BOUNDARY, " ")
            }
            source => source.to_owned(),
        };
        let is_move = matches!(token, Token::Move(..) | Token::Unread);
        let is_reply =
            is_score && is_move && !is_announced && ply.is_some_and(|ply| ply.side().is_black());
        is_announced = matches!(token, Token::Number(..) | Token::Ellipsis(_));
        ply = ply.map(|ply| if is_move { ply.next() } else { ply });
        let notation = NotationToken {
            is_reply,
            number_after: number_after.take_if(|_| matches!(token, Token::Move(..))),
            is_score,
            starts_sentence: is_score || is_first && starts_sentence,
            pause,
            is_glued,
            touches_word,
            source,
            ..NotationToken::new(token, "")
        };
        phrased.push((notation, span));
    }
    phrased
}

/// How much of its number or dots a run must say, so that nothing is said twice.
fn opening_wording(run: &MoveRun, text: &str) -> NumberWording {
    let side = match run.tokens.first() {
        Some((Token::Number(ply, _), _)) => ply.side(),
        Some((Token::Ellipsis(_), _)) => Color::Black,
        _ => return NumberWording::WithSide,
    };
    let lead = text[..run.span().start].trim_end();
    // In "x + 7. Re7", the number is a part of the author's sum.
    if lead
        .strip_suffix(" +")
        .is_some_and(|sum| sum.ends_with(['x', 'n']) && word_before(sum, sum.len()).len() == 1)
        && matches!(run.tokens[0].0, Token::Number(..))
    {
        return NumberWording::Digits;
    }
    let introduction = lead.strip_suffix(':').unwrap_or(lead);
    let named_side =
        clause_before(introduction, introduction.len()).find_map(|word| Cues::of(word).side());
    let words: Vec<(&str, Cues)> =
        clause_before(text, run.span().start).map(|word| (word, Cues::of(word))).collect();
    let is_determiner = |(word, cues): &(&str, Cues)| {
        cues.has(Cue::Article) || cues.has(Cue::Determiner) || *word == "s"
    };
    let is_modified = match &words[..] {
        [(_, last), ..] if last.has(Cue::Move) => return NumberWording::Digits,
        [last, ..] if is_determiner(last) => true,
        // In "he wins by 2. Kf6", the sentence has its subject.
        [(_, last), _, ..] if last.has(Cue::Means) => true,
        // An adjective, as in "the quiet 5...h6".
        [(_, last), (_, article), ..] => {
            article.has(Cue::Article)
                && !last.has(Cue::Idea)
                && !last.has(Cue::Place)
                && !last.has(Cue::Verb)
                && last.side().is_none()
        }
        _ => false,
    };
    if run.move_count == 1
        && (is_modified || Cue::Idea.is(word_after(text, run.span().end)))
        && !words.is_empty()
    {
        NumberWording::Silent
    } else if is_modified || named_side == Some(side) {
        NumberWording::Plain
    } else {
        NumberWording::WithSide
    }
}

fn ends_sentence(after: &str) -> bool {
    after.trim().is_empty()
        || after.starts_with(is_space) && after.trim_start().starts_with(char::is_uppercase)
}

/// Whether the sentence goes on with no punctuation, so that its words would run into ours.
fn runs_on(after: &str) -> bool {
    after.starts_with([' ', '\n']) && after.trim_start().starts_with(char::is_alphanumeric)
}
