//! Running text.

use std::sync::Arc;

use compact_str::CompactString;

use super::notation::NotationNarrator;
use super::options::NarrationOptions;
use super::phrasing::{PhrasedTokens, phrased};
use crate::address::{is_remote, web_address};
use crate::book::{Flat, Flattening, Inline, Notated, NoteLabel, Picture, Shortenings};
use crate::language::{Direction, primary_subtag};
use crate::script::{Illustration, ScriptInline, ScriptLink, script_text};
use crate::speech::Speaker;
use crate::structure::{RunFormat, Style, Target};

/// The tokens of a paragraph, while its text is gone through.
/// Offsets are those of the author's text.
#[derive(Default)]
struct Tokens {
    /// The flat text, to which the ranges of the tokens themselves refer.
    text: String,
    shortenings: Shortenings,
    /// The tokens still to come. The next one is last.
    waiting: PhrasedTokens,
    /// How much of the text has been passed.
    at: usize,
    /// The end of the last token, which may reach into later pieces of text.
    replaced_until: usize,
}

impl Tokens {
    /// Where the next token starts, if that is in the text that has been passed.
    fn next_start(&self) -> Option<usize> {
        let start = self.shortenings.original(self.waiting.last()?.range.start);
        (start < self.at).then_some(start)
    }
}

/// Its words, the pause after them, and the space before the next.
const INLINES_A_TOKEN: usize = 3;

/// Keeps the author's words, and has `notation` speak the moves among them.
pub(super) struct TextNarrator<'a> {
    options: &'a NarrationOptions,
    speaker: &'a Speaker,
    notation: &'a NotationNarrator<'a>,
}

impl<'a> TextNarrator<'a> {
    pub(super) fn new(notation: &'a NotationNarrator<'a>) -> Self {
        let options = notation.options();
        Self { options, speaker: &options.speaker, notation }
    }

    pub(super) fn speak(&self, content: Vec<Inline>) -> Vec<ScriptInline> {
        let mut spoken = Vec::new();
        self.speak_into(content, &mut Tokens::default(), &mut spoken);
        spoken
    }

    /// Speaks what a style or a link has around it.
    fn speak_with(&self, content: Vec<Inline>, tokens: &mut Tokens) -> Vec<ScriptInline> {
        /// Only some of the tokens of the paragraph are in it.
        const USUAL_TOKENS: usize = 4;
        let room = content.len() + INLINES_A_TOKEN * tokens.waiting.len().min(USUAL_TOKENS);
        let mut spoken = Vec::with_capacity(room);
        self.speak_into(content, tokens, &mut spoken);
        spoken
    }

    fn speak_into(
        &self,
        content: Vec<Inline>,
        tokens: &mut Tokens,
        spoken: &mut Vec<ScriptInline>,
    ) {
        for inline in content {
            match Flattening::of(&inline) {
                Flattening::Text => self.inline(inline, tokens, spoken),
                Flattening::Absent => self.inline(inline, &mut Tokens::default(), spoken),
                Flattening::Sign(sign) => {
                    tokens.at += sign.len_utf8();
                    self.inline(inline, &mut Tokens::default(), spoken);
                }
            }
        }
    }

    fn notated(&self, notated: Notated, spoken: &mut Vec<ScriptInline>) {
        let Notated { content, lexemes, later_move } = notated;
        let mut flat = Flat::reusing(self.notation.spare_text.take());
        flat.push(&content);
        let mut waiting = phrased(&lexemes, later_move, &flat.text, self.notation.games());
        waiting.reverse();
        let (shortenings, text) = (std::mem::take(&mut flat.shortenings), flat.into_text());
        spoken.reserve(content.len() + INLINES_A_TOKEN * waiting.len());
        let mut tokens = Tokens { text, shortenings, waiting, ..Tokens::default() };
        self.speak_into(content, &mut tokens, spoken);
        self.notation.spare_text.set(tokens.text);
    }

