//! mdBook's `{{#include}}` and Obsidian's `![[note]]`, which put one file into another.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use regex::Regex;

use super::body::read_blocks;
use super::front_matter::is_draft;
use super::selection::{lines_named, section_named};
use crate::diagnostic::{Code, Finding, quoted};
use crate::document::{DocBlock, DocInline, DocPicture, Document, Paragraph, each_content_mut};
use crate::limits::{INCLUDED_FILES, MANUSCRIPT_BYTES};
use crate::pattern::pattern;
use crate::source::{Excerpt, Lines, Location, Resources, Source, Text, display_name};
use crate::span::{SourceId, Span};

/// Replaces each include in `document` with what it names.
pub(super) fn expand(document: &mut Document, resources: &Resources) {
    if may_include(&document.sources.first().text) {
        let own = match &document.sources.first().location {
            Some(Location::File(path)) => dunce::canonicalize(path).ok(),
            _ => None,
        };
        let open = Vec::from_iter(own.map(|path| (path, String::new())));
        let blocks = std::mem::take(&mut document.blocks);
        let blocks = Includer { document, resources, open, files: 0, bytes: 0 }.blocks(blocks);
        document.blocks = blocks;
    }
}

fn may_include(text: &str) -> bool {
    text.contains("{{") || text.contains("![[")
}

/// A wish for some of another file.
struct Request {
    path: String,
    /// mdBook's lines or anchor, or Obsidian's heading or block. Empty for all of it.
    part: String,
    is_by_name: bool,
    span: Span,
}

impl Request {
    fn of_embed(picture: &DocPicture) -> Option<Self> {
        let (name, part) = picture.source.split_once('#').unwrap_or((&picture.source, ""));
        let ending = name.rsplit_once('.').map_or("", |(_, ending)| ending);
        let is_text = ["md", "pgn", "fen", "epd", "rotn"].contains(&ending);
        let is_other = (3..=4).contains(&ending.len())
            && ending.bytes().all(|byte| byte.is_ascii_alphanumeric());
        let path = if is_text || name.is_empty() { name.to_owned() } else { format!("{name}.md") };
        (picture.is_by_name && (is_text || !is_other)).then(|| Self {
            path,
            part: part.to_owned(),
            is_by_name: true,
            span: picture.span,
        })
    }
}

struct Includer<'a> {
    document: &'a mut Document,
    resources: &'a Resources,
    /// The files that are being included, each with its part.
    open: Vec<(PathBuf, String)>,
    files: usize,
    bytes: usize,
}

