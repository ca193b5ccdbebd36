//! Settles where each link leads. One that leads nowhere is reported, and stays as text.

use super::addresses::in_url;
use super::headings::id_of;
use super::manuscript::{Context, FarLink, Manuscript};
use crate::address::{has_scheme, host_of, is_remote, web_address};
use crate::book::{Inline, Link, plain_text, walk_inlines_mut};
use crate::diagnostic::{Code, Finding, quoted};
use crate::source::Location;
use crate::structure::Target;

pub(super) fn resolve(manuscript: &mut Manuscript, context: &Context<'_>) {
    let Manuscript { blocks, sources, findings, ids, far_links, is_typed, .. } = manuscript;
    walk_inlines_mut(blocks, &mut |inline| {
        let Inline::Link(link) = inline else { return };
        let address = link.address.trim();
        let dead = |cause: &str| {
            let message = format!("the link to {} leads nowhere: {cause}", quoted(address));
            Finding::new(
                link.span,
                Code::DeadLink,
                message,
                "correct it; until then only its text is kept",
            )
        };
        let target = match target_of(link, sources[link.span.source()].location.as_ref(), context) {
            Ok(Target::Here(id)) if !ids.contains(&id) => Err("this file has no such heading"),
            target => target,
        };
        match &target {
            Ok(Target::File(file, id)) if !id.is_empty() => {
                far_links.push(FarLink {
                    file: *file,
                    id: id.clone(),
                    if_dead: dead("that file has no such heading"),
                });
            }
            Ok(_) => {}
            // A page that replays its game makes every move such a button, which names no place.
            Err(_) if !*is_typed && address.starts_with("javascript:") => {}
            Err(cause) => findings.push(dead(cause)),
        }
        link.target = target.ok();
        // An address with a FEN in it is unbearable to hear, and an empty link cannot be heard.
        if link.content.iter().all(Inline::is_blank)
            || plain_text(&link.content) == address && in_url(address).is_some()
        {
            link.content = vec![Inline::literal(host_of(address))];
        }
    });
}

fn target_of(
    link: &Link,
    base: Option<&Location>,
    context: &Context<'_>,
) -> Result<Target, &'static str> {
    let (address, resources) = (link.address.trim(), context.resources);
    if is_remote(address) || address.starts_with("mailto:") && address.contains('@') {
        return web_address(address).map(Target::Web).ok_or("it is not a sound address");
    }
    if !link.is_by_name && has_scheme(address) {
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
        resources
            .find(base, spelling)
            .or_else(|| link.is_by_name.then(|| resources.find_by_name(spelling))?)
    };
    let mut has_file = false;
    let files = spellings.iter().filter(|_| !path.is_empty()).filter_map(find);
    match files.inspect(|_| has_file = true).find_map(|file| resources.input_index(&file)) {
        None if path.is_empty() && id.is_empty() => Ok(Target::File(context.file, id)),
        None if path.is_empty() => Ok(Target::Here(id)),
        Some(file) if file == context.file && !id.is_empty() => Ok(Target::Here(id)),
        Some(file) => Ok(Target::File(file, id)),
        None if !has_file => Err("there is no such file"),
        None => Err("that file is not a part of the book"),
    }
}
