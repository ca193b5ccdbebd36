//! The raw HTML in Markdown, and the comments in it that are meant for rotnbook.

use std::ops::Range;

use super::Markdown;
use crate::book::Inline;
use crate::diagnostic::Code;
use crate::read::html::{self, Piece, Request};
use crate::read::manuscript::Allowance;

impl Markdown<'_> {
    pub(super) fn html(&mut self, span: Range<usize>) {
        self.extend_tight_item(&span);
        for (piece, part) in html::pieces(self.source(span.clone())) {
            let part = span.start + part.start..span.start + part.end;
            match (piece, self.dropping) {
                (Piece::Tag(source), Some(name)) if html::ends(source, name) => {
                    self.dropping = None
                }
                (_, Some(_)) => {}
                _ if part.is_empty() || self.is_cut(&part) => {}
                (Piece::Comment(comment), _) => self.directive(comment.trim(), part.end),
                (Piece::Text, _) => self.cut(part, |this, part| {
                    this.builder.text(&html::unescape(this.source(part.clone())), part.start)
                }),
                (Piece::Tag(source), _) => match self.builder.tag(source, part.clone()) {
                    Some(Request::Picture(picture, fen)) => self.picture(picture, fen.as_deref()),
                    Some(Request::KeepAsText) => {
                        self.builder.inline(Inline::Literal(source.to_owned()))
                    }
                    Some(Request::Drop(name)) => {
                        self.dropping = Some(name);
                        let message =
                            format!("this {name} element is left out, as a book cannot hold it");
                        self.reader.report(
                            part.start,
                            Code::DroppedContent,
                            message,
                            "if it shows something, say that in the text",
                        );
                    }
                    None => {}
                },
            }
        }
    }

    /// Follows a comment that is meant for rotnbook, and ends at `end`.
    fn directive(&mut self, comment: &str, end: usize) {
        match comment {
            "rotnbook:literal" => self.builder.is_literal = true,
            "/rotnbook:literal" => self.builder.is_literal = false,
            _ => {
                let codes =
                    comment.strip_prefix("rotnbook:allow").unwrap_or_default().split([' ', ',']);
                self.allowances.extend(codes.filter_map(|code| {
                    Some(Allowance { code: code.parse().ok()?, span: end..end })
                }));
            }
        }
    }
}
