//! Settings files, with errors that name the line.

use std::io::ErrorKind;
use std::path::Path;
use std::str::FromStr;

use serde::de::DeserializeOwned;
use toml::Spanned;

use super::lines::{Lines, ReadFault};
use super::location::display_name;
use super::sources::Source;
use super::strings::count_lines;
use crate::error::{Error, Result};
use crate::keyword::nearest;

pub(crate) struct TomlFile {
    pub(crate) source: Source,
}

impl TomlFile {
    /// `None` if there is no such file.
    pub(crate) fn open(path: &Path) -> Result<Option<Self>> {
        let name = display_name(path);
        match Lines::read_file(path) {
            Ok(text) => Ok(Some(Self { source: Source::whole(name, text) })),
            Err(ReadFault::Io(cause)) if cause.kind() == ErrorKind::NotFound => Ok(None),
            Err(fault) => {
                Err(Error::settings(format!("{name}: {}", fault.diagnostic(&name).message)))
            }
        }
    }

    pub(crate) fn parse<T: DeserializeOwned>(&self) -> Result<T> {
        toml::from_str(&self.source.text).map_err(|error| {
            // serde writes: unknown field `a`, expected one of `b`, `c`
            let names: Vec<&str> = error.message().split('`').skip(1).step_by(2).collect();
            let message = match names
                .split_first()
                .filter(|_| error.message().starts_with("unknown field"))
            {
                Some((key, known)) => {
                    format!(
                        "the key \"{key}\" is not known; the nearest is \"{}\"",
                        nearest(key, known).unwrap_or_default()
                    )
                }
                None => error.message().replace('\n', " "),
            };
            self.error(error.span().map_or(0, |span| span.start), message)
        })
    }

    /// The meaning of a value that must be one of some words.
    pub(crate) fn keyword<T: FromStr<Err = Error>>(
        &self,
        value: Option<Spanned<String>>,
    ) -> Result<Option<T>> {
        let parse = |value: Spanned<String>| {
            value.get_ref().parse().map_err(|error| self.error(value.span().start, error))
        };
        value.map(parse).transpose()
    }

    pub(crate) fn keywords<T: FromStr<Err = Error>>(
        &self,
        values: Vec<Spanned<String>>,
    ) -> Result<Vec<T>> {
        values.into_iter().filter_map(|value| self.keyword(Some(value)).transpose()).collect()
    }

    /// A fault at this offset of the file.
    pub(crate) fn error(&self, at: usize, message: impl std::fmt::Display) -> Error {
        let line = 1 + count_lines(&self.source.text[..self.source.text.floor_char_boundary(at)]);
        Error::on_line(&self.source.name, line, message)
    }
}
