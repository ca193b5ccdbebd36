//! In a narrated book, each sentence is an element of its own, and has a cue.

use super::cues::{Recitation, TimedText};
use super::renderer::Renderer;
use super::sentences;
use crate::script::ScriptInline;

/// How far the recital of one passage has got. Offsets are those of all that is said of it.
struct Recital {
    /// Where the sentences that are still to come start, the last first.
    cuts: Vec<usize>,
    at: usize,
    /// The sentence whose element is open.
    open: Option<Recitation>,
}

impl Recital {
    fn has_cut_before(&self, offset: usize) -> bool {
        self.cuts.last().is_some_and(|&cut| cut < offset)
    }
}

impl Renderer<'_> {
    /// All the text of one block. In a score, every move starts a sentence.
    pub(super) fn passage(&mut self, content: &[ScriptInline], is_score: bool) {
        if !self.is_narrated {
            return self.inlines(content);
        }
        let (mut text, mut cuts) = (String::new(), Vec::new());
        for inline in content {
            inline.walk(&mut |inline| {
                if matches!(inline, ScriptInline::Break)
                    || is_score && matches!(inline, ScriptInline::Move(_))
                {
                    cuts.push(text.len());
                }
                text.push_str(&self.said(inline));
            });
        }
        cuts.extend(sentences::starts(&text));
        cuts.sort_unstable_by(|one, other| other.cmp(one));
        let first = self.body.cues.len();
        self.recite(content, &mut Recital { cuts, at: 0, open: None });
        if let Some(TimedText::Line(last)) = self.body.cues[first..].last_mut() {
            last.ends_block = true;
        }
    }

    /// What is said for an inline itself, without its children.
    fn said(&self, inline: &ScriptInline) -> String {
        let ScriptInline::Picture(picture) = inline else { return inline.own_text().to_owned() };
        self.edition.picture_in_words(picture).map(|words| format!(" {words} ")).unwrap_or_default()
    }

    /// Writes some siblings. No sentence's element reaches beyond them.
    fn recite(&mut self, content: &[ScriptInline], recital: &mut Recital) {
        for inline in content {
            let mut length = 0;
            inline.walk(&mut |inline| length += self.said(inline).len());
            self.end_sentence_if_due(recital);
            let is_divided = recital.has_cut_before(recital.at + length);
            match inline {
                ScriptInline::Text(text, format) if is_divided => {
                    self.recite_text(text, recital, |part| {
                        ScriptInline::Text(part.into(), format.clone())
                    });
                }
                ScriptInline::Words(text) if is_divided => {
                    self.recite_text(text, recital, |part| ScriptInline::words(part));
                }
                ScriptInline::Styled(style, inner) if is_divided => {
                    self.end_sentence(recital);
                    self.styled(*style, |renderer| renderer.recite(inner, recital));
                }
                ScriptInline::Link(link) if is_divided => {
                    self.end_sentence(recital);
                    self.link(link, |renderer| renderer.recite(&link.content, recital));
                }
                _ => self.recite_whole(inline, recital),
            }
        }
        self.end_sentence(recital);
    }

    fn recite_text(
        &mut self,
        text: &str,
        recital: &mut Recital,
        inline: impl Fn(&str) -> ScriptInline,
    ) {
        let mut rest = text;
        while !rest.is_empty() {
            self.end_sentence_if_due(recital);
            let length = recital.cuts.last().map_or(rest.len(), |cut| cut - recital.at);
            let (part, later) = rest.split_at_checked(length).unwrap_or((rest, ""));
            self.recite_whole(&inline(part), recital);
            rest = later;
        }
    }

    fn recite_whole(&mut self, inline: &ScriptInline, recital: &mut Recital) {
        inline.walk(&mut |inline| {
            let said = self.said(inline);
            recital.at += said.len();
            if recital.open.is_none() && !said.trim().is_empty() {
                self.put(["<span"]);
                let id = self.cue_id();
                self.put([">"]);
                let number = self.item_number.take().unwrap_or_default();
                recital.open =
                    Some(Recitation { ends_block: false, ..Recitation::of(id, &number, None) });
            }
            let language = match inline {
                ScriptInline::Text(_, format) => {
                    format.as_ref().and_then(|own| own.language.as_deref())
                }
                ScriptInline::Words(_) | ScriptInline::Move(_) => self.edition.foreign_language(),
                _ => None,
            };
            if let Some(open) = &mut recital.open {
                open.add(&said, language);
            }
        });
        self.inlines(std::slice::from_ref(inline));
    }

    fn end_sentence_if_due(&mut self, recital: &mut Recital) {
        while recital.has_cut_before(recital.at + 1) {
            recital.cuts.pop();
            self.end_sentence(recital);
        }
    }

    fn end_sentence(&mut self, recital: &mut Recital) {
        let Some(line) = recital.open.take() else { return };
        self.put(["</span>"]);
        if !line.is_silent() {
            self.body.cues.push(TimedText::Line(line));
        }
    }

    /// Gives the start tag that is being written an id for a cue.
    fn cue_id(&mut self) -> String {
        self.cue_ids += 1;
        let id = format!("s.{}", self.cue_ids);
        self.attribute("id", &id);
        id
    }

    /// Has our own `words` said for the element whose start tag is being written.
    pub(super) fn say_for_element(&mut self, words: &str) {
        if self.is_narrated {
            let line = Recitation::of(self.cue_id(), words, self.edition.foreign_language());
            self.body.cues.push(TimedText::Line(line));
        }
    }

    /// Makes the element whose start tag is being written one that a listener may skip or leave.
    pub(super) fn enter(&mut self, kind: &str) {
        if self.is_narrated {
            let id = self.cue_id();
            self.body.cues.push(TimedText::Enter { id, kind: kind.to_owned() });
        }
    }

    /// Ends what was last entered. SMIL allows no empty sequence.
    pub(super) fn leave(&mut self) {
        let cues = &mut self.body.cues;
        if self.is_narrated && cues.pop_if(|last| matches!(last, TimedText::Enter { .. })).is_none()
        {
            cues.push(TimedText::Leave);
        }
    }
}
