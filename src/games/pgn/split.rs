//! Where one game ends and the next begins. This runs on one thread ahead of all other work, so
//! it looks at as few bytes as it can.

use memchr::memchr3;
use smallvec::SmallVec;

use super::bounds::{CommentEnd, comment_end, stretch, tag};
use crate::chess::Outcome;
use crate::source::{is_blank, line_end};

/// No real game has this many tags, and looking for a repeat among more would be slow.
const MOST_TAGS: usize = 256;

/// Tags that no game has twice.
const IDENTIFYING: [&str; 8] =
    ["Event", "Site", "Date", "Round", "White", "Black", "Result", "FEN"];

/// The length of the game, or of the text between games, with which `text` starts. `None` means
/// that more text is needed; `is_complete` says that there is none.
pub(crate) fn game_end(text: &str, is_complete: bool) -> Option<usize> {
    let mut names = SmallVec::<[&str; 32]>::new();
    let mut has_body = false;
    let mut has_result = false;
    let mut at = 0;
    loop {
        at = text.len() - text[at..].trim_start_matches(is_blank).len();
        let rest = &text[at..];
        match rest.as_bytes().first() {
            None => return is_complete.then_some(text.len()),
            Some(b'[') if let Some(found) = tag(rest) => {
                // Chess Forge gives each line of a long value a tag of the same name.
                let is_continued =
                    names.last() == Some(&found.name) && !IDENTIFYING.contains(&found.name);
                if has_body
                    || names.len() == MOST_TAGS
                    || names.contains(&found.name) && !is_continued
                {
                    return Some(at);
                }
                names.push(found.name);
                at += found.length;
            }
            // Comments among the tags do not end them; those before any tag are a preface.
            Some(b'{') => {
                has_body |= names.is_empty();
                match comment_end(&rest[1..], is_complete)? {
                    CommentEnd::Closed(length) => at += length + 2,
                    CommentEnd::Unclosed(length) => (at, has_body) = (at + length + 1, true),
                }
            }
            Some(b';' | b'%') => {
                has_body |= names.is_empty();
                at = line_end(text, at);
            }
            Some(b'1') if has_result && rest.starts_with("1.") => return Some(at),
            Some(_) => {
                let line = &stretch(rest).as_bytes()[1..];
                let length = 1 + memchr3(b'{', b';', b'[', line).unwrap_or(line.len());
                has_result |= ends_with_result(&rest[..length]);
                has_body = true;
                at += length;
            }
        }
    }
}

fn ends_with_result(moves: &str) -> bool {
    let last = moves.trim_end().rsplit(' ').next().unwrap_or_default();
    last == "*" || Outcome::parse(last).is_some_and(|(_, length)| length == last.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn games(mut text: &str) -> Vec<&str> {
        let mut games = Vec::new();
        while !text.is_empty() {
            let game;
            (game, text) = text.split_at(game_end(text, true).unwrap());
            games.push(game.trim());
        }
        games
    }

    #[test]
    fn games_part_at_tags_and_results_but_not_at_blank_lines() {
        let parts = [
            "A preface.",
            "[Event \"a\"]\n\n[Site \"b\"]\n\n1. e4\n\ne5",
            "[Event \"no moves\"]",
            "[Event \"c\"]\n1. d4 {quotes\n[Event \"d\"]\n} 1-0",
            "1. c4 {a {b} c} *",
            "[Event \"e\"]\n1. f4 {never closed",
            "[Event \"f\"]\n1. g4 {closed} *",
        ];
        assert_eq!(games(&parts.join("\n")), parts);
    }

    #[test]
    fn a_game_is_not_cut_where_the_text_read_so_far_ends() {
        assert_eq!(game_end("[Event \"a\"]\n1. e4 {so far\n[Event \"b\"]\n", false), None);
    }
}
