//! Which dialects a Markdown file is written in.

use std::path::Path;
use std::sync::LazyLock;

use regex::Regex;

use crate::pattern::pattern;
use crate::source::{Location, Source};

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
            // An inline note, `word^[note]`, or a title block.
            r"|[^\s]\^\[|\A% ",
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
        // Most files have none of these signs, and compiling a pattern takes longer than
        // reading one.
        let shows = |signs: &[&str], markup: &LazyLock<Regex>| {
            signs.iter().any(|sign| text.contains(sign)) && markup.is_match(text)
        };
        let is_in_vault = lies_under(&[".obsidian"]);
        Self {
            obsidian: is_in_vault || shows(&["[!", "[["], &OBSIDIAN),
            is_in_vault,
            pandoc: lies_under(&["_quarto.yml"]) || shows(&["{", ":::", "^[", "% "], &PANDOC),
            templates: text.contains("{{"),
            mdx: is_mdx_file
                || lies_under(&["docusaurus.config.js", "docusaurus.config.ts"])
                || shows(&["import "], &MDX),
        }
    }
}
