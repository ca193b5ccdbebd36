//! A piece of the input that can be read by itself.

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use crate::book::{Block, Heading, Inline};
use crate::diagnostic::Diagnostic;
use crate::project::{Kind, Project};
use crate::read::{Layout, Markup, Place, Reader, pgn};
use crate::source::Source;

#[derive(Debug, Clone)]
pub(crate) enum Body {
    /// A whole file.
    Manuscript(Markup),
    /// Whole games, and the offset at which each ends.
    Games(Vec<usize>),
    Records(Arc<Layout>),
}

#[derive(Debug)]
pub(crate) struct Unit {
    /// The index of its file in the project, and its own among the units of that file.
    pub(crate) file: usize,
    pub(crate) index: usize,
    pub(crate) source: Source,
    pub(crate) body: Body,
    /// The number of its first game or record in its file.
    pub(crate) first_number: usize,
    pub(crate) reader: Reader,
    /// What went wrong while it was cut from its file.
    pub(crate) faults: Vec<Diagnostic>,
    /// How many bytes of all input it completes.
    pub(crate) reached: u64,
}

/// What links between manuscripts need to know of one of them.
#[derive(Debug, Default)]
pub(crate) struct Links {
    pub(crate) ids: HashSet<String>,
    /// The file and the id that each link leads to, and what to report if there is no such id.
    pub(crate) outgoing: Vec<(usize, String, Diagnostic)>,
}

impl Unit {
    /// All of a manuscript or a PGN file as one unit.
    pub(crate) fn whole(project: &Project, file: usize, kind: Kind, text: String) -> Self {
        let next_end = |&end: &usize| {
            (end < text.len())
                .then(|| pgn::game_end(&text[end..], true).map(|length| end + length))?
        };
        let body = match kind {
            Kind::Manuscript(markup) => Body::Manuscript(markup),
            Kind::Games => Body::Games(std::iter::successors(Some(0), next_end).skip(1).collect()),
            Kind::Records => Body::Records(Arc::new(Layout::of(&text))),
        };
        let (reader, source) =
            (project.reader(&text), Source::whole(project.files[file].name.as_str(), text));
        Self {
            file,
            index: 0,
            source,
            body,
            first_number: 1,
            reader,
            faults: Vec::new(),
            reached: 0,
        }
    }

    /// Hands its blocks to `each`, a game at a time so that they stay in the processor's cache.
    pub(crate) fn read(&mut self, project: &Project, mut each: impl FnMut(Vec<Block>)) -> Links {
        let (file, text) = (&project.files[self.file], &self.source.text);
        let mut is_first = self.index == 0;
        let mut titled = |mut blocks: Vec<Block>| {
            let Some(first) =
                blocks.iter().find(|block| !matches!(block.inlines(), [Inline::Anchor(_)]))
            else {
                return;
            };
            let has_heading = matches!(first, Block::Heading(_))
                || matches!(first, Block::Game(game) if game.number.is_some());
            if std::mem::take(&mut is_first) && !has_heading {
                blocks.insert(
                    0,
                    Block::Heading(Heading {
                        level: 1,
                        id: "file.title".into(),
                        content: vec![Inline::Literal(file.title.clone())],
                    }),
                );
            }
            each(blocks);
        };
        match &self.body {
            Body::Manuscript(markup) => {
                let place = Place {
                    shelf: &project.shelf,
                    path: file.path().unwrap_or(Path::new("")),
                    index: self.file,
                };
                let manuscript = self.reader.manuscript(text, *markup, place);
                titled(manuscript.blocks);
                let mut links = manuscript.far_links;
                links.sort_by_key(|link| link.if_dead.at);
                links.dedup_by_key(|link| link.if_dead.at);
                let if_dead =
                    self.source.locate(links.iter().map(|link| link.if_dead.clone()).collect());
                let outgoing = links
                    .into_iter()
                    .zip(if_dead)
                    .map(|(link, if_dead)| (link.file, link.id, if_dead))
                    .collect();
                return Links { ids: manuscript.ids, outgoing };
            }
            Body::Games(ends) => {
                let (mut start, mut number) = (0, self.first_number);
                for &end in ends {
                    let mut blocks = Vec::new();
                    self.reader.pgn_piece(&text[start..end], start, Some(number), &mut blocks);
                    titled(blocks);
                    number += usize::from(pgn::is_game(&text[start..end]));
                    start = end;
                }
            }
            Body::Records(layout) => titled(self.reader.record_blocks(
                text,
                self.source.first_line,
                layout,
                Some(self.first_number),
            )),
        }
        Links::default()
    }

    /// Everything that has been found wrong with it.
    pub(crate) fn diagnostics(&mut self) -> Vec<Diagnostic> {
        let mut diagnostics = self.source.locate(std::mem::take(&mut self.reader.findings));
        diagnostics.append(&mut self.faults);
        diagnostics
    }
}
