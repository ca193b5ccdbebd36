//! The titles of games in prose. However a book prints one, it becomes a heading, which is followed
//! by what is known of its game.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex::Regex;
use shakmaty::Color;

use crate::book::{
    Block, Flat, GameTitle, Inline, first_word, plain_text, plain_text_of, text_length,
};
use crate::chess::{Letters, Printed};
use crate::pattern::pattern;
use crate::source::ByteSet;
use crate::structure::Heading;
use crate::words::{Cue, Cues, is_numeral, words};

/// A line that is longer than this is a sentence.
const LONGEST_TITLE: usize = 120;

/// At most this many lines, such as the event and the opening, may lie between a title,
/// its players and its moves.
const LINES_BETWEEN: usize = 4;

/// A title whose heading is at this index, or is to be put there.
struct FoundTitle {
    index: usize,
    has_own_line: bool,
    title: GameTitle,
}

pub(super) fn mark_games(blocks: &mut Vec<Block>) {
    let mut found: Vec<FoundTitle> = Vec::new();
    let mut index = 0;
    while index < blocks.len() {
        if let Some((title, count)) = players_at(&blocks[index..]) {
            add_players(&mut found, title, index, blocks);
            index += count;
            continue;
        }
        let Some(mut title) = title_at(&blocks[index..]) else {
            index += 1;
            continue;
        };
        let event = event_under(&title, &blocks[index..]);
        let count = 1 + usize::from(event.is_some());
        title.event = event.or(title.event);
        add_title(&mut found, title, index, blocks);
        index += count;
    }
    if !found.is_empty() {
        insert_titles(blocks, found);
    }
}

/// The text of a heading, a paragraph or a small table, if it is short enough for a title.
fn short_text(block: &Block) -> Option<Cow<'_, str>> {
    const MOST_BLOCKS: usize = 8;
    if let Block::Heading(_) | Block::Paragraph(..) = block {
        let content = block.inlines();
        let text = (text_length(content) <= 2 * LONGEST_TITLE).then(|| plain_text_of(content))?;
        return (text.len() <= LONGEST_TITLE).then_some(text);
    }
    let (mut size, mut parts) = (0, Vec::new());
    if block.children().count() > MOST_BLOCKS || matches!(block, Block::Diagram(_) | Block::Game(_))
    {
        return None;
    }
    block.walk(&mut |inner| {
        size += text_length(inner.inlines());
        if size <= 2 * LONGEST_TITLE && !inner.inlines().is_empty() {
            parts.push(plain_text(inner.inlines()));
        }
    });
    let text = parts.join("\t");
    (size <= 2 * LONGEST_TITLE && text.len() <= LONGEST_TITLE).then_some(text.into())
}

/// The game that the first of `blocks` is the title of.
fn title_at(blocks: &[Block]) -> Option<GameTitle> {
    if !matches!(blocks[0], Block::Heading(_) | Block::Paragraph(..)) {
        return None;
    }
    let line = &*short_text(&blocks[0])?;
    let is_numbered = numbers_a_game(line);
    let named = two_players(line);
    if !is_numbered && named.is_none()
        || words(line).any(|word| Cue::Continued.is(word))
        || starts_with_move(line)
    {
        return None;
    }
    let stands_out = match &blocks[0] {
        Block::Heading(_) => return Some(named.unwrap_or_default()),
        Block::Paragraph(_, content) => Flat::of(content).is_all_bold(),
        _ => return None,
    };
    let is_title = stands_out
        || !is_sentence(line)
            && (is_numbered || has_year_or_code(line))
            && has_game_soon(&blocks[1..]);
    is_title.then(|| named.unwrap_or_default())
}

/// Where the line of the players has no year, the next line may have it with the event. "Torbay vs.
/// Exeter, 1995" is then no game of its own. `blocks` start with the title.
fn event_under(title: &GameTitle, blocks: &[Block]) -> Option<String> {
    let [own, next @ Block::Paragraph(..), ..] = blocks else { return None };
    let (own, next) = (short_text(own)?, short_text(next)?);
    let is_event = has_year(&next) && !is_sentence(&next) && !starts_with_move(&next);
    (title.players.is_some() && !has_year(&own) && is_event).then(|| next.into_owned())
}

