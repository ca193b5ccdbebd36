//! Plain text for speech and braille devices: a paragraph a line, and no decoration to spell out.

use std::fs::File;
use std::io::{Seek, Write};
use std::path::{Path, PathBuf};

use tempfile::SpooledTempFile;

use super::edition::Edition;
use super::escape::clean;
use super::writer::{Append, Appended, Part, PartRenderer, Writer};
use crate::book::Tally;
use crate::error::{Doing, Result};
use crate::limits::MEGABYTE;
use crate::script::{ScriptBlock, ScriptInline, script_text};
use crate::source::squeeze;
use crate::structure::{Container, Style, Target};

pub(crate) struct TextWriter<'a> {
    edition: Edition<'a>,
    name: String,
    path: PathBuf,
    file: File,
    /// What is to come after all the rest.
    back: Appended<SpooledTempFile>,
}

impl<'a> TextWriter<'a> {
    pub(crate) fn new(edition: Edition<'a>, folder: &Path) -> Result<Self> {
        let name = format!("{}.txt", edition.file_stem);
        let path = folder.join(&name);
        let writer = Self {
            edition,
            file: File::create(&path).doing("create", &path)?,
            name,
            path,
            back: Appended::new(tempfile::spooled_tempfile_in(MEGABYTE, folder)),
        };
        let lines = [edition.metadata.title.clone()]
            .into_iter()
            .chain(edition.byline())
            .chain(edition.imprint());
        writer.append(&(lines.map(|line| line + "\n").collect::<String>() + "\n"))?;
        Ok(writer)
    }

    fn append(&self, text: &str) -> Result<()> {
        (&self.file).write_all(text.as_bytes()).doing("write", &self.path)
    }
}

impl Writer for TextWriter<'_> {
    fn start_part(&self, _: Part) -> Box<dyn PartRenderer<'_> + '_> {
        Box::new(TextPart { writer: self, text: String::new(), back: String::new() })
    }

    fn finish(self: Box<Self>) -> Result<Vec<String>> {
        let mut back = self.back.into_inner();
        back.rewind()
            .and_then(|()| std::io::copy(&mut back, &mut &self.file))
            .doing("write", &self.path)?;
        Ok(vec![self.name])
    }
}

struct TextPart<'a> {
    writer: &'a TextWriter<'a>,
    text: String,
    back: String,
}

impl<'a> PartRenderer<'a> for TextPart<'a> {
    fn push(&mut self, block: &ScriptBlock) {
        self.text += &self.spaced(block);
    }

    fn push_at_back(&mut self, block: &ScriptBlock) {
        self.back += &self.spaced(block);
    }

    fn finish(self: Box<Self>, _: Tally) -> Result<Append<'a>> {
        Ok(Box::new(move || {
            self.writer
                .back
                .get()
                .write_all(self.back.as_bytes())
                .doing("write", &self.writer.path)?;
            self.writer.append(&self.text)
        }))
    }
}

/// Those of `texts` that are not empty, with `separator` between them.
fn joined(texts: impl IntoIterator<Item = String>, separator: &str) -> String {
    texts.into_iter().filter(|text| !text.is_empty()).collect::<Vec<_>>().join(separator)
}

