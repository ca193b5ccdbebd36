//! Running text.

use std::sync::Arc;

use super::narrator::Narrator;
use crate::address::{is_remote, web_address};
use crate::book::{Inline, NoteLabel, Picture};
use crate::language::{Direction, primary_subtag};
use crate::script::{Illustration, ScriptInline, ScriptLink, script_text};
use crate::structure::{Run, RunFormat, Style, Target};

impl Narrator<'_> {
    pub(super) fn speak(&self, content: Vec<Inline>) -> Vec<ScriptInline> {
        let mut spoken = Vec::with_capacity(content.len() + 2);
        content.into_iter().for_each(|inline| self.inline(inline, &mut spoken));
        spoken
    }

    fn inline(&self, inline: Inline, spoken: &mut Vec<ScriptInline>) {
        let words = &self.speaker.pack.book;
        let inline = match inline {
            Inline::Text(run) => self.run(run),
            Inline::Literal(run) => self.run(*run),
            Inline::Space => ScriptInline::Space,
            Inline::Break => ScriptInline::Break,
            Inline::Notation(notation) => return self.notation(&notation, spoken),
            // Words are not code.
            Inline::Styled(Style::Code, inner)
                if !self.speaker.keeps_notation()
                    && inner.iter().any(|own| matches!(own, Inline::Notation(_))) =>
            {
                return spoken.append(&mut self.speak(inner));
            }
            Inline::Styled(style, inner) => ScriptInline::Styled(style, self.speak(inner)),
            Inline::Link(link) => {
                let mut content = self.speak(link.content);
                let Some(target) = link.target else { return spoken.append(&mut content) };
                ScriptInline::Link(Box::new(ScriptLink { target, content, is_ours: false }))
            }
            Inline::NoteCall(NoteLabel { number, is_linked_back, .. }) => {
                spoken.push(ScriptInline::Space);
                ScriptInline::Link(Box::new(ScriptLink {
                    target: Target::Note { number, is_first_call: is_linked_back },
                    content: vec![ScriptInline::Words(words.note.numbered(number))],
                    is_ours: false,
                }))
            }
            Inline::Picture(picture) => {
                let alt = self.spoken_alt(&picture);
                let Picture { title, is_decorative, asset, key, .. } = *picture;
                let address = is_remote(&key).then(|| web_address(&key)).flatten();
                ScriptInline::Picture(Box::new(Illustration {
                    alt,
                    title,
                    is_decorative,
                    asset,
                    address,
                }))
            }
            Inline::Pin(..) => return,
            Inline::Anchor(id) => ScriptInline::Anchor(id),
            Inline::PrintPage(page) => ScriptInline::PrintPage(page),
            Inline::Task { is_done } => ScriptInline::Words(format!(
                "{} ",
                if is_done { &words.done } else { &words.to_do }
            )),
        };
        spoken.push(inline);
    }

    fn spoken_alt(&self, Picture { alt, alt_notation, .. }: &Picture) -> String {
        if alt_notation.is_empty() {
            return alt.clone();
        }
        let (mut spoken, mut done) = (Vec::new(), 0);
        for (token, range) in alt_notation {
            spoken.extend(alt.get(done..range.start).map(ScriptInline::text));
            self.notation(token, &mut spoken);
            done = range.end;
        }
        spoken.extend(alt.get(done..).map(ScriptInline::text));
        script_text(&spoken)
    }

    /// Keeps of a run's format only how it differs from the book.
    fn run(&self, Run { text, format }: Run) -> ScriptInline {
        let differing = format.and_then(|format| {
            let direction =
                format.direction.or(format.language.as_deref().map(Direction::of_language));
            let differing = RunFormat {
                language: format
                    .language
                    .clone()
                    .filter(|own| primary_subtag(own) != self.options.language),
                direction: direction.filter(|&own| own != self.options.direction),
                ..RunFormat::default()
            };
            (differing != RunFormat::default()).then(|| Arc::new(differing))
        });
        ScriptInline::Text(text.into_string(), differing)
    }
}
