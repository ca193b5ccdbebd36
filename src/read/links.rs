//! Ids, links and footnotes: whatever in a manuscript points at something else.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use regex::Regex;

use super::Reader;
use super::manuscript::Place;
use crate::book::{
    Block, Group, GroupKind, Inline, Link, Target, plain_text, slug, walk_inlines_mut, walk_mut,
};
use crate::diagnostic::{Code, Finding, quoted};
use crate::diagrams::in_url;
use crate::pattern::pattern;

pub(super) fn is_remote(address: &str) -> bool {
    let start = address.trim_start().as_bytes();
    ["http://", "https://", "//"].iter().any(|scheme| {
        start.get(..scheme.len()).is_some_and(|own| own.eq_ignore_ascii_case(scheme.as_bytes()))
    })
}

/// A link to an id in another file, which can only be checked once that file has been read.
#[derive(Debug, Clone)]
pub(crate) struct FarLink {
    pub(crate) file: usize,
    pub(crate) id: String,
    pub(crate) if_dead: Finding,
}

fn id_of(name: &str) -> String {
    let id = slug(&percent_encoding::percent_decode_str(name).decode_utf8_lossy());
    if id.starts_with(|first: char| first.is_ascii_alphabetic()) { id } else { format!("_{id}") }
}

/// Gives every heading and anchor an id of its own, and returns them all.
pub(super) fn assign_ids(blocks: &mut [Block]) -> HashSet<String> {
    static EXPLICIT: LazyLock<Regex> = pattern!(r" *\{ *#([^ {}]+)[^{}]*\} *$");
    let mut ids = HashSet::new();
    let mut repeats: HashMap<String, usize> = HashMap::new();
    let mut claim = |name: &str| {
        let base = id_of(name);
        let mut id = base.clone();
        while !ids.insert(id.clone()) {
            let count = repeats.entry(base.clone()).or_default();
            *count += 1;
            id = format!("{base}-{count}");
        }
        id
    };
    walk_mut(blocks, &mut |block| {
        if let Block::Heading(heading) = block {
            if let Some(Inline::Text(last)) = heading.content.last_mut()
                && let Some(explicit) = EXPLICIT.captures(&last.text)
            {
                heading.id = explicit[1].to_owned();
                last.text.truncate(explicit.get_match().start());
            }
            heading.id = claim(&if heading.id.is_empty() {
                plain_text(&heading.content)
            } else {
                heading.id.clone()
            });
        }
        for inline in block.inlines_mut().into_iter().flatten() {
            inline.walk_mut(&mut |inline| {
                if let Inline::Anchor(name) = inline {
                    *name = claim(name)
                }
            });
        }
    });
    ids
}

