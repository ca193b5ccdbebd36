//! A game's tags as a title and a few sentences.

use compact_str::{CompactStringExt, ToCompactString};
use smallvec::SmallVec;

use crate::book::Game;
use crate::chess::{Written, replay};
use crate::script::{ScriptBlock, ScriptInline};
use crate::speech::{Register, Slot, Speaker};
use crate::structure::{GameListing, ParagraphRole};

/// The tags that a reader wants before the moves. The rest would keep them waiting.
const LEADING: [&str; 11] = [
    "White",
    "Black",
    "Event",
    "StudyName",
    "Site",
    "Date",
    "Round",
    "Variant",
    "Annotator",
    "Opening",
    "Variation",
];

/// Tags that name a game, best first.
const TITLES: [&str; 5] = ["Title", "ChapterName", "ChapterTitle", "Event", "Opening"];

/// What also belongs to the question of a puzzle. Other tags might give it away.
const POSING: [&str; 2] = ["Termination", "Rating"];

const USUAL_FACTS_BYTES: usize = 256;

/// Many games of a collection have the same title, so the contents say more.
pub(super) fn listing(speaker: &Speaker, game: &Game) -> GameListing {
    let words = &speaker.pack.game;
    let players: SmallVec<_> =
        ["White", "Black"].into_iter().filter_map(|name| game.tag(name)).map(Into::into).collect();
    let event = game.tag("Event").filter(|_| !has_chapter(game));
    let year = game.tag("Date").and_then(|date| date.get(..4)).filter(|year| {
        year.parse::<u16>().is_ok() && event.is_none_or(|event| !event.contains(year))
    });
    let round = game.tag("Round").map(|round| words.round.with(round));
    let facts =
        [event, year, round.as_deref()].into_iter().flatten().filter(|_| players.len() == 2);
    let opening = ["Opening", "ECO"].into_iter().filter_map(|name| game.tag(name));
    GameListing {
        before: game.number.map(|number| number.to_compact_string() + ". ").unwrap_or_default(),
        label: game.number.map(|number| words.untitled.numbered(number)),
        after: SmallVec::<[&str; 6]>::from_iter(facts.flat_map(|fact| [", ", fact])).concat(),
        opening: Some(opening.join_compact(", ")).filter(|names| !names.is_empty()),
        players,
    }
}

/// Takes the title out of the tags, if they hold one.
pub(super) fn take_title(speaker: &Speaker, game: &mut Game) -> Option<Vec<ScriptInline>> {
    let has_chapter = has_chapter(game);
    if !has_chapter && game.tag("White").is_some() && game.tag("Black").is_some() {
        let [white, black] = ["White", "Black"].map(|name| game.take_tag(name).unwrap_or_default());
        return Some(vec![ScriptInline::text(speaker.players(&white, &black))]);
    }
    let mut title = TITLES.iter().find_map(|name| game.take_tag(name))?;
    // Lichess repeats the study and the chapter in the event.
    game.tags.retain(|(name, value)| name != "Event" || !value.ends_with(&format!(": {title}")));
    if game.tag("ECO").is_some()
        && !has_chapter
        && game.tag("Opening").is_none()
        && let Some(variation) = game.take_tag("Variation")
    {
        title.extend([", ", &variation]);
    }
    Some(vec![ScriptInline::text(title)])
}

/// The words for an EPD operation that lists moves. Those of `pv` follow each other.
fn moves_of_operation(speaker: &Speaker, game: &Game, opcode: &str, moves: &str) -> Option<String> {
    if !game.is_record || !["am", "bm", "pm", "pv", "sm"].contains(&opcode) {
        return None;
    }
    let mut board = game.start.clone();
    let phrase = |word: &str| {
        let played =
            board.clone().and_then(|before| replay(before, [word].into_iter(), game.letters).ok());
        let words = match (&board, played.as_ref().map(|(moves, _)| &moves[..])) {
            (Some(before), Some(&[chosen])) => speaker.played(before, chosen, Register::Phrase),
            _ => Written::parse(word, game.letters).map_or_else(
                || word.to_owned(),
                |(written, _)| speaker.unplayed(written, word, Register::Phrase),
            ),
        };
        if opcode == "pv" {
            board = played.map(|(_, after)| after);
        }
        words
    };
    Some(Vec::from_iter(moves.split_whitespace().map(phrase)).join("; "))
}

/// The paragraphs for before and after the moves.
pub(super) fn facts(speaker: &Speaker, game: &Game) -> [Option<ScriptBlock>; 2] {
    let words = &speaker.pack.game;
    let is_puzzle = game.solution.is_some();
    let mut texts = [String::new(), String::new()];
    for (name, value) in &game.tags {
        let comes_first =
            LEADING.contains(&name.as_str()) || is_puzzle && POSING.contains(&name.as_str());
        let text = &mut texts[usize::from(!comes_first)];
        let date = name.ends_with("Date").then(|| speaker.date(value));
        let spoken = date.or_else(|| moves_of_operation(speaker, game, name, value));
        let value = spoken.as_deref().unwrap_or(value).trim_end_matches('.');
        if text.is_empty() {
            text.reserve(USUAL_FACTS_BYTES);
        } else {
            text.push(' ');
        }
        words.fact.write(text, |slot, out| match slot {
            Slot::Title if let Some(label) = words.tags.get(name.as_str()) => out.push_str(label),
            Slot::Title => write_apart(out, name),
            _ => out.push_str(value),
        });
    }
    texts.map(|text| {
        (!text.is_empty())
            .then(|| ScriptBlock::Paragraph(ParagraphRole::Facts, vec![ScriptInline::words(text)]))
    })
}

fn has_chapter(game: &Game) -> bool {
    TITLES[..3].iter().any(|name| game.tag(name).is_some())
}

/// Writes `EventType` as `Event Type`, which a voice can say.
fn write_apart(out: &mut String, name: &str) {
    for symbol in name.chars() {
        if symbol.is_uppercase() && out.ends_with(char::is_lowercase) {
            out.push(' ');
        }
        out.push(symbol);
    }
}
