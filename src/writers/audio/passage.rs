//! A run of text and inline elements, cut into fragments that can each have an id.

use std::ops::Range;

use roxmltree::Node;

use super::sentences;

/// Words that one voice says.
#[derive(Debug, PartialEq)]
pub(super) struct SpokenPhrase {
    pub(super) text: String,
    /// Its language, where that is not the page's.
    pub(super) language: Option<String>,
}

/// A sentence, or as much of one as a single element can hold.
pub(super) struct SpokenSpan<'a> {
    /// Its bytes in the page.
    pub(super) source: Range<usize>,
    /// The element that it is, if it is exactly one.
    pub(super) element: Option<Node<'a, 'a>>,
    pub(super) phrases: Vec<SpokenPhrase>,
}

/// A character, or an inline element.
struct Piece<'a> {
    source: Range<usize>,
    /// Its bytes in the text of the passage.
    text: Range<usize>,
    element: Option<Node<'a, 'a>>,
    children: Vec<Piece<'a>>,
}

#[derive(Default)]
struct SpokenPassage<'a> {
    text: String,
    /// The language from each offset of the text onwards.
    languages: Vec<(usize, Option<&'a str>)>,
    /// Where fragments start, in order.
    cuts: Vec<usize>,
    is_score: bool,
}

/// `nodes` are siblings. In a score, every move starts a fragment.
pub(super) fn fragments<'a>(nodes: &[Node<'a, 'a>], is_score: bool) -> Vec<SpokenSpan<'a>> {
    let mut passage = SpokenPassage { is_score, ..SpokenPassage::default() };
    let pieces = passage.read(nodes.iter().copied());
    passage.cuts.extend(sentences::starts(&passage.text));
    passage.cuts.sort_unstable();
    let mut fragments = Vec::new();
    passage.divide(&pieces, &mut fragments);
    fragments
}

pub(super) fn has_class(node: Node<'_, '_>, class: &str) -> bool {
    node.attribute("class").is_some_and(|all| all.split(' ').any(|name| name == class))
}

impl<'a> SpokenPassage<'a> {
    fn read(&mut self, nodes: impl Iterator<Item = Node<'a, 'a>>) -> Vec<Piece<'a>> {
        let mut pieces = Vec::new();
        for node in nodes {
            self.languages.push((self.text.len(), foreign_language(node)));
            if node.is_text() {
                self.read_characters(node, &mut pieces);
            } else if node.is_element() {
                pieces.push(self.read_element(node));
            }
        }
        pieces
    }

    fn read_characters(&mut self, node: Node<'a, 'a>, pieces: &mut Vec<Piece<'a>>) {
        let (page, mut offset) = (node.document().input_text(), node.range().start);
        for symbol in node.text().unwrap_or_default().chars() {
            let entity = page[offset..].strip_prefix('&').and_then(|rest| rest.find(';'));
            let source = offset..offset + entity.map_or(symbol.len_utf8(), |name| name + 2);
            let start = self.text.len();
            self.text.push(symbol);
            offset = source.end;
            pieces.push(Piece {
                source,
                text: start..self.text.len(),
                element: None,
                children: Vec::new(),
            });
        }
    }

    fn read_element(&mut self, node: Node<'a, 'a>) -> Piece<'a> {
        let start = self.text.len();
        let is_break = node.has_tag_name("br");
        if is_break || self.is_score && has_class(node, "move") {
            self.cuts.push(start);
        }
        if is_break {
            self.text.push(' ');
        } else if let Some(alt) = node.attribute("alt") {
            self.text.extend([" ", alt, " "]);
        }
        let children = self.read(node.children());
        Piece { source: node.range(), text: start..self.text.len(), element: Some(node), children }
    }

    /// Which fragment the byte of text at `offset` is in.
    fn sentence_at(&self, offset: usize) -> usize {
        self.cuts.partition_point(|&cut| cut <= offset)
    }

    /// The sentences of a piece's first and last words, if it has any.
    fn sentences_of(&self, piece: &Piece<'_>) -> Option<(usize, usize)> {
        let (start, text) = (piece.text.start, &self.text[piece.text.clone()]);
        let is_ink = |symbol: char| !symbol.is_whitespace();
        let (first, last) = (text.find(is_ink)?, text.rfind(is_ink)?);
        Some((self.sentence_at(start + first), self.sentence_at(start + last)))
    }

    /// An element in which a sentence ends is divided in its turn, since a span cannot straddle it.
    fn divide(&self, pieces: &[Piece<'a>], fragments: &mut Vec<SpokenSpan<'a>>) {
        let (mut run, mut sentence) = (0..0, 0);
        for (index, piece) in pieces.iter().enumerate() {
            let Some((first, last)) = self.sentences_of(piece) else { continue };
            let is_divided = first != last && !piece.children.is_empty();
            if first != sentence || is_divided {
                fragments.extend(self.fragment(&pieces[std::mem::take(&mut run)]));
            }
            if is_divided {
                self.divide(&piece.children, fragments);
            } else {
                run = if run.is_empty() { index } else { run.start }..index + 1;
            }
            sentence = last;
        }
        fragments.extend(self.fragment(&pieces[run]));
    }

    fn fragment(&self, run: &[Piece<'a>]) -> Option<SpokenSpan<'a>> {
        let (first, last) = (run.first()?, run.last()?);
        let text = first.text.start..last.text.end;
        has_words(&self.text[text.clone()]).then(|| SpokenSpan {
            source: first.source.start..last.source.end,
            element: first.element.filter(|_| run.len() == 1),
            phrases: self.phrases(text),
        })
    }

    /// Spaces and punctuation are no reason to change the voice.
    fn phrases(&self, range: Range<usize>) -> Vec<SpokenPhrase> {
        let mut phrases: Vec<SpokenPhrase> = Vec::new();
        let mut opening = String::new();
        for (offset, symbol) in self.text[range.clone()].char_indices() {
            let known = self.languages.partition_point(|(start, _)| *start <= range.start + offset);
            let language = self.languages[..known].last().and_then(|(_, language)| *language);
            if symbol.is_alphanumeric()
                && phrases.last().is_none_or(|phrase| phrase.language.as_deref() != language)
            {
                let text = std::mem::take(&mut opening);
                phrases.push(SpokenPhrase { text, language: language.map(str::to_owned) });
            }
            phrases.last_mut().map_or(&mut opening, |phrase| &mut phrase.text).push(symbol);
        }
        phrases
    }
}

fn has_words(text: &str) -> bool {
    text.contains(char::is_alphanumeric)
}

fn foreign_language<'a>(node: Node<'a, 'a>) -> Option<&'a str> {
    let own = node.ancestors().find_map(|node| node.attribute("lang"));
    own.filter(|_| own != node.document().root_element().attribute("lang"))
}
