//! Reports the signs that are still unexplained once the games have had their say.

use std::collections::BTreeMap;

use crate::book::{Block, Inline};
use crate::diagnostic::{Code, Finding, quoted};
use crate::document::is_symbol;
use crate::follow::GamesView;
use crate::span::Span;
use crate::structure::{Run, without_subset_tag};

/// For each font, the place of the first such sign, that sign, and how many there are.
#[derive(Default)]
pub(in crate::passes) struct UnreadSymbols(BTreeMap<Option<String>, (Span, char, usize)>);

impl UnreadSymbols {
    pub(in crate::passes) fn note(&mut self, blocks: &[Block], games: &GamesView) {
        for block in blocks {
            block.walk(&mut |block| {
                for inline in block.inlines() {
                    inline.walk(&mut |inline| {
                        if let Inline::Text(run) = inline {
                            self.note_run(run, games);
                        }
                    });
                }
            });
        }
    }

    fn note_run(&mut self, run: &Run, games: &GamesView) {
        let is_unread = |symbol: char| {
            symbol == char::REPLACEMENT_CHARACTER
                || is_symbol(symbol) && games.man_of(symbol).is_none()
        };
        let (text, font) =
            (run.text.as_str(), run.format.as_ref().and_then(|own| own.font.as_ref()));
        // With no font, U+FFFD is the author's own, or marks a gap that has been reported.
        if text.is_ascii() || font.is_none() && !text.contains(is_symbol) {
            return;
        }
        for (at, symbol) in text.char_indices().filter(|(_, symbol)| is_unread(*symbol)) {
            self.0.entry(font.cloned()).or_insert((run.text.excerpt().at(at), symbol, 0)).2 += 1;
        }
    }

    /// One finding for each font, at the first of its signs.
    pub(in crate::passes) fn report(self, findings: &mut Vec<Finding>) {
        let finding = |(font, signs): (Option<String>, _)| unread_signs(font.as_deref(), signs);
        findings.extend(self.0.into_iter().map(finding));
    }
}

fn unread_signs(font: Option<&str>, (span, symbol, count): (Span, char, usize)) -> Finding {
    let signs = if count == 1 { "1 sign".to_owned() } else { format!("{count} signs") };
    let message = match font {
        Some(font) => {
            format!("{signs} in the font {} cannot be read", quoted(without_subset_tag(font)))
        }
        None => format!("{signs} in the text cannot be read"),
    };
    let mut hint = "run rotnbook import, and type them in the manuscript".to_owned();
    if is_symbol(symbol) {
        hint += &format!(
            "; if the first is a knight, say so with --pieces U+{:X}=N",
            u32::from(symbol)
        );
    }
    Finding::new(span, Code::DroppedContent, message, hint)
}
