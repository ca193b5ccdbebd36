//! What `migrate` has added to a page is no second diagram, and its words are not read out again.

use crate::book::{Block, Origin, OriginKind, Shown};
use crate::document::{DocBlock, DocInline, Document};
use crate::passes::diagrams::found::{Content, Found};
use crate::rotn::{Addition, additions_in};
use crate::source::{Text, digest};
use crate::span::{Span, first_overlapping};
use crate::speech::authors_sentences;

/// `found`, in which each addition takes the place of whatever was found inside it. `texts` are the
/// document's transcripts.
pub(super) fn with_additions(
    mut found: Vec<Found>,
    document: &Document,
    texts: &[Text],
) -> Vec<Found> {
    let mut pictures = None;
    let mut added = Vec::new();
    for page in document.sources.excerpts() {
        for addition in additions_in(page.text) {
            let Addition { range, description_start, .. } = &addition;
            // ROTN that a person has corrected is read like any other.
            if !addition.is_rotn_changed {
                let span = page.span(range.start..*description_start);
                let pictures = pictures.get_or_insert_with(|| pictures_of(document));
                let content = position_of_picture(&addition, span, &found, pictures);
                let content = content.unwrap_or(Content::Diagrams(Vec::new()));
                added.push(Found { range: span.range(), span, content });
            }
            let span = page.span(*description_start..range.end);
            let authors = if addition.is_changed { authors_words(span, texts) } else { Vec::new() };
            let content = if authors.is_empty() {
                Content::Diagrams(Vec::new())
            } else {
                Content::Description(authors)
            };
            added.push(Found { range: span.range(), span, content });
        }
    }
    if added.is_empty() {
        return found;
    }
    found.retain(|own| first_overlapping(&added, own.span, |addition| addition.span).is_none());
    found.append(&mut added);
    found.sort_by_key(|own| own.span);
    found
}

/// The place and address of each picture that no addition has claimed, in order.
type FreePictures<'a> = Vec<(Span, &'a str)>;

fn pictures_of(document: &Document) -> FreePictures<'_> {
    fn collect<'a>(blocks: &'a [DocBlock], pictures: &mut FreePictures<'a>) {
        for block in blocks {
            for inline in block.paragraph().iter().flat_map(|paragraph| &paragraph.content) {
                inline.walk(&mut |inline| {
                    if let DocInline::Picture(picture) = inline {
                        pictures.push((picture.span, &picture.source));
                    }
                });
            }
            for inner in block.children() {
                collect(inner, pictures);
            }
        }
    }
    let mut pictures = Vec::new();
    collect(&document.blocks, &mut pictures);
    pictures.sort();
    pictures
}

/// The diagram of an addition that holds the position of a picture. It has the picture's place as
/// its first origin, and `merge` gives it the picture itself.
fn position_of_picture(
    addition: &Addition,
    span: Span,
    found: &[Found],
    pictures: &mut FreePictures<'_>,
) -> Option<Content> {
    let (wanted, position) = addition.mark.picture.as_ref()?;
    let Content::Block(Block::Diagram(diagram)) =
        &found[first_overlapping(found, span, |own| own.span)?].content
    else {
        return None;
    };
    let earlier = &pictures[..pictures.partition_point(|(place, _)| *place < span)];
    let index = earlier.iter().rposition(|(place, address)| {
        place.source() == span.source() && digest(address.as_bytes()) == *wanted
    })?;
    let mut diagram = diagram.clone();
    diagram.shown = Shown::Position(position.clone());
    diagram.origins.insert(0, Origin::new(OriginKind::Picture, pictures.remove(index).0));
    Some(Content::Block(Block::Diagram(diagram)))
}

/// The sentences at `span` that a person has written.
fn authors_words(span: Span, texts: &[Text]) -> Vec<Text> {
    let mut authors = Vec::new();
    for text in texts.iter().filter(|text| text.span().overlaps(span)) {
        let words = text.excerpt().slice(text.range_of(span));
        authors.extend(
            authors_sentences(words.text).into_iter().map(|own| words.slice(own).to_text()),
        );
    }
    authors
}
