//! Plain text for speech and braille devices: a paragraph a line, and no decoration to spell out.

use super::{Edition, clean};
use crate::book::{Block, Inline, Picture, Target};
use crate::source::squeeze;

pub(crate) struct TextWriter<'a> {
    edition: Edition<'a>,
    pub(crate) text: String,
}

pub(super) fn picture_in_words(picture: &Picture, edition: Edition<'_>) -> String {
    let words = &edition.speaker.pack.book;
    let said: Vec<&str> = [&picture.alt, &picture.title]
        .into_iter()
        .map(String::as_str)
        .filter(|text| !text.is_empty())
        .collect();
    if said.is_empty() {
        words.undescribed_picture.clone()
    } else {
        words.picture.with(&said.join(". "))
    }
}

impl<'a> TextWriter<'a> {
    pub(crate) fn new(edition: Edition<'a>) -> Self {
        Self { edition, text: String::new() }
    }

    pub(crate) fn title_page(edition: Edition<'a>) -> String {
        let lines = [edition.metadata.title.clone()]
            .into_iter()
            .chain(edition.byline())
            .chain(edition.imprint());
        lines.map(|line| line + "\n").collect::<String>() + "\n"
    }

    pub(crate) fn push(&mut self, block: &Block) {
        let text = self.block(block);
        if !text.is_empty() {
            self.text.extend([clean(&text).as_str(), "\n\n"]);
        }
    }

    fn blocks(&self, blocks: &[Block], separator: &str) -> String {
        blocks
            .iter()
            .map(|block| self.block(block))
            .filter(|text| !text.is_empty())
            .collect::<Vec<_>>()
            .join(separator)
    }

    fn block(&self, block: &Block) -> String {
        let lines = |lines: Vec<String>| lines.join("\n");
        match block {
            Block::Heading(_) | Block::Paragraph(..) => self.line(block.inlines()),
            Block::List(list) => lines(Vec::from_iter(list.items.iter().map(|item| {
                item.number.map(|number| format!("{number}. ")).unwrap_or_default()
                    + &self.blocks(&item.blocks, "\n")
            }))),
            Block::Table(table) => lines(Vec::from_iter(table.rows.iter().map(|row| {
                row.iter()
                    .map(|cell| self.blocks(&cell.blocks, "\n"))
                    .collect::<Vec<_>>()
                    .join("\t")
            }))),
            Block::Group(group) => self.blocks(&group.blocks, "\n\n"),
            Block::Figure(figure) => {
                let link = figure.link.iter().map(|link| self.line(std::slice::from_ref(link)));
                let words = [self.line(&figure.caption)]
                    .into_iter()
                    .chain(figure.description.lines())
                    .chain(link);
                format!("{}\n\n{}", lines(words.collect()), figure.rotn)
            }
            Block::Code(code) => code.clone(),
            Block::Rule | Block::Diagram(_) | Block::Game(_) => String::new(),
        }
    }

    fn line(&self, content: &[Inline]) -> String {
        let lines = content.split(|inline| matches!(inline, Inline::Break)).map(|line| {
            let mut text = String::new();
            self.inlines(line, &mut text);
            squeeze(&text)
        });
        lines.collect::<Vec<_>>().join("\n")
    }

    fn inlines(&self, content: &[Inline], text: &mut String) {
        for inline in content {
            match inline {
                Inline::Picture(picture) => text.push_str(&picture_in_words(picture, self.edition)),
                // "Skip this variation" and the like lead nowhere without links.
                Inline::Link(link)
                    if link.span.is_empty() && !matches!(link.target, Target::Web(_)) => {}
                Inline::Link(link) => {
                    self.inlines(&link.content, text);
                    if let Target::Web(address) = &link.target
                        && !text.ends_with(address)
                        && !link.span.is_empty()
                    {
                        text.extend([" (", address, ")"]);
                    }
                }
                _ => {
                    text.push_str(inline.own_text());
                    self.inlines(inline.children(), text);
                }
            }
        }
    }
}