impl Includer<'_> {
    fn blocks(&mut self, blocks: Vec<DocBlock>) -> Vec<DocBlock> {
        let mut expanded = Vec::with_capacity(blocks.len());
        for mut block in blocks {
            match &mut block {
                DocBlock::Paragraph(paragraph) => {
                    self.paragraph(std::mem::take(paragraph), &mut expanded);
                    continue;
                }
                DocBlock::Heading(_) => self.inside_lines(&mut block),
                DocBlock::Code(code) => self.text(&mut code.code),
                DocBlock::Note(_, inner) => *inner = self.blocks(std::mem::take(inner)),
                DocBlock::Container(container, _) => {
                    for inner in container.children_mut() {
                        *inner = self.blocks(std::mem::take(inner));
                    }
                }
                DocBlock::Rule(_) => {}
            }
            expanded.push(block);
        }
        expanded
    }

    /// An embed, or an include on a line of its own, is read as Markdown, and parts the paragraph.
    fn paragraph(&mut self, mut rest: Paragraph, expanded: &mut Vec<DocBlock>) {
        let mut flush = |this: &mut Self, rest: &mut Paragraph, request: Option<Request>| {
            let content = std::mem::take(&mut rest.content);
            if !content.iter().all(DocInline::is_blank) {
                let mut block = DocBlock::Paragraph(Paragraph { content, ..*rest });
                this.inside_lines(&mut block);
                expanded.push(block);
            }
            expanded
                .extend(request.and_then(|request| this.markdown(&request)).into_iter().flatten());
        };
        for inline in std::mem::take(&mut rest.content) {
            match inline {
                DocInline::Picture(picture) if let Some(request) = Request::of_embed(&picture) => {
                    flush(self, &mut rest, Some(request));
                }
                DocInline::Text(run) if may_include(run.text.as_str()) => {
                    let (text, mut done) = (run.text.excerpt(), 0);
                    for (range, request) in self.requests(text) {
                        if self.fills_line(request.span) {
                            rest.content
                                .push(DocInline::Text(run.with(text.slice(done..range.start))));
                            flush(self, &mut rest, Some(request));
                            done = range.end;
                        }
                    }
                    rest.content.push(DocInline::Text(run.with(text.skip(done))));
                }
                other => rest.content.push(other),
            }
        }
        flush(self, &mut rest, None);
    }

    fn fills_line(&self, span: Span) -> bool {
        let source = &self.document.sources[span.source()].text;
        let before = source.get(..span.start()).and_then(|before| before.rsplit('\n').next());
        let after = source.get(span.end()..).and_then(|after| after.split('\n').next());
        [before, after]
            .into_iter()
            .flatten()
            .all(|rest| rest.chars().all(|sign| " \t>-*".contains(sign)))
    }

    fn inside_lines(&mut self, block: &mut DocBlock) {
        each_content_mut(std::slice::from_mut(block), &mut |content| {
            for inline in content {
                if let DocInline::Text(run) = inline {
                    self.text(&mut run.text);
                }
            }
        });
    }

    /// In code, or in the middle of a line, a file is included as it is.
    fn text(&mut self, text: &mut Text) {
        let requests = self.requests(text.excerpt());
        if requests.is_empty() {
            return;
        }
        let (whole, mut expanded, mut done) = (text.excerpt(), Text::default(), 0);
        for (range, request) in requests {
            expanded.append(whole.slice(done..range.start));
            done = range.end;
            let included = self.with_source(&request, |this, id| {
                let all = this.document.sources.excerpt(id);
                let mut included = all.slice(0..all.text.trim_end_matches('\n').len()).to_text();
                this.text(&mut included);
                Some(included)
            });
            for included in included.iter() {
                expanded.append(included.excerpt());
            }
        }
        expanded.append(whole.skip(done));
        *text = expanded;
    }

    fn requests(&self, text: Excerpt<'_>) -> Vec<(Range<usize>, Request)> {
        static INCLUDE: LazyLock<Regex> = pattern!(
            r"\{\{ *#(?:include|rustdoc_include|playground) +([^\s:{}]+):?([^\s{}]*)[^{}\n]*\}\}"
        );
        let request = |found: regex::Captures<'_>| {
            let (range, path, part) = (found.get_match().range(), found[1].into(), found[2].into());
            let span = text.span(range.clone());
            let before = self.document.sources[span.source()].text.get(..span.start());
            (!before.is_some_and(|before| before.ends_with('\\')))
                .then_some((range, Request { path, part, is_by_name: false, span }))
        };
        INCLUDE.captures_iter(text.text).filter_map(request).collect()
    }

    fn markdown(&mut self, request: &Request) -> Option<Vec<DocBlock>> {
        self.with_source(request, |this, id| {
            let blocks = read_blocks(this.document, id, request.is_by_name).0;
            let blocks =
                if request.is_by_name { section_named(blocks, &request.part)? } else { blocks };
            Some(this.blocks(blocks))
        })
    }

    /// Adds the source that `request` names, and has `read` find the part in it.
    /// Reports any failure.
    fn with_source<T>(
        &mut self,
        request: &Request,
        read: impl FnOnce(&mut Self, SourceId) -> Option<T>,
    ) -> Option<T> {
        let result = self.load(request).and_then(|(path, source)| {
            let id = self.document.sources.add(source);
            self.open.push((path, request.part.clone()));
            let read = read(self, id);
            self.open.pop();
            read.ok_or((Code::DeadLink, NO_SUCH_PART.to_owned()))
        });
        let report = |(code, cause)| {
            let message = format!("{} cannot be included: {cause}", quoted(&request.path));
            let hint = if code == Code::OutsideRoot {
                "move the file to a visible place in the book, or widen the book with --root"
            } else {
                "correct it, or remove it"
            };
            self.document.findings.push(Finding::new(request.span, code, message, hint));
        };
        result.map_err(report).ok()
    }

    fn load(&mut self, request: &Request) -> Result<(PathBuf, Source), (Code, String)> {
        /// As deep as mdBook goes.
        const DEEPEST: usize = 10;
        let refuse = |code, cause: &str| Err((code, cause.to_owned()));
        let base = self.document.sources[request.span.source()].location.as_ref();
        let path = match base {
            Some(Location::File(own)) if request.path.is_empty() => dunce::canonicalize(own).ok(),
            _ => self.resources.find(base, &request.path),
        };
        let by_name = || request.is_by_name.then(|| self.resources.find_by_name(&request.path))?;
        let Some(path) = path.or_else(by_name).filter(|path| Path::is_file(path)) else {
            return refuse(Code::DeadLink, "there is no such file");
        };
        if let Err(refusal) = self.resources.access.admit(&path) {
            return refuse(Code::OutsideRoot, &refusal.to_string());
        }
        if self.open.iter().any(|(own, part)| *own == path && *part == request.part) {
            return refuse(Code::DeadLink, "it would include itself");
        }
        if self.open.len() > DEEPEST
            || self.files >= INCLUDED_FILES
            || self.bytes > MANUSCRIPT_BYTES
        {
            return refuse(Code::LimitExceeded, "this file includes too much already");
        }
        let (name, mut text) = (display_name(&path), String::new());
        Lines::open(&path, self.resources.legacy)
            .and_then(|mut lines| lines.read_rest(&mut text))
            .map_err(|fault| (Code::UnreadableFile, fault.diagnostic(&name).message))?;
        if is_draft(&text) {
            return refuse(Code::PrivateContent, "it is a draft");
        }
        self.files += 1;
        self.bytes += text.len();
        let part = if request.is_by_name { "" } else { &request.part };
        let Some((first_line, text)) = lines_named(text, part) else {
            return refuse(Code::DeadLink, NO_SUCH_PART);
        };
        let location = Some(Location::File(path.clone()));
        Ok((path, Source { first_line, location, ..Source::whole(name, text) }))
    }
}

const NO_SUCH_PART: &str = "it has no such part";
