//! Where things are in a manuscript: its pictures, and the places that links lead to.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use crate::book::Picture;
use crate::slug::file_stem;
use crate::source::Asset;
use crate::structure::Target;

const LONGEST_NAME: usize = 40;

/// A picture that is to be copied into the manuscript.
#[derive(Debug)]
pub(crate) struct CopiedPicture {
    /// Its key in the original's `positions.toml`.
    pub(crate) old_key: String,
    /// Its path from the manuscript's folder, which is also its new key.
    pub(crate) path: String,
    pub(crate) asset: Asset,
}

#[derive(Debug, Default)]
pub(crate) struct PictureFolder {
    pub(crate) pictures: Vec<CopiedPicture>,
    path_of_key: HashMap<String, String>,
    taken: HashSet<String>,
}

impl PictureFolder {
    /// The path of a copy of `asset`. A picture that recurs is copied once.
    pub(crate) fn add(&mut self, key: &str, asset: &Asset) -> String {
        if let Some(path) = self.path_of_key.get(key) {
            return path.clone();
        }
        let name = Path::new(key).file_stem().unwrap_or_default().to_string_lossy();
        let stem = file_stem(&name, LONGEST_NAME, "picture");
        let ending = asset.media_type.extension();
        let (mut path, mut count) = (format!("pictures/{stem}.{ending}"), 1);
        while !self.taken.insert(path.clone()) {
            count += 1;
            path = format!("pictures/{stem}-{count}.{ending}");
        }
        self.path_of_key.insert(key.to_owned(), path.clone());
        let copy = CopiedPicture { old_key: key.into(), path: path.clone(), asset: asset.clone() };
        self.pictures.push(copy);
        path
    }

    /// What the manuscript calls a picture. One that is remote or missing keeps its address.
    pub(super) fn address_of(&mut self, picture: &Picture) -> String {
        match &picture.asset {
            Some(asset) => self.add(&picture.key, asset),
            None if picture.source.starts_with("data:") => String::new(),
            None => picture.source.clone(),
        }
    }
}

/// The file in which each place that a link leads to has ended up. A place is the index of an
/// input and an id in it, which is empty for the start of that input.
pub(crate) type LinkedPlaces = HashMap<(usize, String), String>;

/// What writing one chapter needs to know of the whole book.
pub(crate) struct ChapterContext<'a> {
    pub(crate) pictures: &'a mut PictureFolder,
    pub(crate) places: &'a LinkedPlaces,
    /// The book's language, which no passage need repeat.
    pub(crate) language: &'a str,
    /// The words that stand in a sentence for the diagram that was taken out of it.
    pub(crate) pointer: &'a str,
    /// The index of the input that the chapter comes from, and the name of its own file.
    pub(crate) input: usize,
    pub(crate) file_name: &'a str,
}

impl ChapterContext<'_> {
    pub(super) fn is_linked_to(&self, id: &str) -> bool {
        self.places.contains_key(&(self.input, id.to_owned()))
    }

    /// The address of a link's target from this chapter, if the manuscript has that target.
    pub(super) fn address_of(&self, target: &Target) -> Option<String> {
        if let Target::Web(address) = target {
            return Some(address.clone());
        }
        let place = place_of(target, self.input)?;
        let (file, id) = (self.places.get(&place)?, &place.1);
        Some(if id.is_empty() {
            file.clone()
        } else if file == self.file_name {
            format!("#{id}")
        } else {
            format!("{file}#{id}")
        })
    }
}

/// The place in the book that a link from `input` leads to.
pub(super) fn place_of(target: &Target, input: usize) -> Option<(usize, String)> {
    match target {
        Target::Here(id) => Some((input, id.clone())),
        Target::File(other, id) => Some((*other, id.clone())),
        _ => None,
    }
}
