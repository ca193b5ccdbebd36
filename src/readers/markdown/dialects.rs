//! Rewrites what Obsidian, pandoc and site generators add to Markdown as CommonMark and HTML. The new
//! text keeps the place of each of its parts in the source.

use std::cell::OnceCell;
use std::ops::Range;
use std::sync::LazyLock;

use pulldown_cmark::{Event, Parser, Tag};
use regex::{Captures, Regex};

use super::events::{NOTE_END, NOTE_START, OPTIONS};
use crate::diagnostic::{Code, Finding};
use crate::pattern::pattern;
use crate::source::{Edit, Excerpt, Text};

/// Pandoc's `{.class #id key=value}`.
macro_rules! attributes {
    () => {
        r#"\{((?: *(?:[.#][^\s{}]+|[a-zA-Z-]+=(?:"[^"\n]*"|[^\s{}"]+)|-))+) *\}"#
    };
}

/// The text without private comments, if it has any. One that never ends becomes text.
pub(super) fn without_comments(source: Excerpt<'_>, findings: &mut Vec<Finding>) -> Option<Text> {
    static MARK: LazyLock<Regex> = pattern!("%%|<!--");
    let (text, mut rewriting, mut done) = (source.text, Rewriting::new(source), 0);
    let last_close = text.rfind("-->").unwrap_or(0);
    while let Some(mark) = MARK.find_at(text, done) {
        let (rest, is_private) = (&text[mark.end()..], mark.as_str() == "%%");
        let length = if is_private {
            rest.find("%%")
        } else {
            // The end of some later comment is not its own.
            let before_next = &rest[..rest.find("\n<!--").unwrap_or(rest.len())];
            (mark.start() < last_close).then(|| before_next.find("-->")).flatten()
        };
        done = mark.end();
        match length {
            Some(length) if !is_private && !rest[..length].contains("%%") => done += length,
            _ if rewriting.is_code(mark.start()) => {}
            Some(length) if is_private => {
                done += length + 2;
                rewriting.replace(mark.start()..done, "");
            }
            Some(length) => done += length,
            None => {
                let message = "this comment is never closed, so it is kept as text";
                let hint = format!("end it with {}", if is_private { "%%" } else { "-->" });
                findings.push(Finding::new(
                    source.at(mark.start()),
                    Code::StrayText,
                    message,
                    hint,
                ));
                rewriting.replace(mark.range(), mark.as_str().replace('<', "&lt;"));
            }
        }
    }
    rewriting.finish()
}

/// The text in CommonMark, if that differs.
pub(super) fn as_commonmark(source: Excerpt<'_>) -> Option<Text> {
    let mut rewriting = Rewriting::new(source);
    obsidian(&mut rewriting);
    pandoc(&mut rewriting);
    site_generators(&mut rewriting);
    jekyll(&mut rewriting);
    mdx(&mut rewriting);
    rewriting.finish()
}

fn obsidian(rewriting: &mut Rewriting<'_>) {
    static CALLOUT: LazyLock<Regex> =
        pattern!(r"(?m)^([ >]*> *)(\[!([a-zA-Z-]+)\][+-]? *)([^\n]*?) *$");
    static MARKED: LazyLock<Regex> = pattern!(r"==([^\s=|+-](?:[^=\n]*[^\s=])?)==");
    static BLOCK_ID: LazyLock<Regex> =
        pattern!(r"\s(\^([a-zA-Z0-9-]{3,})) *(?:\n?\z|\n[ >]*(?:\n|[-*] |[0-9]+\. ))");
    for found in rewriting.find("[!", &CALLOUT) {
        let (kind, title) = (found[3].to_lowercase(), range(&found, 4));
        // The kind is the title of a callout that has no other.
        let label =
            if title.is_empty() { kind[..1].to_uppercase() + &kind[1..] } else { String::new() };
        rewriting.replace(range(&found, 2), format!("<b>{label}"));
        rewriting.replace(title.end..title.end, format!("</b>\n{}", &found[1]));
    }
    for found in rewriting.find("==", &MARKED) {
        rewriting.enclose(range(&found, 0), range(&found, 1), "<mark>", "</mark>");
    }
    for found in rewriting.find("^", &BLOCK_ID) {
        rewriting.replace(range(&found, 1), format!("<a id=\"{}\"></a>", &found[2]));
    }
}

