//! The markup of each dialect.

use std::ops::Range;
use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::evidence::Dialects;
use super::rewriting::Rewriting;
use crate::pattern::pattern;
use crate::readers::markdown::events::{NOTE_END, NOTE_START};
use crate::source::{Excerpt, Text};

/// Pandoc's `{.class #id key=value}`.
macro_rules! attributes {
    () => {
        r#"\{((?: *(?:[.#][^\s{}]+|[a-zA-Z-]+=(?:"[^"\n]*"|[^\s{}"]+)|-))+) *\}"#
    };
}

/// The text in CommonMark, if that differs.
pub(in crate::readers::markdown) fn as_commonmark(
    source: Excerpt<'_>,
    dialects: Dialects,
) -> Option<Text> {
    let mut rewriting = Rewriting::new(source);
    hard_spaces(&mut rewriting);
    if dialects.obsidian {
        obsidian(&mut rewriting);
    }
    if dialects.pandoc {
        pandoc(&mut rewriting);
    }
    if dialects.templates {
        site_generators(&mut rewriting);
        jekyll(&mut rewriting);
    }
    if dialects.mdx {
        mdx(&mut rewriting);
    }
    rewriting.finish()
}

/// On many keyboards the key for `#` is still down for the space after it, which gives a hard one.
fn hard_spaces(rewriting: &mut Rewriting<'_>) {
    static HEADING: LazyLock<Regex> = pattern!(r"(?m)^#{1,6}(\u{a0})");
    for found in rewriting.find("#\u{a0}", &HEADING) {
        rewriting.replace(range(&found, 1), " ");
    }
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
    // This title names only the browser's tab.
    for found in rewriting.find("{{", &TITLE) {
        rewriting.replace(range(&found, 0), "");
    }
}

/// Rewrites Jekyll's ways to write an address that starts at the root of the site.
fn jekyll(rewriting: &mut Rewriting<'_>) {
    static FILTERED: LazyLock<Regex> = pattern!(concat!(
        // A path in quotes: `{{ '/assets/p.png'`.
        r#"\{\{ *['"]/?([^'"{}\n]+)['"] *"#,
        // Its filter: `| relative_url }}`.
        r"\| *(?:(?:relative|absolute)_url|prepend: *site\.baseurl) *\}\}",
    ));
    static PREFIX: LazyLock<Regex> =
        pattern!(r#"(?:\]\(|=["'])((?:\{\{ *site\.(?:base)?url *\}\})+)/?"#);
    for found in rewriting.find("{{", &FILTERED) {
        rewriting.enclose(range(&found, 0), range(&found, 1), "/", "");
    }
    for found in rewriting.find("{{", &PREFIX) {
        rewriting.replace(range(&found, 1).start..range(&found, 0).end, "/");
    }
}

/// Removes MDX's imports, which no page shows.
fn mdx(rewriting: &mut Rewriting<'_>) {
    static IMPORT: LazyLock<Regex> =
        pattern!(r#"(?m)^import (?:[\w*, ]*(?:\{[\w,\s]*\} *)?from )?['"][\w@./~-]+['"];? *$"#);
    for found in rewriting.find("import ", &IMPORT) {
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
