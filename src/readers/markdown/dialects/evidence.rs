//! Which dialects a Markdown file is written in.

use std::path::Path;
use std::sync::LazyLock;

use regex::Regex;

use crate::pattern::pattern;
use crate::source::{Location, Source, line_end, line_start};

/// A switch for each dialect.
#[derive(Debug, Clone, Copy, Default)]
pub(in crate::readers::markdown) struct Dialects {
    pub(in crate::readers::markdown) obsidian: bool,
    /// Whether it lies in a vault of Obsidian, where `%%` starts a comment even after a number.
    pub(super) is_in_vault: bool,
    pub(super) pandoc: bool,
    /// The `{{ }}` of Hugo, Jekyll and mdBook.
    pub(super) templates: bool,
    pub(super) mdx: bool,
}

impl Dialects {
    /// The evidence is the file's ending, a tool's own file above it,
    /// or markup that prose never has.
    pub(in crate::readers::markdown) fn of(source: &Source) -> Self {
        static OBSIDIAN: LazyLock<Regex> = pattern!(
            r"(?m)^[ >]*> *\[![a-zA-Z-]+\]|!\[\[|\[\[[^\[\]\n.]+(?:\.[a-z#][^\[\]\n]*)?\]\]"
        );
        static PANDOC: LazyLock<Regex> = pattern!(concat!(
            // Attributes: `{.class}`, `{#id}`, `{-}` or `{width=70%}`.
            r"(?m)[\])` ]\{(?:[.#][a-zA-Z]|-\}|(?:width|height|lang|dir)=)",
            // A fenced div: `::: aside`.
            r"|^:::+ *[a-zA-Z-]{3,} *:*$",
            // An inline note, `word^[note]`.
            r"|[^\s]\^\[",
        ));
        static MDX: LazyLock<Regex> = pattern!(r#"(?m)^import [\w*{][\w*{}, ]* from ['"][@.\w]"#);
        let path = match &source.location {
            Some(Location::File(path)) => dunce::canonicalize(path).ok(),
            _ => None,
        };
        let lies_under = |marks: &[&str]| {
            let mut folders = path.iter().flat_map(|path| path.ancestors().skip(1));
            folders.any(|folder| marks.iter().any(|mark| folder.join(mark).exists()))
        };
        let is_mdx_file = path.as_deref().and_then(Path::extension).is_some_and(|own| own == "mdx");
        let text = source.text.as_str();
        // Few lines have these signs, and compiling a pattern takes longer than reading a file.
        let shows = |signs: &[&str], markup: &LazyLock<Regex>| {
            signs.iter().any(|sign| lines_with(text, sign).any(|line| markup.is_match(line)))
        };
        let is_in_vault = lies_under(&[".obsidian"]);
        Self {
            obsidian: is_in_vault || shows(&["[!", "[["], &OBSIDIAN),
            is_in_vault,
            pandoc: lies_under(&["_quarto.yml"])
                || text.starts_with("% ")
                || shows(&["{", ":::", "^["], &PANDOC),
            templates: text.contains("{{"),
            mdx: is_mdx_file
                || lies_under(&["docusaurus.config.js", "docusaurus.config.ts"])
                || shows(&["import "], &MDX),
        }
    }
}

/// Each line of `text` that has `sign`.
fn lines_with<'a>(text: &'a str, sign: &str) -> impl Iterator<Item = &'a str> {
    let (finder, mut done) = (memchr::memmem::Finder::new(sign), 0);
    std::iter::from_fn(move || {
        let at = done + finder.find(&text.as_bytes()[done..])?;
        done = line_end(text, at);
        Some(&text[line_start(text, at)..done])
    })
}