fn pandoc(rewriting: &mut Rewriting<'_>) {
    static HEADING: LazyLock<Regex> =
        pattern!(concat!(r"(?m)^#{1,6} [^\n{]*(", attributes!(), r") *$"));
    static SPAN: LazyLock<Regex> = pattern!(concat!(r"\[([^\[\]]*)\]", attributes!()));
    static TRAILING: LazyLock<Regex> = pattern!(concat!(r"[)`](", attributes!(), ")"));
    static DIV: LazyLock<Regex> =
        pattern!(concat!(r"(?m)^ {0,3}:{3,} *(?:[a-zA-Z-]+)? *(?:", attributes!(), r")?(?: *:+)?"));
    static NOTE: LazyLock<Regex> = pattern!(r"\^\[((?:[^\[\]\n]|\n[^\n\[\]]|\[[^\[\]\n]*\])+)\]");
    let id_in = |attributes: &str| {
        attributes.split(' ').find_map(|word| word.strip_prefix('#')).map(str::to_owned)
    };
    let anchor =
        |attributes: &str| id_in(attributes).map(|id| format!("<a id=\"{}\"></a>", escaped(&id)));
    for found in rewriting.find("}", &HEADING) {
        let id = id_in(&found[2]).map(|id| format!("{{#{id}}}")).unwrap_or_default();
        rewriting.replace(range(&found, 1), id);
    }
    for found in rewriting.find("]{", &SPAN) {
        let start = format!(
            "{}<span{}>",
            anchor(&found[2]).unwrap_or_default(),
            kept(&found[2], &["lang", "dir"])
        );
        rewriting.enclose(range(&found, 0), range(&found, 1), &start, "</span>");
    }
    for found in rewriting.find("}", &TRAILING) {
        rewriting.replace(range(&found, 1), anchor(&found[2]).unwrap_or_default());
    }
    for found in rewriting.find(":::", &DIV) {
        let anchor = found.get(1).and_then(|attributes| anchor(attributes.as_str()));
        rewriting.replace(range(&found, 0), format!("\n{}\n", anchor.unwrap_or_default()));
    }
    for found in rewriting.find("^[", &NOTE) {
        rewriting.enclose(range(&found, 0), range(&found, 1), NOTE_START, NOTE_END);
    }
}

