//! What stands beside a position: caption, viewpoint, arrows. Every site and plugin has its own
//! names for these, and this is the one table of them.

use std::sync::LazyLock;

use regex::Regex;
use shakmaty::Color;

use crate::book::Diagram;
use crate::chess::{Mark, looks_like_pgn, placement_length};
use crate::pattern::pattern;

#[derive(Debug, Clone, Default)]
pub(super) struct Attributes {
    pub(super) captions: Vec<String>,
    pub(super) view: Option<Color>,
    pub(super) marks: Vec<Mark>,
    /// After how many half-moves of a game to show its diagram.
    pub(super) ply: Option<usize>,
    turn: Option<Color>,
    /// Whether something is given that ROTN would not keep.
    pub(super) has_others: bool,
}

impl Attributes {
    /// The `key=value` pairs in a tag, shortcode or info string.
    pub(super) fn of(text: &str) -> Self {
        static PAIR: LazyLock<Regex> = pattern!(
            r#"([A-Za-z][-A-Za-z_]*) ?= ?(?:"([^"]*)"|'([^']*)'|\{([^{}]*)\}|([^ \n,\]>}]+))|"([^"]*)""#
        );
        let mut attributes = Self::default();
        for pair in PAIR.captures_iter(text) {
            let value = pair.iter().skip(2).flatten().next().map_or("", |value| value.as_str());
            match pair.get(1).map(|key| key.as_str()) {
                Some("moves") if !looks_like_pgn(value) => attributes.set("caption", value),
                None if placement_length(value).is_some() => {}
                key => attributes.set(key.unwrap_or_default(), value),
            }
        }
        attributes
    }

    pub(super) fn set(&mut self, key: &str, value: &str) {
        let key = key.to_ascii_lowercase().replace(['-', '_'], "");
        let value = value.trim().trim_matches(['"', '\'']);
        let is_any = |words: &[&str]| words.iter().any(|word| word.eq_ignore_ascii_case(value));
        let colour = || Color::from_black(is_any(&["black", "b"]));
        match key.strip_prefix("data").unwrap_or(&key) {
            "caption" | "title" | "desc" | "description" | "label" | "comment" | "note"
            | "text" => self.captions.push(value.to_owned()),
            "orientation" | "color" | "colour" | "pov" | "view" | "perspective" => {
                self.view = Some(colour())
            }
            "flip" | "flipped" | "flipboard" | "inverse" | "reverse" | "reversed" => {
                self.view = Some(Color::from_black(is_any(&["", "true", "1", "yes", "on"])));
            }
            "turn" | "tomove" | "mover" if is_any(&["white", "w", "black", "b"]) => {
                self.turn = Some(colour())
            }
            "arrows" | "arrow" | "lines" | "squares" | "highlights" | "highlight"
            | "annotations" | "cal" | "csl" | "markfields" | "markmoves" | "lastmove" => {
                self.marks.extend(Mark::list(value))
            }
            "ply" => self.ply = value.parse().ok(),
            "fen" | "position" | "setfen" | "board" | "load" => {}
            "pgn" | "game" | "moves" | "save" | "class" | "style" => self.has_others = true,
            // Whatever its key, a few words are the author's text.
            _ if value
                .split(' ')
                .filter(|word| word.len() > 1 && word.chars().all(char::is_alphabetic))
                .count()
                > 1 =>
            {
                self.captions.push(value.to_owned())
            }
            _ => self.has_others = true,
        }
    }

    pub(super) fn apply(&self, diagram: &mut Diagram) {
        self.captions.iter().for_each(|caption| diagram.add_caption(caption));
        diagram.view = self.view.unwrap_or(diagram.view);
        diagram.marks.extend(&self.marks);
        if let (Some(side), None) = (self.turn, diagram.position.turn()) {
            diagram.position.set_turn(side);
        }
    }

    pub(super) fn applied(&self, mut diagram: Diagram) -> Diagram {
        self.apply(&mut diagram);
        diagram
    }
}
