//! How new text is laid out at one place of Markdown or PGN.

use std::ops::Range;

use crate::book::{Diagram, Origin, Placing};
use crate::games::pgn::DESCRIPTION_COMMAND;
use crate::passes::diagrams::{DESCRIPTION_END, DESCRIPTION_START};
use crate::source::{line_end, line_start};
use crate::speech::authors_sentences;

#[derive(Clone, Copy)]
pub(super) struct TypedText<'a> {
    pub(super) text: &'a str,
    pub(super) is_pgn: bool,
}

pub(super) enum Insertion {
    /// Blocks of lines, each of which starts with the marks of the list or quote around it.
    Blocks {
        prefix: String,
    },
    Cell,
    Comment,
}

impl TypedText<'_> {
    pub(super) fn layout(self, origin: &Origin) -> Insertion {
        match origin.placing {
            _ if self.is_pgn => Insertion::Comment,
            Placing::Cell | Placing::CellSentence => Insertion::Cell,
            Placing::Block | Placing::Sentence => {
                let start = origin.block_start.start();
                let marks = self.text[line_start(self.text, start)..start].chars();
                let prefix = marks.map(|mark| if matches!(mark, '>' | '\t') { mark } else { ' ' });
                Insertion::Blocks { prefix: prefix.collect() }
            }
        }
    }

    /// The source of `origin`, if it holds one position and nothing else,
    /// and has its place to itself.
    pub(super) fn standing_alone(self, origin: &Origin) -> Option<Range<usize>> {
        let Range { start, end } = origin.whole.range();
        let before = &self.text[line_start(self.text, start)..start];
        let starts_line =
            start == origin.block_start.start() || before.trim_matches([' ', '\t', '>']).is_empty();
        let fills_lines = starts_line && self.text[end..line_end(self.text, end)].trim().is_empty();
        let stands_alone =
            origin.placing == Placing::Cell || origin.placing == Placing::Block && fills_lines;
        (origin.is_plain && stands_alone && !self.is_pgn).then_some(start..end)
    }

    /// Whatever the author has written inside an old description, laid out to follow the new one.
    pub(super) fn authors_words(self, old: &str, layout: &Insertion) -> String {
        let words = match old.split_once(DESCRIPTION_COMMAND) {
            Some((_, words)) if self.is_pgn => words.trim_end_matches('}'),
            _ => old.trim_start_matches(DESCRIPTION_START).trim_end_matches(DESCRIPTION_END),
        };
        let lay_out = |sentences: Range<usize>| {
            let sentences = words[sentences].trim_matches([' ', '\t', '\n', '>']);
            let gap = layout.gap();
            if self.is_pgn { format!("{gap}{{{sentences}}}") } else { format!("{gap}{sentences}") }
        };
        authors_sentences(words).into_iter().map(lay_out).collect()
    }
}

impl Insertion {
    /// What parts one thing from the next.
    pub(super) fn gap(&self) -> String {
        match self {
            Self::Blocks { prefix } => format!("\n{}\n{prefix}", prefix.trim_end()),
            Self::Cell | Self::Comment => " ".to_owned(),
        }
    }

    pub(super) fn rotn(&self, block: &str) -> String {
        match self {
            Self::Blocks { prefix } => {
                format!("```rotn\n{block}\n```").replace('\n', &format!("\n{prefix}"))
            }
            Self::Cell => {
                block.replace('\n', " ").replace('|', "/").replace('<', "(").replace('>', ")")
            }
            Self::Comment => {
                format!("{{{}}}", block.replace('\n', " ").replace('{', "(").replace('}', ")"))
            }
        }
    }

    pub(super) fn description(&self, lines: &[String]) -> String {
        match self {
            Self::Blocks { prefix } => [DESCRIPTION_START, &lines.join("\n"), DESCRIPTION_END]
                .join("\n")
                .replace('\n', &format!("\n{prefix}")),
            Self::Cell => [DESCRIPTION_START, &lines.join(" "), DESCRIPTION_END].concat(),
            Self::Comment => format!("{{{DESCRIPTION_COMMAND} {}}}", lines.join(" ")),
        }
    }

    /// A `fen` fence with the caption and viewpoint of `diagram`, or else its bare FEN.
    pub(super) fn fen(&self, diagram: &Diagram) -> Option<String> {
        let fen = diagram.position()?.to_fen();
        let Self::Blocks { prefix } = self else { return Some(fen) };
        let mut info = String::from("fen");
        if let Some(caption) = &diagram.caption {
            let quote = if caption.contains('"') { '\'' } else { '"' };
            info += &format!(" caption={quote}{caption}{quote}");
        }
        if diagram.view.is_black() {
            info += " view=black";
        }
        Some(format!("```{info}\n{prefix}{fen}\n{prefix}```"))
    }
}