impl TextPart<'_> {
    fn spaced(&self, block: &ScriptBlock) -> String {
        let text = clean(self.block(block, "\n\n"));
        if text.is_empty() { text } else { text + "\n\n" }
    }

    fn blocks(&self, blocks: &[ScriptBlock], separator: &str) -> String {
        joined(blocks.iter().map(|block| self.block(block, separator)), separator)
    }

    /// `separator` is what stands between two paragraphs.
    fn block(&self, block: &ScriptBlock, separator: &str) -> String {
        match block {
            ScriptBlock::Heading(heading) => self.paragraph(&heading.content),
            ScriptBlock::Paragraph(_, content) => self.paragraph(content),
            ScriptBlock::Score(score) => {
                joined(score.rows().map(|row| self.line(&score.inlines(row))), separator)
            }
            ScriptBlock::Container(container) => self.container(container),
            ScriptBlock::Aside(_, blocks) => self.blocks(blocks, "\n\n"),
            ScriptBlock::Figure(figure) => {
                let link = figure.link.iter().map(|link| self.line(std::slice::from_ref(link)));
                let words = [self.line(&figure.caption)]
                    .into_iter()
                    .chain(figure.description.lines())
                    .chain(link);
                let codes = figure.rotn.iter().chain(&figure.printed_fen).cloned();
                joined([joined(words, "\n")].into_iter().chain(codes), "\n\n")
            }
            ScriptBlock::Code(code) => code.clone(),
            ScriptBlock::Rule | ScriptBlock::Listing(_) | ScriptBlock::Chart(_) => String::new(),
        }
    }

    fn container(&self, container: &Container<ScriptBlock>) -> String {
        match container {
            Container::List(list) => {
                let label = |number| format!("{}. ", list.label(number));
                joined(
                    list.items.iter().map(|item| {
                        item.number.map(label).unwrap_or_default()
                            + &self.blocks(&item.blocks, "\n")
                    }),
                    "\n",
                )
            }
            Container::Table(table) => {
                let rows = table.rows.iter().map(|row| {
                    Vec::from_iter(row.iter().map(|cell| self.blocks(&cell.blocks, "\n")))
                        .join("\t")
                });
                joined([self.blocks(&table.caption, "\n")].into_iter().chain(rows), "\n")
            }
            Container::Quote(blocks) => self.blocks(blocks, "\n\n"),
            _ => joined(container.children().map(|blocks| self.blocks(blocks, "\n")), "\n"),
        }
    }

    /// The number of a print page has a line of its own, and never one in mid-sentence.
    fn paragraph(&self, content: &[ScriptInline]) -> String {
        let (mut before, mut after, mut has_begun) = (Vec::new(), Vec::new(), false);
        for inline in content {
            inline.walk(&mut |inline| match inline {
                ScriptInline::PrintPage(page) => {
                    let words = self.writer.edition.speaker.pack.book.print_page.with(&page.label);
                    if has_begun { after.push(words) } else { before.push(words) }
                }
                _ => has_begun = has_begun || !inline.own_text().trim().is_empty(),
            });
        }
        joined(before.into_iter().chain([self.line(content)]).chain(after), "\n")
    }

    fn line(&self, content: &[ScriptInline]) -> String {
        let lines = content.split(|inline| matches!(inline, ScriptInline::Break)).map(|line| {
            let mut text = String::new();
            self.inlines(line, &mut text);
            squeeze(&text)
        });
        lines.collect::<Vec<_>>().join("\n")
    }

    fn inlines(&self, content: &[ScriptInline], text: &mut String) {
        for inline in content {
            match inline {
                ScriptInline::Picture(picture) => {
                    text.extend(self.writer.edition.picture_in_words(picture))
                }
                // "Skip this variation" and the like lead nowhere without links.
                ScriptInline::Link(link)
                    if link.is_ours && !matches!(link.target, Target::Web(_)) => {}
                ScriptInline::Link(link) => {
                    self.inlines(&link.content, text);
                    if let Target::Web(address) = &link.target
                        && !text.ends_with(address)
                        && !link.is_ours
                    {
                        text.extend([" (", address, ")"]);
                    }
                }
                // Raised digits must not run into the number or square before them.
                ScriptInline::Styled(Style::Superscript, raised)
                    if script_text(raised).bytes().all(|byte| byte.is_ascii_digit()) =>
                {
                    text.extend(
                        script_text(raised).bytes().filter_map(|digit| {
                            "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().nth(usize::from(digit - b'0'))
                        }),
                    );
                }
                _ => {
                    text.push_str(inline.own_text());
                    self.inlines(inline.children(), text);
                }
            }
        }
    }
}
