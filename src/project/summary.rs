//! An mdBook's `SUMMARY.md`, which gives its chapters and how they nest.

use std::path::{Path, PathBuf};

use pulldown_cmark::{Event, Parser, Tag, TagEnd};

use crate::diagnostic::{Code, Diagnostic, Finding, quoted};
use crate::source::{Access, Lines, Source, Sources, display_name};
use crate::span::{SourceId, Span};

pub(super) const SUMMARY: &str = "SUMMARY.md";

/// A file of the book.
#[derive(Debug, Clone)]
pub(super) struct Chapter {
    /// A part's title and a draft have none.
    pub(super) path: Option<PathBuf>,
    /// How deep `SUMMARY.md` nests it, and what that calls it.
    pub(super) depth: u8,
    pub(super) title: Option<String>,
}

impl From<PathBuf> for Chapter {
    fn from(path: PathBuf) -> Self {
        Self { path: Some(path), depth: 0, title: None }
    }
}

pub(super) fn read(
    path: &Path,
    access: &Access,
    diagnostics: &mut Vec<Diagnostic>,
) -> Vec<Chapter> {
    let text = Lines::read_file(path)
        .map_err(|fault| diagnostics.push(fault.diagnostic(&display_name(path))))
        .unwrap_or_default();
    let (mut chapters, mut findings) = (Vec::<Chapter>::new(), Vec::new());
    let (mut lists, mut is_in_title, mut is_in_part, mut is_first) = (0_u8, false, false, true);
    for (event, span) in Parser::new(&text).into_offset_iter() {
        let depth = if lists == 0 { 0 } else { lists - 1 + u8::from(is_in_part) };
        let span = Span::new(SourceId::FIRST, span);
        match event {
            Event::Start(Tag::List(_)) => lists = lists.saturating_add(1),
            Event::End(TagEnd::List(_)) => lists = lists.saturating_sub(1),
            // The heading with which it starts is its own.
            Event::Start(Tag::Heading { .. }) if std::mem::take(&mut is_first) => {}
            Event::Start(Tag::Heading { .. }) => {
                is_in_title = true;
                is_in_part = true;
                chapters.push(Chapter { path: None, depth: 0, title: None });
            }
            Event::Start(Tag::Link { dest_url, .. }) if !dest_url.contains("://") => {
                let file = chapter_file(path, access, &dest_url);
                is_in_title = dest_url.is_empty() || file.is_some();
                is_first = false;
                if !is_in_title {
                    let message = format!(
                        "the chapter {} is not a visible file inside the book's root",
                        quoted(&dest_url)
                    );
                    findings.push(Finding::new(
                        span,
                        Code::DeadLink,
                        message,
                        "correct the link, or remove it",
                    ));
                    continue;
                }
                if file.is_none() {
                    let message = "this chapter is a draft, so the book has only its title";
                    findings.push(Finding::new(
                        span,
                        Code::SkippedFile,
                        message,
                        "link it to its file",
                    ));
                }
                chapters.push(Chapter { path: file, depth, title: None });
            }
            Event::End(TagEnd::Link | TagEnd::Heading(_)) => is_in_title = false,
            Event::Text(words) | Event::Code(words) if is_in_title => {
                if let Some(last) = chapters.last_mut() {
                    last.title.get_or_insert_default().push_str(&words);
                }
            }
            _ => {}
        }
    }
    diagnostics
        .append(&mut Sources::from(Source::whole(display_name(path), text)).locate(findings));
    chapters
}

fn chapter_file(summary: &Path, access: &Access, address: &str) -> Option<PathBuf> {
    let name = percent_encoding::percent_decode_str(address.split('#').next()?).decode_utf8_lossy();
    let file = summary.with_file_name("").join(name.trim_start_matches("./"));
    (file.is_file() && access.admit(&file).is_ok()).then_some(file)
}
