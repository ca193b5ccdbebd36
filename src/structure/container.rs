//! Blocks that hold other blocks.

use rayon::iter::Either;

use super::text::Target;

#[derive(Debug, Clone)]
pub(crate) enum Container<B> {
    /// Blocks that belong together, though the source has nothing around them.
    Group(Box<Grouping>, Vec<B>),
    List(List<B>),
    Table(Table<B>),
    Quote(Vec<B>),
    Definitions(Vec<Definition<B>>),
    /// A picture or the like, with its caption.
    Figure {
        body: Vec<B>,
        caption: Vec<B>,
    },
}

/// Why some blocks belong together.
#[derive(Debug, Clone)]
pub(crate) enum Grouping {
    /// A square bracket opens in the first and closes in the last.
    Bracketed,
    /// A diagram and its task, whose solution is somewhere else.
    Exercise {
        solution: Target,
    },
    Solution(SolutionLinks),
}

/// What ties a solution in prose to its exercise.
#[derive(Debug, Clone)]
pub(crate) struct SolutionLinks {
    pub(crate) id: String,
    pub(crate) exercise: Target,
    /// What the book calls the exercise, if anything.
    pub(crate) name: Option<String>,
    /// Whether a heading or another diagram lies between the two.
    pub(crate) is_apart: bool,
}

#[derive(Debug, Clone)]
pub(crate) struct List<B> {
    pub(crate) items: Vec<Item<B>>,
    /// The first label of a list that counts in letters or Roman numerals: `a`, `A`, `i` or `I`.
    pub(crate) counter: Option<char>,
    /// Whether the items carry their own numbers, as moves do.
    pub(crate) is_bare: bool,
}

#[derive(Debug, Clone)]
pub(crate) struct Item<B> {
    pub(crate) number: Option<u32>,
    pub(crate) blocks: Vec<B>,
}

#[derive(Debug, Clone)]
pub(crate) struct Table<B> {
    pub(crate) caption: Vec<B>,
    pub(crate) rows: Vec<Vec<Cell<B>>>,
}

#[derive(Debug, Clone)]
pub(crate) struct Cell<B> {
    pub(crate) is_header: bool,
    pub(crate) alignment: Option<Alignment>,
    /// How many columns and rows it covers beyond its own.
    pub(crate) extra_span: (u16, u16),
    pub(crate) blocks: Vec<B>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Alignment {
    Centre,
    Right,
}

#[derive(Debug, Clone)]
pub(crate) struct Definition<B> {
    pub(crate) term: Vec<B>,
    pub(crate) meaning: Vec<B>,
}

impl<B> List<B> {
    pub(crate) fn new(counter: Option<char>) -> Self {
        Self { items: Vec::new(), counter, is_bare: false }
    }

    /// How the item with this number is labelled.
    pub(crate) fn label(&self, number: u32) -> String {
        counted_label(number, self.counter)
    }
}

/// `number` as it is written where the first label is `counter`: `a`, `A`, `i` or `I`.
pub(crate) fn counted_label(number: u32, counter: Option<char>) -> String {
    const ROMAN: [&str; 10] = ["", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"];
    let label = match (counter, number as usize) {
        (Some('a' | 'A'), count @ 1..=26) => char::from(b'a' - 1 + count as u8).to_string(),
        (Some('i' | 'I'), count @ 1..40) => "x".repeat(count / 10) + ROMAN[count % 10],
        _ => number.to_string(),
    };
    if counter.is_some_and(char::is_uppercase) { label.to_uppercase() } else { label }
}

/// Goes through the lists of blocks in a container in reading order, by shared or by mutable
/// reference. Every pass does so for every list of moves, so a list needs no allocation.
macro_rules! children {
    ($container:expr, $iter:ident $(, $mutable:tt)?) => {{
        let others: Vec<_> = match $container {
            Container::List(list) => {
                return Either::Left(list.items.$iter().map(|item| &$($mutable)? item.blocks));
            }
            Container::Table(Table { caption, rows }) => {
                let cells = rows.$iter().flatten().map(|cell| &$($mutable)? cell.blocks);
                [caption].into_iter().chain(cells).collect()
            }
            Container::Quote(blocks) | Container::Group(_, blocks) => vec![blocks],
            Container::Definitions(all) => {
                all.$iter().flat_map(|Definition { term, meaning }| [term, meaning]).collect()
            }
            Container::Figure { body, caption } => vec![body, caption],
        };
        Either::Right(others.into_iter())
    }};
}

impl<B> Container<B> {
    pub(crate) fn children(&self) -> impl Iterator<Item = &Vec<B>> {
        children!(self, iter)
    }

    pub(crate) fn children_mut(&mut self) -> impl Iterator<Item = &mut Vec<B>> {
        children!(self, iter_mut, mut)
    }

    /// The same container in the next stage. `convert` is called in reading order.
    pub(crate) fn map<N>(self, mut convert: impl FnMut(Vec<B>) -> Vec<N>) -> Container<N> {
        match self {
            Self::List(List { items, counter, is_bare }) => {
                let item = |Item { number, blocks }| Item { number, blocks: convert(blocks) };
                Container::List(List {
                    items: items.into_iter().map(item).collect(),
                    counter,
                    is_bare,
                })
            }
            Self::Table(Table { caption, rows }) => {
                let caption = convert(caption);
                let mut cell = |Cell { is_header, alignment, extra_span, blocks }| Cell {
                    is_header,
                    alignment,
                    extra_span,
                    blocks: convert(blocks),
                };
                let rows = rows.into_iter().map(|row| row.into_iter().map(&mut cell).collect());
                Container::Table(Table { caption, rows: rows.collect() })
            }
            Self::Quote(blocks) => Container::Quote(convert(blocks)),
            Self::Group(grouping, blocks) => Container::Group(grouping, convert(blocks)),
            Self::Definitions(all) => {
                let definition = |Definition { term, meaning }| Definition {
                    term: convert(term),
                    meaning: convert(meaning),
                };
                Container::Definitions(all.into_iter().map(definition).collect())
            }
            Self::Figure { body, caption } => {
                Container::Figure { body: convert(body), caption: convert(caption) }
            }
        }
    }
}