/// A bold motto such as "A lost queen" above the plain line of the players is the game's heading.
fn add_title(found: &mut Vec<FoundTitle>, title: GameTitle, index: usize, blocks: &[Block]) {
    let is_plain =
        matches!(&blocks[index], Block::Paragraph(_, own) if !Flat::of(own).is_all_bold());
    let is_free = |&above: &usize| found.last().is_none_or(|last| last.index < above);
    let motto = index.checked_sub(1).filter(is_free).filter(|&above| is_motto(&blocks[above]));
    found.push(match motto {
        Some(index) if is_plain && title.players.is_some() => {
            let title = GameTitle { is_in_heading: false, ..title };
            FoundTitle { index, has_own_line: true, title }
        }
        _ => FoundTitle { index, has_own_line: true, title },
    });
}

/// The last moves of the game before, or its "Black resigns", may be a bold line too.
fn is_motto(block: &Block) -> bool {
    let (Block::Paragraph(_, content), Some(line)) = (block, short_text(block)) else {
        return false;
    };
    Flat::of(content).is_all_bold()
        && line.starts_with(char::is_uppercase)
        && (!line.ends_with(['.', ':']) || line.ends_with("..."))
        && !words(&line).any(|word| Cue::Ending.is(word) || starts_with_move(word))
}

/// Gives the players to the title above them, or else makes a title of them.
fn add_players(found: &mut Vec<FoundTitle>, players: GameTitle, index: usize, blocks: &[Block]) {
    let is_line =
        |&above: &usize| short_text(&blocks[above]).is_some_and(|line| !starts_with_move(&line));
    let mut above = (0..index)
        .rev()
        .filter(|&own| !blocks[own].is_marker())
        .take(LINES_BETWEEN)
        .take_while(is_line);
    let nearest = above.clone().next();
    let is_found = |own: usize| found.last().is_some_and(|last| last.index == own);
    let heading = above.find(|&own| is_found(own) || matches!(blocks[own], Block::Heading(_)));
    if let Some(last) = found.last_mut() {
        // A page may repeat the players that the heading has named, beside the moves.
        if last.title.is_in_heading
            && (heading == Some(last.index) || last.title.players == players.players)
        {
            last.title.has_colour_signs |= players.has_colour_signs;
            return;
        }
        if heading == Some(last.index) && last.title.players.is_none() {
            last.title = players;
            return;
        }
    }
    // A collection may number its games, as in "3. D05".
    let is_number = |&own: &usize| {
        matches!(blocks[own], Block::Paragraph(..))
            && short_text(&blocks[own]).is_some_and(|line| {
                line.len() < 12 && line.starts_with(char::is_numeric) && line.contains('.')
            })
    };
    let own_line = nearest
        .filter(is_number)
        .or(heading)
        .filter(|&own| found.last().is_none_or(|last| last.index < own));
    if own_line.is_some() || has_game_soon(&blocks[index + 1..]) {
        let title = GameTitle { is_in_heading: false, ..players };
        found.push(FoundTitle {
            index: own_line.unwrap_or(index),
            has_own_line: own_line.is_some(),
            title,
        });
    }
}

fn insert_titles(blocks: &mut Vec<Block>, found: Vec<FoundTitle>) {
    let old = std::mem::replace(blocks, Vec::with_capacity(blocks.len() + 2 * found.len()));
    let mut found = found.into_iter().peekable();
    let mut level = 0;
    for (index, block) in old.into_iter().enumerate() {
        let heading = |level: u8, content| {
            Block::Heading(Box::new(Heading {
                level: level.saturating_add(1),
                id: String::new(),
                content,
            }))
        };
        let own = found.next_if(|own| own.index == index);
        match (own, block) {
            (own, Block::Heading(existing)) if own.as_ref().is_none_or(|own| own.has_own_line) => {
                level = existing.level - u8::from(own.is_some() && existing.level > 1);
                blocks.push(Block::Heading(existing));
                blocks.extend(own.map(|own| Block::GameTitle(Box::new(own.title))));
            }
            (Some(FoundTitle { has_own_line: true, title, .. }), Block::Paragraph(_, content)) => {
                blocks.extend([heading(level, content), Block::GameTitle(Box::new(title))]);
            }
            (Some(FoundTitle { mut title, .. }), block) => {
                let names =
                    title.players.as_ref().map(|players| players.join(" – ")).unwrap_or_default();
                title.is_in_heading = true;
                blocks.extend([
                    heading(level, vec![Inline::literal(names)]),
                    Block::GameTitle(Box::new(title)),
                    block,
                ]);
            }
            (None, block) => blocks.push(block),
        }
    }
}