/// Makes links of the web addresses in `content`, so that nothing takes them for chess.
pub(super) fn link_addresses(content: &mut Vec<Inline>) {
    static ADDRESS: LazyLock<Regex> = pattern!(r#"https?://[^\s<>"]*[^\s<>".,;:!?)\]]"#);
    if !content
        .iter()
        .any(|inline| matches!(inline, Inline::Text(text) if text.text.contains("://")))
    {
        return;
    }
    for inline in std::mem::take(content) {
        let Inline::Text(text) = &inline else {
            content.push(inline);
            continue;
        };
        let mut done = 0;
        for address in ADDRESS.find_iter(&text.text) {
            content.push(Inline::text(&text.text[done..address.start()], text.at + done));
            done = address.end();
            let (target, span) = (
                Target::Unresolved(address.as_str().to_owned()),
                text.at + address.start()..text.at + done,
            );
            content.push(Inline::Link(Box::new(Link {
                target,
                content: vec![Inline::Literal(address.as_str().to_owned())],
                span,
            })));
        }
        content.push(Inline::text(&text.text[done..], text.at + done));
    }
}

impl Reader {
    /// Settles where each link leads. One that leads nowhere is reported, and stays as text.
    pub(super) fn resolve_links(
        &mut self,
        blocks: &mut [Block],
        ids: &HashSet<String>,
        place: Place<'_>,
    ) -> Vec<FarLink> {
        let mut far_links = Vec::new();
        walk_inlines_mut(blocks, &mut |inline| {
            let Inline::Link(link) = inline else { return };
            let (address, is_wiki) = match &link.target {
                Target::Unresolved(address) => (address.trim().to_owned(), false),
                Target::Wiki(name) => (name.trim().to_owned(), true),
                _ => return,
            };
            let dead = |cause: &str| {
                let message = format!("the link to {} leads nowhere: {cause}", quoted(&address));
                Finding::new(
                    link.span.start,
                    Code::DeadLink,
                    message,
                    "correct it; until then only its text is kept",
                )
            };
            link.target = match target_of(&address, is_wiki, place) {
                Ok(Target::Here(id)) if !ids.contains(&id) => {
                    self.findings.push(dead("this file has no such heading"));
                    Target::Nowhere
                }
                Ok(Target::File(file, id)) if !id.is_empty() => {
                    far_links.push(FarLink {
                        file,
                        id: id.clone(),
                        if_dead: dead("that file has no such heading"),
                    });
                    Target::File(file, id)
                }
                Ok(target) => target,
                Err(cause) => {
                    self.findings.push(dead(cause));
                    Target::Nowhere
                }
            };
            // An address with a FEN in it is unbearable to hear, and an empty link cannot be heard.
            let text = plain_text(&link.content);
            if link.content.iter().all(Inline::is_blank)
                || (text == address && in_url(&address).is_some())
            {
                link.content = vec![Inline::Literal(crate::book::host_of(&address).to_owned())];
            }
        });
        far_links
    }
}

fn target_of(address: &str, is_wiki: bool, place: Place<'_>) -> Result<Target, &'static str> {
    static SCHEME: LazyLock<Regex> = pattern!(r"^[A-Za-z][-+.A-Za-z0-9\s]+:");
    if is_remote(address) || address.starts_with("mailto:") && address.contains('@') {
        return crate::book::web_address(address)
            .map(Target::Web)
            .ok_or("it is not a sound address");
    }
    if !is_wiki && SCHEME.is_match(address) {
        return Err("only web and mail addresses can be opened from a book");
    }
    let (path, fragment) = address.split_once('#').unwrap_or((address, ""));
    let id = if fragment.is_empty() { String::new() } else { id_of(fragment) };
    let path = path.split('?').next().unwrap_or(path);
    let stem = path.trim_end_matches(".html").trim_end_matches('/');
    // Links are often written for the site that a generator would make of the files.
    let spellings = [
        path.to_owned(),
        format!("{stem}.md"),
        format!("{stem}/index.md"),
        format!("{stem}/README.md"),
    ];
    let find = |spelling: &String| {
        place
            .shelf
            .find(place.folder(), spelling)
            .or_else(|| is_wiki.then(|| place.shelf.find_by_name(spelling))?)
    };
    let files = || spellings.iter().filter(|_| !path.is_empty()).filter_map(find);
    match files().find_map(|file| place.shelf.input_index(&file)) {
        None if path.is_empty() && id.is_empty() => Ok(Target::File(place.index, id)),
        None if path.is_empty() => Ok(Target::Here(id)),
        Some(file) if file == place.index && !id.is_empty() => Ok(Target::Here(id)),
        Some(file) => Ok(Target::File(file, id)),
        None if files().next().is_none() => Err("there is no such file"),
        None => Err("that file is not a part of the book"),
    }
}

/// Numbers the footnotes in the order of their calls, and moves them to the end.
pub(super) fn gather_notes(blocks: &mut Vec<Block>) {
    fn take_notes(blocks: &mut Vec<Block>, notes: &mut Vec<Block>) {
        blocks
            .iter_mut()
            .flat_map(Block::children_mut)
            .for_each(|children| take_notes(children, notes));
        notes.extend(blocks.extract_if(.., |block| {
            matches!(block, Block::Group(Group { kind: GroupKind::Note(_), .. }))
        }));
    }
    let mut notes = Vec::new();
    take_notes(blocks, &mut notes);
    if notes.is_empty() {
        return;
    }
    let first_note = blocks.len();
    blocks.append(&mut notes);
    let mut numbers: HashMap<String, usize> = HashMap::new();
    walk_inlines_mut(blocks, &mut |inline| {
        if let Inline::Link(link) = inline
            && let Target::Note(label) = &link.target
        {
            let next = numbers.len() + 1;
            let number = *numbers.entry(label.clone()).or_insert(next);
            link.target = Target::NumberedNote { number, is_first_call: number == next };
        }
    });
    let mut last = numbers.len();
    for block in &mut blocks[first_note..] {
        if let Block::Group(Group { kind, .. }) = block
            && let GroupKind::Note(label) = kind
        {
            let called = numbers.remove(label);
            last += usize::from(called.is_none());
            *kind = GroupKind::NumberedNote {
                number: called.unwrap_or(last),
                is_called: called.is_some(),
            };
        }
    }
    blocks[first_note..].sort_by_key(|block| match block {
        Block::Group(Group { kind: GroupKind::NumberedNote { number, .. }, .. }) => *number,
        _ => 0,
    });
}
