//! Ties footnotes to the links that call them.

use std::collections::HashSet;

use crate::document::{
    DocBlock, DocInline, DocLink, Paragraph, doc_text, each_block_mut, each_content_mut,
};

/// Whether the text of a link is only the number or sign of a note, which the narrator will give.
/// A letter with a digit is more than that, as in `1.<a href="#note">e4</a>`.
fn is_note_sign(link: &DocLink) -> bool {
    let text = doc_text(&link.content);
    let sign = text.trim_matches(['[', ']', '(', ')', '.']);
    !sign.is_empty()
        && sign.chars().count() <= 3
        && (sign.chars().count() == 1 || !sign.contains(char::is_alphabetic))
}

pub(in crate::readers) fn link_notes(blocks: &mut [DocBlock]) {
    let mut labels = HashSet::new();
    each_block_mut(blocks, &mut |block| {
        let DocBlock::Note(label, inner) = block else { return };
        labels.insert(label.clone());
        // Other links may lead to it too.
        let anchor = DocInline::Anchor(label.clone());
        match inner.first_mut().and_then(DocBlock::paragraph_mut) {
            Some(Paragraph { content, .. }) => {
                drop_leading_sign(content);
                content.insert(0, anchor);
            }
            None => inner.insert(
                0,
                DocBlock::Paragraph(Paragraph { content: vec![anchor], ..Paragraph::default() }),
            ),
        }
    });
    each_content_mut(blocks, &mut |content| {
        for inline in std::mem::take(content) {
            if let DocInline::Link(link) = &inline
                && let Some(label) =
                    link.address.strip_prefix('#').filter(|label| labels.contains(*label))
                && is_note_sign(link)
            {
                inline.walk(&mut |inner| content.extend(inner.is_marker().then(|| inner.clone())));
                content.push(DocInline::NoteCall(label.to_owned(), link.span));
            } else {
                content.push(inline);
            }
        }
    });
}

/// A note often starts with its number, as a link back to its call.
fn drop_leading_sign(content: &mut Vec<DocInline>) {
    let first = content.iter().position(|inline| !inline.is_marker() && !inline.is_blank());
    if let Some(first) = first
        && let DocInline::Link(link) = &content[first]
        && link.address.contains('#')
        && is_note_sign(link)
    {
        content.remove(first);
    }
}
