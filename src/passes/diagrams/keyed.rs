//! Fences of `key: value` lines, as the plugins of Obsidian and mdBook write them. They look like
//! YAML but are not: keys repeat.

use std::collections::HashMap;

use shakmaty::{Chess, Setup};

use super::found::{Content, Found, Haystack, UnreadPgn};
use crate::book::{Block, Diagram, Game, Origin, OriginKind, Step, malformed};
use crate::chess::{GivenPosition, looks_like_pgn, placement_length, replay};
use crate::diagnostic::{Code, Finding, quoted};
use crate::passes::attributes::Attributes;
use crate::source::{Text, lines_with_offsets};
use crate::span::Span;

const POSITION_KEYS: [&str; 4] = ["fen", "position", "load", "board"];
const GAME_KEYS: [&str; 3] = ["pgn", "moves", "save"];

/// The boards that earlier blocks of a chapter saved. `None` is one whose block was faulty.
#[derive(Debug, Default)]
pub(super) struct SavedBoards(HashMap<String, Option<GivenPosition>>);

/// A key, its value with any lines that continue it, and the offset of the value.
struct Field<'a> {
    key: String,
    value: &'a str,
    at: usize,
}

impl Field<'_> {
    fn goes_on_with(&self, line: &str) -> bool {
        GAME_KEYS.contains(&&*self.key)
            || self.value.trim_matches([' ', '|', '>']).is_empty()
            || line.trim_start().starts_with("- ")
    }
}

fn fields(text: &str) -> Vec<Field<'_>> {
    let mut fields: Vec<Field<'_>> = Vec::new();
    for (start, line) in
        lines_with_offsets(text).filter(|(_, line)| !line.trim_start().starts_with('#'))
    {
        let is_key = |(key, _): &(&str, &str)| {
            key.trim().len() > 1
                && key.trim().chars().all(|c| c.is_ascii_alphabetic() || "-_".contains(c))
        };
        match (line.split_once(':').filter(is_key), fields.last_mut()) {
            (Some((key, value)), _) => fields.push(Field {
                key: key.trim().to_ascii_lowercase(),
                value,
                at: start + key.len() + 1,
            }),
            (None, Some(last)) if !line.trim().is_empty() && last.goes_on_with(line) => {
                last.value = &text[last.at..start + line.len()]
            }
            (None, last) if !line.trim().is_empty() => {
                let is_fen = last.is_none() || placement_length(line.trim()).is_some();
                let key = if looks_like_pgn(line) {
                    "pgn"
                } else if is_fen {
                    "fen"
                } else {
                    "comment"
                };
                fields.push(Field { key: key.into(), value: line, at: start });
            }
            (None, _) => {}
        }
    }
    fields
}

/// The names or moves in `a`, `["a", "b"]` or lines of `- a`.
fn words(value: &str) -> impl Iterator<Item = &str> {
    value
        .split(|symbol: char| symbol.is_whitespace() || "[],\"'".contains(symbol))
        .filter(|word| !["", "-"].contains(word))
}

impl SavedBoards {
    /// Reads the content of a fence, if it is of this kind. An empty one is the starting position.
    pub(super) fn read(&mut self, haystack: Haystack<'_>) -> Option<Found> {
        let text = haystack.source.text;
        let fields = fields(text);
        let is_written = |field: &&Field<'_>| text[..field.at].ends_with(':');
        let is_ours = |field: &Field<'_>| {
            POSITION_KEYS.contains(&&*field.key) || GAME_KEYS.contains(&&*field.key)
        };
        let has_chess = fields
            .iter()
            .any(|field| field.key == "pgn" || placement_length(field.value.trim()).is_some());
        if !fields.is_empty()
            && !fields.iter().filter(is_written).any(|field| is_ours(field) || has_chess)
        {
            return None;
        }
        let get = |keys: &[&str]| {
            fields
                .iter()
                .find(|field| keys.contains(&&*field.key) && !field.value.trim().is_empty())
        };
        let mut attributes = Attributes::default();
        for field in fields.iter() {
            attributes.set(&field.key, field.value);
        }
        let loaded = get(&POSITION_KEYS)
            .map_or("start", |field| field.value.trim().trim_matches(['"', '\'']));

        let whole = 0..text.len();
        if let Some(pgn) = get(&["pgn"]) {
            let moves = pgn.value.trim_start_matches([' ', '|', '>']);
            let moves = moves
                .strip_prefix(['"', '\''])
                .map_or(moves, |quoted| quoted.trim_end().trim_end_matches(['"', '\'']));
            let at = pgn.at + pgn.value.find(moves).unwrap_or(0);
            let text = haystack.source.slice(at..at + moves.len()).to_text();
            let start = placement_length(loaded).map(|_| Text::new(loaded, haystack.source.at(0)));
            return Some(
                haystack
                    .found(whole, Content::Pgn(Box::new(UnreadPgn { text, start, attributes }))),
            );
        }

        let is_named = self.0.contains_key(loaded);
        let outcome = self
            .load(loaded, haystack.source.at(0))
            .and_then(|start| show(start, get(&["moves"]), &attributes, haystack));
        let overwrites =
            is_named && get(&["overwrite"]).is_none_or(|field| field.value.trim() != "false");
        for name in get(&["save"])
            .into_iter()
            .flat_map(|field| words(field.value))
            .chain(overwrites.then_some(loaded))
        {
            self.0.insert(
                name.to_owned(),
                outcome.as_ref().ok().map(|(position, _)| position.clone()),
            );
        }
        Some(match outcome {
            Ok((_, block)) => haystack.found(whole, Content::Block(block)),
            Err(finding) => haystack.faulty(whole, finding),
        })
    }

    fn load(&self, name: &str, at: Span) -> Result<GivenPosition, Option<Finding>> {
        match self.0.get(name) {
            Some(saved) => saved.clone().ok_or(None),
            None if name == "start" => Ok(Setup::initial().into()),
            None if name.contains('/') => {
                GivenPosition::from_fen(name).map_err(|cause| Some(malformed(at, "FEN", &cause)))
            }
            None => Err(Some(malformed(
                at,
                "diagram",
                &format!("no earlier block saves a board named {}", quoted(name)),
            ))),
        }
    }
}

/// The position after `moves`, and the block that speaks them and shows it.
fn show(
    start: GivenPosition,
    moves: Option<&Field<'_>>,
    attributes: &Attributes,
    haystack: Haystack<'_>,
) -> Result<(GivenPosition, Block), Option<Finding>> {
    let origin = Origin::new(OriginKind::Text, haystack.source.whole_span());
    let diagram = |position: &GivenPosition| {
        Box::new(attributes.applied(Diagram::new(position.clone())).with_origin(origin))
    };
    let Some(field) = moves.filter(|field| words(field.value).next().is_some()) else {
        let block = Block::Diagram(diagram(&start));
        return Ok((start, block));
    };
    let illegal = |what: String| {
        Some(Finding::new(
            haystack.source.at(field.at),
            Code::IllegalMove,
            format!("{what} cannot be played here"),
            "correct the moves or the board they start from",
        ))
    };
    let start: Chess = start.playable().ok_or_else(|| illegal("moves".into()))?;
    let (played, board) = replay(start.clone(), words(field.value), haystack.letters)
        .map_err(|word| illegal(quoted(word)))?;
    let position = GivenPosition::from(&board);
    let line =
        played.into_iter().map(Step::Move).chain([Step::Diagram(diagram(&position))]).collect();
    Ok((position, Block::Game(Box::new(Game { start: Some(start), line, ..Game::default() }))))
}