fn site_generators(rewriting: &mut Rewriting<'_>) {
    static FIGURE: LazyLock<Regex> = pattern!(r"\{\{[<%] *figure\s([^{}]*)[>%]\}\}");
    static REFERENCE: LazyLock<Regex> =
        pattern!(r#"\{\{[<%] *(?:rel)?ref +(?:path=)?"?([^"{}\s]+)"? *[>%]\}\}"#);
    static TITLE: LazyLock<Regex> = pattern!(r"\{\{ *#title [^{}\n]*\}\}");
    for found in rewriting.find("{{", &FIGURE) {
        let lines =
            ["title", "caption", "attr"].into_iter().filter_map(|key| value(&found[1], key));
        let caption: String = lines.map(|line| format!("<p>{}</p>", escaped(line))).collect();
        let picture = kept(&found[1], &["src", "alt"]);
        let figure = format!("<figure><img{picture}><figcaption>{caption}</figcaption></figure>\n");
        rewriting.replace(range(&found, 0), figure);
    }
    for found in rewriting.find("{{", &REFERENCE) {
        rewriting.enclose(range(&found, 0), range(&found, 1), "", "");
    }
    // It names only the browser's tab.
    for found in rewriting.find("{{", &TITLE) {
        rewriting.replace(range(&found, 0), "");
    }
}

/// Its ways to write an address that starts at the root of the site.
fn jekyll(rewriting: &mut Rewriting<'_>) {
    static FILTERED: LazyLock<Regex> = pattern!(
        r#"\{\{ *['"]/?([^'"{}\n]+)['"] *\| *(?:(?:relative|absolute)_url|prepend: *site\.baseurl) *\}\}"#
    );
    static PREFIX: LazyLock<Regex> =
        pattern!(r#"(?:\]\(|=["'])((?:\{\{ *site\.(?:base)?url *\}\})+)/?"#);
    for found in rewriting.find("{{", &FILTERED) {
        rewriting.enclose(range(&found, 0), range(&found, 1), "/", "");
    }
    for found in rewriting.find("{{", &PREFIX) {
        rewriting.replace(range(&found, 1).start..range(&found, 0).end, "/");
    }
}

/// Its comments and imports, which no page shows.
fn mdx(rewriting: &mut Rewriting<'_>) {
    static COMMENT: LazyLock<Regex> = pattern!(r"\{/\*[^{}]*?\*/\}");
    static IMPORT: LazyLock<Regex> =
        pattern!(r#"(?m)^import (?:[\w*, ]*(?:\{[\w,\s]*\} *)?from )?['"][\w@./~-]+['"];? *$"#);
    for found in
        rewriting.find("{/*", &COMMENT).into_iter().chain(rewriting.find("import ", &IMPORT))
    {
        rewriting.replace(range(&found, 0), "");
    }
}

fn range(found: &Captures<'_>, group: usize) -> Range<usize> {
    found.get(group).map_or(0..0, |part| part.range())
}

fn escaped(text: &str) -> String {
    text.replace('<', "&lt;").replace('"', "&quot;").replace('\n', " ")
}

fn value<'a>(attributes: &'a str, key: &str) -> Option<&'a str> {
    static PAIR: LazyLock<Regex> = pattern!(r#"([a-zA-Z-]+)=(?:"([^"]*)"|([^\s"]+))"#);
    let pair = PAIR.captures_iter(attributes).find(|pair| &pair[1] == key)?;
    Some(pair.get(2).or(pair.get(3))?.as_str())
}

/// Those of `attributes` that have one of `keys`, as HTML.
fn kept(attributes: &str, keys: &[&str]) -> String {
    let html = |key: &&str| Some(format!(" {key}=\"{}\"", escaped(value(attributes, key)?)));
    keys.iter().filter_map(html).collect()
}

/// Changes to a text, none of which is in its code.
struct Rewriting<'a> {
    source: Excerpt<'a>,
    code: OnceCell<Vec<Range<usize>>>,
    edits: Vec<Edit>,
}

impl<'a> Rewriting<'a> {
    fn new(source: Excerpt<'a>) -> Self {
        Self { source, code: OnceCell::new(), edits: Vec::new() }
    }

    fn is_code(&self, at: usize) -> bool {
        let code = self.code.get_or_init(|| {
            let events = Parser::new_ext(self.source.text, OPTIONS).into_offset_iter();
            let is_code = |event: &Event<'_>| {
                matches!(event, Event::Code(_) | Event::Start(Tag::CodeBlock(_)))
            };
            events.filter(|(event, _)| is_code(event)).map(|(_, range)| range).collect()
        });
        code.get(code.partition_point(|range| range.end <= at))
            .is_some_and(|range| range.contains(&at))
    }

    /// The matches outside code. Each holds `sign`, which is much quicker to look for.
    fn find(&self, sign: &str, pattern: &LazyLock<Regex>) -> Vec<Captures<'a>> {
        let text = self.source.text;
        if memchr::memmem::find(text.as_bytes(), sign.as_bytes()).is_none() {
            return Vec::new();
        }
        let is_text = |found: &Captures<'_>| {
            let (whole, sign_at) = (found.get_match(), found[0].find(sign).unwrap_or(0));
            let at = whole.start() + sign_at;
            !self.is_code(at) && !text[..whole.start()].ends_with('\\')
        };
        pattern.captures_iter(text).filter(is_text).collect()
    }

    fn replace(&mut self, range: Range<usize>, text: impl Into<String>) {
        self.edits.push(Edit { range, text: text.into() });
    }

    /// Replaces what `whole` has before and after `inner`.
    fn enclose(&mut self, whole: Range<usize>, inner: Range<usize>, before: &str, after: &str) {
        self.replace(whole.start..inner.start, before);
        self.replace(inner.end..whole.end, after);
    }

    fn finish(mut self) -> Option<Text> {
        self.edits.first()?;
        self.edits.sort_by_key(|edit| (edit.range.start, edit.range.end));
        let (mut text, mut done) = (Text::default(), 0);
        for Edit { range, text: new } in self.edits {
            if range.start >= done {
                text.append(self.source.slice(done..range.start));
                done = range.end;
                text.push(&new, self.source.span(range));
            }
        }
        text.append(self.source.skip(done));
        Some(text)
    }
}
