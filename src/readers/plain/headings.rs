//! Which paragraphs of a plain text are headings.

use std::collections::HashSet;
use std::sync::LazyLock;

use regex::Regex;

use super::lines::{SourceLine, is_words};
use crate::pattern::pattern;
use crate::slug::slug;
use crate::words::{Cue, Cues, Phrase, is_division, is_numeral, word_after, words};

/// The level of each paragraph that is a heading. The title of a chapter, which is to join the
/// number before it, has level 0.
pub(super) fn levels(paragraphs: &[Vec<SourceLine<'_>>]) -> Vec<Option<u8>> {
    let mut levels: Vec<Option<u8>> = paragraphs.iter().map(|lines| heading_level(lines)).collect();
    for index in 0..levels.len() {
        let (Some(level), text) = (levels[index], text_of(&paragraphs[index])) else { continue };
        let follows_division = index > 0 && levels[index - 1] == Some(1);
        if follows_division && level > 1 && !is_game(&text) {
            levels[index] = Some(0);
        } else if Phrase::Contents.is_all_of(&text) {
            let length = contents_length(&paragraphs[index + 1..], &levels[index + 1..]);
            levels[index + 1..][..length].fill(None);
        } else if level > 1 && is_signature(index, paragraphs, &levels) {
            levels[index] = None;
        }
    }
    levels
}

fn text_of(lines: &[SourceLine<'_>]) -> String {
    lines.iter().map(|(_, line)| line.trim()).collect::<Vec<_>>().join(" ")
}

/// Whether it is running text, whose lines were wrapped.
fn is_prose(lines: &[SourceLine<'_>]) -> bool {
    let is_full = |(_, line): &SourceLine<'_>| {
        line.trim().len() > 50 && !line.trim().contains("   ") && !line.ends_with(char::is_numeric)
    };
    lines.len() > 1
        && lines[..lines.len() - 1].iter().all(is_full)
        && text_of(lines).ends_with(['.', ':', '!', '?', '"'])
}

/// How many paragraphs printed contents have. They end at the first heading that they have listed,
/// or else at the last before any prose.
fn contents_length(paragraphs: &[Vec<SourceLine<'_>>], levels: &[Option<u8>]) -> usize {
    const LONGEST: usize = 500;
    let Some(prose) = paragraphs.iter().take(LONGEST).position(|lines| is_prose(lines)) else {
        return 0;
    };
    let last_heading = levels[..prose].iter().rposition(Option::is_some).unwrap_or(prose);
    let first_of_last =
        levels[..last_heading].iter().rposition(Option::is_none).map_or(0, |before| before + 1);
    let mut listed = HashSet::new();
    let is_repeat = |index: &usize| {
        let is_known =
            *index >= first_of_last && listed.contains(&slug(&text_of(&paragraphs[*index])));
        listed.extend(paragraphs[*index].iter().map(|(_, line)| slug(line)));
        is_known
    };
    let is_numbered = last_heading > first_of_last && levels[last_heading - 1] == Some(1);
    (0..last_heading).find(is_repeat).unwrap_or(last_heading - usize::from(is_numbered))
}

/// A name in capitals after some text, with at most a place and a date before the next heading.
fn is_signature(index: usize, paragraphs: &[Vec<SourceLine<'_>>], levels: &[Option<u8>]) -> bool {
    static NAME: LazyLock<Regex> =
        pattern!(r"^(?:(?:[\p{Lu}'.-]+ ){1,3}[\p{Lu}'-]+\.|(?:\p{Lu}\. ){2,3}[\p{Lu}'-]+)$");
    let ends_section = |count: usize| {
        levels.get(index + count).is_none_or(Option::is_some)
            && paragraphs
                .iter()
                .skip(index + 1)
                .take(count - 1)
                .all(|lines| text_of(lines).len() < 60)
    };
    index > 0
        && levels[index - 1].is_none()
        && NAME.is_match(&text_of(&paragraphs[index]))
        && (1..=4).any(ends_section)
}

/// `GAME 3` or `Game No. IV`.
fn is_game(line: &str) -> bool {
    let mut words = words(line).filter(|word| !Cue::Number.is(word));
    line.trim_start().starts_with(char::is_uppercase)
        && words.next().is_some_and(|first| Cue::Game.is(first))
        && words.next().is_some_and(is_numeral)
}

fn heading_level(lines: &[SourceLine<'_>]) -> Option<u8> {
    static CAPTION: LazyLock<Regex> = pattern!(r"(?i-u)^[\s*]|[,;]$|\d\.? +[KQRBP]t? ?[-xX]");
    if lines.len() > 2 || !lines.iter().all(|(_, line)| is_words(line)) {
        return None;
    }
    let text = text_of(lines);
    let has_word = text
        .split(|symbol: char| !symbol.is_alphabetic())
        .any(|word| word.len() > 3 && word.contains(['A', 'E', 'I', 'O', 'U']));
    if text.len() > 120 {
        None
    } else if is_division(&text) {
        Some(1)
    } else if is_game(&text) && lines.len() == 1 && text.len() < 70 {
        Some(2)
    } else {
        let first = Cues::of(word_after(&text, 0));
        let is_caption =
            first.has(Cue::Diagram) || first.side().is_some() || CAPTION.is_match(&text);
        (has_word && !text.contains(char::is_lowercase) && !is_caption).then_some(2)
    }
}