fn has_game_soon(blocks: &[Block]) -> bool {
    let mut has_game = false;
    for block in blocks.iter().filter(|block| !block.is_marker()).take(LINES_BETWEEN) {
        block.walk(&mut |inner| {
            has_game = has_game
                || matches!(inner, Block::Diagram(_))
                || starts_with_move(&Flat::of(inner.inlines()).text);
        });
    }
    has_game
}

pub(super) fn starts_with_move(text: &str) -> bool {
    let start = text.trim_start_matches(|symbol: char| {
        symbol.is_whitespace() || symbol.is_ascii_digit() || "().…".contains(symbol)
    });
    Printed::parse(start, Letters::English).is_some()
}

fn is_sentence(line: &str) -> bool {
    words(line).filter(|word| word.len() > 3 && word.starts_with(char::is_lowercase)).count() > 1
}

fn has_year(line: &str) -> bool {
    words(line).any(|word| word.len() == 4 && word.parse::<u32>().is_ok())
}

/// A database prints a game's year beside its players, or the code of its opening, as in `[C41]`.
fn has_year_or_code(line: &str) -> bool {
    let is_code = |part: &[u8]| matches!(part, [b'[', b'A'..=b'E', b'0'..=b'9', b'0'..=b'9', b']']);
    has_year(line) || line.as_bytes().windows("[C41]".len()).any(is_code)
}

/// "Game 12", "GAME No. IV" or "Game the First".
pub(super) fn numbers_a_game(line: &str) -> bool {
    let words = words(line).map(|word| (word, Cues::of(word)));
    let mut words = words.filter(|(_, cues)| !cues.has(Cue::Number));
    words
        .next()
        .is_some_and(|(word, cues)| cues.has(Cue::Game) && word.starts_with(char::is_uppercase))
        && words.next().is_some_and(|(word, cues)| is_numeral(word) || cues.has(Cue::Article))
}

/// "Tal vs Smyslov" or "Game 3: Tal – Smyslov, Bled 1959".
fn two_players(line: &str) -> Option<GameTitle> {
    // Black's name comes after the sign or the word that parts the two, and has a capital.
    let has_versus = || {
        let mut capitals = line.bytes().enumerate().filter(|(_, byte)| byte.is_ascii_uppercase());
        capitals.any(|(at, _)| {
            let before = line[..at].strip_suffix(' ').and_then(|rest| rest.rsplit(' ').next());
            before.is_some_and(|word| Cue::Versus.is(word.trim_end_matches('.')))
        })
    };
    const MAY_START_DASH: ByteSet = ByteSet::of(b"-\xe2");
    if !MAY_START_DASH.is_any_in(line) && !has_versus() {
        return None;
    }
    // With no year or code beside it, a hyphen may be that of an opening's name.
    let is_dash =
        |symbol: char| matches!(symbol, '–' | '—') || symbol == '-' && has_year_or_code(line);
    let spaced = line.replace(is_dash, " - ");
    let parts: Vec<&str> = spaced.split_whitespace().collect();
    let is_versus = |part: &&str| Cue::Versus.is(part.trim_end_matches('.'));
    let between =
        parts.iter().position(is_versus).or_else(|| parts.iter().position(|part| *part == "-"))?;
    let (before, after) = (parts[..between].join(" "), parts[between + 1..].join(" "));
    let white = before
        .split('(')
        .next()?
        .rsplit(|symbol: char| symbol == ':' || symbol.is_numeric())
        .next()?;
    let white = white.trim_start_matches([' ', '.', ')', '-']).trim_end();
    // "Tal, Mikhail" has a comma of its own.
    let commas = after.match_indices(',').map(|(at, _)| at).nth(white.matches(',').count());
    let ends = [
        commas,
        after.find(" - "),
        after.find(|symbol: char| matches!(symbol, '(' | '[') || symbol.is_numeric()),
    ];
    let (black, event) = after.split_at(ends.into_iter().flatten().min().unwrap_or(after.len()));
    let event = event.trim_matches([' ', ',', '-']);
    // "Bishop vs Knight" and "White – The Plan" may stand within a game.
    let is_topic = |word: &str| {
        let cues = Cues::of(word);
        cues.has(Cue::Idea)
            || cues.has(Cue::Problem)
            || cues.role().is_some()
            || cues.side().is_some()
    };
    let is_player = |name: &str| {
        let is_subject = words(name).any(|word| word.len() > 1 && is_topic(word))
            || words(name).next().is_some_and(|first| Cue::Article.is(first));
        // With an initial, "King,D" and "Le Henaff,J" are people.
        let has_initial = matches!(name.as_bytes(), [.., b',', b'A'..=b'Z']);
        is_name(name) && (has_initial || !is_subject)
    };
    (is_player(white) && is_player(black.trim())).then(|| GameTitle {
        players: Some([white.to_owned(), black.trim().to_owned()]),
        is_in_heading: true,
        event: (!event.is_empty()).then(|| event.to_owned()),
        has_colour_signs: false,
    })
}

