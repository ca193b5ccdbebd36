//! Cuts the text of a block into the sentences that are highlighted while they are narrated.

use super::cues::SpokenPhrase;
use super::sentences;
use crate::script::{ScriptInline, ScriptLink};
use crate::structure::Style;
use crate::writers::edition::Edition;

/// Elements must nest, so emphasis or a link in which a sentence ends has sentences of its own.
pub(super) enum Recited<'a> {
    /// What stands between two sentences and says nothing, such as a space or an anchor.
    Silent(ScriptInline),
    Sentence(Sentence),
    Styled(Style, Vec<Self>),
    Link(&'a ScriptLink, Vec<Self>),
}

#[derive(Default)]
pub(super) struct Sentence {
    pub(super) content: Vec<ScriptInline>,
    pub(super) said: Vec<SpokenPhrase>,
}

/// `content` is all the text of one block. In a score, every move starts a sentence.
pub(super) fn recital<'a>(
    content: &'a [ScriptInline],
    is_score: bool,
    edition: Edition<'_>,
) -> Vec<Recited<'a>> {
    let mut cutter = SentenceCutter { edition, cuts: Vec::new(), at: 0, open: None };
    let (mut text, mut cuts) = (String::new(), Vec::new());
    for inline in content {
        inline.walk(&mut |inline| {
            if matches!(inline, ScriptInline::Break)
                || is_score && matches!(inline, ScriptInline::Move(_))
            {
                cuts.push(text.len());
            }
            text.push_str(&cutter.said(inline));
        });
    }
    cuts.extend(sentences::starts(&text));
    cuts.sort_unstable_by(|one, other| other.cmp(one));
    cutter.cuts = cuts;
    cutter.siblings(content)
}

/// Offsets are those of all that is said of the block.
struct SentenceCutter<'a> {
    edition: Edition<'a>,
    /// Where the sentences that are still to come start, the last first.
    cuts: Vec<usize>,
    at: usize,
    /// The sentence that has begun and not yet ended.
    open: Option<Sentence>,
}

impl SentenceCutter<'_> {
    /// What is said for an inline itself, without its children.
    fn said(&self, inline: &ScriptInline) -> String {
        let ScriptInline::Picture(picture) = inline else { return inline.own_text().to_owned() };
        self.edition.picture_in_words(picture).map(|words| format!(" {words} ")).unwrap_or_default()
    }

    fn siblings<'a>(&mut self, content: &'a [ScriptInline]) -> Vec<Recited<'a>> {
        let mut done = Vec::new();
        for inline in content {
            let mut length = 0;
            inline.walk(&mut |inline| length += self.said(inline).len());
            self.end_sentence_if_due(&mut done);
            let is_divided = self.has_cut_before(self.at + length);
            match inline {
                ScriptInline::Text(text, format) if is_divided => {
                    let inline = |part: &str| ScriptInline::Text(part.into(), format.clone());
                    self.add_in_parts(text, inline, &mut done);
                }
                ScriptInline::Words(text) if is_divided => {
                    self.add_in_parts(text, |part| ScriptInline::words(part), &mut done);
                }
                ScriptInline::Styled(style, inner) if is_divided => {
                    self.end_sentence(&mut done);
                    done.push(Recited::Styled(*style, self.siblings(inner)));
                }
                ScriptInline::Link(link) if is_divided => {
                    self.end_sentence(&mut done);
                    done.push(Recited::Link(link, self.siblings(&link.content)));
                }
                _ => self.add(inline.clone(), &mut done),
            }
        }
        self.end_sentence(&mut done);
        done
    }

    fn add_in_parts(
        &mut self,
        text: &str,
        inline: impl Fn(&str) -> ScriptInline,
        done: &mut Vec<Recited<'_>>,
    ) {
        let mut rest = text;
        while !rest.is_empty() {
            self.end_sentence_if_due(done);
            let length = self.cuts.last().map_or(rest.len(), |cut| cut - self.at);
            let (part, later) = rest.split_at_checked(length).unwrap_or((rest, ""));
            self.add(inline(part), done);
            rest = later;
        }
    }

    fn add(&mut self, whole: ScriptInline, done: &mut Vec<Recited<'_>>) {
        whole.walk(&mut |inline| {
            let text = self.said(inline);
            self.at += text.len();
            if self.open.is_some() || !text.trim().is_empty() {
                let language = self.language_of(inline).map(str::to_owned);
                self.open.get_or_insert_default().said.push(SpokenPhrase { text, language });
            }
        });
        match &mut self.open {
            Some(sentence) => sentence.content.push(whole),
            None => done.push(Recited::Silent(whole)),
        }
    }

    /// The language of an inline, where that is not the book's.
    fn language_of<'a>(&'a self, inline: &'a ScriptInline) -> Option<&'a str> {
        match inline {
            ScriptInline::Text(_, format) => format.as_ref()?.language.as_deref(),
            ScriptInline::Words(_) | ScriptInline::Move(_) => self.edition.foreign_language(),
            _ => None,
        }
    }

    fn has_cut_before(&self, offset: usize) -> bool {
        self.cuts.last().is_some_and(|&cut| cut < offset)
    }

    fn end_sentence_if_due(&mut self, done: &mut Vec<Recited<'_>>) {
        while self.has_cut_before(self.at + 1) {
            self.cuts.pop();
            self.end_sentence(done);
        }
    }

    fn end_sentence(&mut self, done: &mut Vec<Recited<'_>>) {
        done.extend(self.open.take().map(Recited::Sentence));
    }
}