    /// Adds one of the author's texts, with words in the place of its tokens.
    fn text(
        &self,
        text: CompactString,
        format: Option<Arc<RunFormat>>,
        tokens: &mut Tokens,
        spoken: &mut Vec<ScriptInline>,
    ) {
        let start = tokens.at;
        tokens.at += text.len();
        if tokens.replaced_until <= start && tokens.next_start().is_none() {
            return spoken.push(ScriptInline::Text(self.notation.without_symbols(text), format));
        }
        let keep = |from: usize, to: usize, spoken: &mut Vec<ScriptInline>| match text
            .get(from.max(start) - start..to.max(start) - start)
        {
            Some(" ") => spoken.push(ScriptInline::Space),
            Some(kept) if !kept.is_empty() => {
                let kept = self.notation.without_symbols(kept.into());
                spoken.push(ScriptInline::Text(kept, format.clone()));
            }
            _ => {}
        };
        while let Some(from) = tokens.next_start()
            && let Some(token) = tokens.waiting.pop()
        {
            keep(tokens.replaced_until, from, spoken);
            self.notation.speak(&token, &tokens.text, spoken);
            tokens.replaced_until = tokens.shortenings.original(token.range.end);
        }
        keep(tokens.replaced_until, tokens.at, spoken);
    }

    fn inline(&self, inline: Inline, tokens: &mut Tokens, spoken: &mut Vec<ScriptInline>) {
        let words = &self.speaker.pack.book;
        let inline = match inline {
            Inline::Text(run) => {
                return self.text(
                    run.text.into_string(),
                    self.differing(run.format),
                    tokens,
                    spoken,
                );
            }
            Inline::Literal(run) => {
                ScriptInline::Text(run.text.into_string(), self.differing(run.format))
            }
            Inline::Space => ScriptInline::Space,
            Inline::Break => ScriptInline::Break,
            Inline::Pointer => ScriptInline::words(&self.speaker.pack.position.below),
            Inline::Notated(notated) => return self.notated(*notated, spoken),
            Inline::Styled(style, inner) => {
                let waiting = tokens.waiting.len();
                let mut content = self.speak_with(inner, tokens);
                // Words are not code.
                if style == Style::Code
                    && tokens.waiting.len() < waiting
                    && !self.speaker.keeps_notation()
                {
                    return spoken.append(&mut content);
                }
                ScriptInline::Styled(style, content)
            }
            Inline::Link(link) => {
                let mut content = self.speak_with(link.content, tokens);
                let Some(target) = link.target else { return spoken.append(&mut content) };
                ScriptInline::Link(Box::new(ScriptLink { target, content, is_ours: false }))
            }
            Inline::NoteCall(NoteLabel { number, is_linked_back, .. }) => {
                spoken.push(ScriptInline::Space);
                ScriptInline::Link(Box::new(ScriptLink {
                    target: Target::Note { number, is_first_call: is_linked_back },
                    content: vec![ScriptInline::words(words.note.numbered(number))],
                    is_ours: false,
                }))
            }
            Inline::Picture(picture) => {
                let mut alt = self.spoken_alt(&picture);
                if picture.is_undescribed_fairy_board() {
                    alt = format!("{} {alt}", words.fairy_board).trim_end().to_owned();
                }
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
            Inline::Task { is_done } => ScriptInline::words(format!(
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
        for token in phrased(alt_notation, None, alt, self.notation.games()) {
            spoken.extend(alt.get(done..token.range.start).map(ScriptInline::text));
            self.notation.speak(&token, alt, &mut spoken);
            done = token.range.end;
        }
        spoken.extend(alt.get(done..).map(ScriptInline::text));
        script_text(&spoken)
    }

    /// Keeps of a run's format only how it differs from the book.
    fn differing(&self, format: Option<Arc<RunFormat>>) -> Option<Arc<RunFormat>> {
        format.filter(|own| own.language.is_some() || own.direction.is_some()).and_then(|format| {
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
        })
    }
}