fn is_name(name: &str) -> bool {
    const LONGEST_NAME: usize = 48;
    // The magazine "Shakhmaty v SSSR" is no game. "NN" is a player.
    let is_initials = name.len() > 2
        && name.chars().all(|own| own.is_ascii_uppercase() && !"AEIOUY".contains(own));
    name.len() <= LONGEST_NAME
        && !is_initials
        && name.starts_with(char::is_uppercase)
        && !name.contains(char::is_numeric)
}

/// The players that the first one or two of `blocks` name by their colours,
/// and how many blocks that is.
fn players_at(blocks: &[Block]) -> Option<(GameTitle, usize)> {
    const SIGNS: [char; 2] = ['□', '○'];
    let first = blocks.first()?;
    let mut opening = "";
    first.walk(&mut |inner| {
        if opening.is_empty() {
            opening = first_word(inner.inlines());
        }
    });
    // A drop capital may part the `W` from the rest of its word.
    let is_capital = opening.len() == 1 && opening.starts_with(char::is_uppercase);
    if !is_capital && !opening.starts_with(SIGNS) && !Cue::White.is(opening) {
        return None;
    }
    let first = short_text(first)?;
    if !first.starts_with(SIGNS) && !words(&first).next().is_some_and(|word| Cue::White.is(word)) {
        return None;
    }
    let in_two_lines = || players_in(&format!("{first}\n{}", short_text(blocks.get(1)?)?));
    players_in(&first).map(|title| (title, 1)).or_else(|| Some((in_two_lines()?, 2)))
}

/// "White: A. Black: B.", "WHITE. (A.) BLACK. (B.)", or "□ A" and "■ B".
fn players_in(text: &str) -> Option<GameTitle> {
    static LABELLED: LazyLock<Regex> =
        pattern!(r"^([A-Za-zÀ-ÿ]+) ?: ([^:\n]+?)[.,;]?\s([A-Za-zÀ-ÿ]+) ?: ([^:\n]+?)\.?$");
    static BRACKETED: LazyLock<Regex> =
        pattern!(r"^([A-Za-zÀ-ÿ]+)\.?\s+\(([^()]+)\)\.?\s+([A-Za-zÀ-ÿ]+)\.?\s+\(([^()]+)\)\.?$");
    static MARKED: LazyLock<Regex> =
        pattern!(r"(?s)^[□○]\s*([^\t\n(0-9■●⋆]+).*?[■●]\s*([^\t\n(0-9⋆]+)(?:\([0-9]*\))?(.*)$");
    // Most lines that start with "White" are sentences.
    text.contains([':', '(', '■', '●']).then_some(())?;
    let (names, event) = if let Some(found) = MARKED.captures(text) {
        ([1, 2].map(|group| found[group].trim().to_owned()), found[3].trim().to_owned())
    } else {
        let found = LABELLED.captures(text).or_else(|| BRACKETED.captures(text))?;
        (Cues::of(&found[3]).side() == Some(Color::Black)).then_some(())?;
        ([2, 4].map(|group| found[group].to_owned()), String::new())
    };
    let event = event.contains(char::is_alphabetic).then_some(event);
    names.iter().all(|name| is_name(name)).then_some(GameTitle {
        players: Some(names),
        is_in_heading: false,
        event,
        has_colour_signs: text.starts_with(['□', '○']),
    })
}
