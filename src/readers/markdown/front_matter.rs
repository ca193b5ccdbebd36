//! The YAML or TOML with which a Markdown file may start.

use saphyr_parser::{Event, Parser};

use crate::diagnostic::{Code, Finding, quoted};
use crate::document::DocMetadata;
use crate::language::{Direction, language_tag};
use crate::source::lines_with_offsets;

#[derive(Debug, Default)]
pub(super) struct FrontMatter {
    pub(super) metadata: DocMetadata,
    /// Its subtitle and description, which are a part of the chapter.
    pub(super) blurbs: Vec<String>,
    pub(super) length: usize,
    is_draft: bool,
    pub(super) fault: Option<Finding>,
}

/// Whether the Markdown that starts with `head` says that it is not to be published.
pub(crate) fn is_draft(head: &str) -> bool {
    read(head).is_draft
}

pub(super) fn read(text: &str) -> FrontMatter {
    let Some((is_yaml, body, length)) = delimit(text) else { return title_block(text) };
    let (pairs, mut fault) = match if is_yaml { yaml(body) } else { toml(body) } {
        Ok(pairs) => (pairs, None),
        Err(cause) => {
            let message = format!("the front matter cannot be read: {cause}");
            (
                salvage(body),
                Some(Finding::of_file(
                    Code::MalformedFrontMatter,
                    message,
                    "put values that hold a colon or a quote in quotes",
                )),
            )
        }
    };
    let (mut metadata, mut blurbs, mut is_draft) = (DocMetadata::default(), Vec::new(), false);
    for (key, value) in pairs.into_iter().filter(|(_, value)| !value.trim().is_empty()) {
        match key.to_lowercase().as_str() {
            "title" => metadata.title = Some(value),
            "author" | "authors" => metadata.authors.push(value),
            "subtitle" | "description" => blurbs.push(value),
            "lang" | "language" if language_tag(&value).is_none() => {
                let message =
                    format!("{} is not a language tag, so it is passed over", quoted(&value));
                fault = Some(Finding::of_file(
                    Code::MalformedFrontMatter,
                    message,
                    "write a tag such as en, it or de-CH",
                ));
            }
            "lang" | "language" => metadata.language = Some(value),
            "draft" => is_draft |= ["true", "yes"].contains(&value.to_lowercase().as_str()),
            "published" | "publish" => {
                is_draft |= ["false", "no"].contains(&value.to_lowercase().as_str());
            }
            "dir" => metadata.direction = Direction::named(&value),
            _ => {}
        }
    }
    FrontMatter { metadata, blurbs, length, is_draft, fault }
}

/// Pandoc's lines for the title, the authors and the date, each of which starts with `%`.
fn title_block(text: &str) -> FrontMatter {
    let is_field = |line: &&str| line.starts_with("% ") || line.trim_end() == "%";
    let lines: Vec<&str> = text.split_inclusive('\n').take_while(is_field).take(3).collect();
    let field =
        |index: usize| Some(lines.get(index)?[1..].trim().to_owned()).filter(|own| !own.is_empty());
    let authors =
        field(1).iter().flat_map(|all| all.split(';')).map(|name| name.trim().to_owned()).collect();
    FrontMatter {
        metadata: DocMetadata { title: field(0), authors, ..DocMetadata::default() },
        blurbs: Vec::from_iter(field(2)),
        length: lines.concat().len(),
        ..FrontMatter::default()
    }
}

/// Whether it is YAML, its body, and its whole length. A rule followed by prose is none.
fn delimit(text: &str) -> Option<(bool, &str, usize)> {
    let mut lines = lines_with_offsets(text);
    let fence = lines
        .next()
        .map(|(_, line)| line.trim_end())
        .filter(|line| ["---", "+++"].contains(line))?;
    let (start, first) = lines.clone().next()?;
    let key = first.split_once([':', '=']).map(|(key, _)| key.trim());
    let is_key = key.is_some_and(|key| !key.is_empty() && !key.contains(' '))
        || first.starts_with(['#', '[']) && !first.starts_with("# ");
    let (end, last) =
        lines.find(|(_, line)| line.trim_end() == fence || line.trim_end() == "...")?;
    (is_key || end == start).then(|| (fence == "---", &text[start..end], end + last.len()))
}

/// The scalars at the top level, and those in lists there, each with its key.
fn yaml(body: &str) -> Result<Vec<(String, String)>, String> {
    let mut pairs = Vec::new();
    let (mut key, mut depth, mut lists) = (None::<String>, 0, 0);
    for event in Parser::new_from_str(body) {
        match event.map_err(|error| error.info().to_owned())?.0 {
            Event::MappingStart(..) => depth += 1,
            Event::SequenceStart(..) => (depth, lists) = (depth + 1, lists + 1),
            end @ (Event::MappingEnd | Event::SequenceEnd) => {
                depth -= 1;
                lists -= i32::from(end == Event::SequenceEnd);
                key = key.filter(|_| depth > 1);
            }
            Event::Scalar(value, ..) if depth == 1 => match key.take() {
                Some(key) => pairs.push((key, value.into_owned())),
                None => key = Some(value.into_owned()),
            },
            Event::Scalar(value, ..) if (depth, lists) == (2, 1) => {
                pairs.extend(key.clone().map(|key| (key, value.into_owned())))
            }
            Event::Alias(_) if depth == 1 => key = None,
            _ => {}
        }
    }
    Ok(pairs)
}

fn toml(body: &str) -> Result<Vec<(String, String)>, String> {
    let table: toml::Table = toml::from_str(body).map_err(|error| error.message().to_owned())?;
    let text_of = |value: &toml::Value| match value {
        toml::Value::String(text) => Some(text.clone()),
        toml::Value::Boolean(switch) => Some(switch.to_string()),
        _ => None,
    };
    let mut pairs = Vec::new();
    for (key, value) in &table {
        let values = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
        pairs.extend(values.iter().filter_map(|value| Some((key.clone(), text_of(value)?))));
    }
    Ok(pairs)
}

/// Whatever looks like a key and a value in front matter that is broken.
fn salvage(body: &str) -> Vec<(String, String)> {
    let pairs = body.lines().filter_map(|line| line.split_once([':', '=']));
    pairs
        .map(|(key, value)| {
            (key.trim_end().to_owned(), value.trim().trim_matches(['"', '\'', '[', ']']).to_owned())
        })
        .collect()
}
