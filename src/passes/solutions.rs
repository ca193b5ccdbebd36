//! Finds the solutions in a text, and the diagram that each is for. Where that could be one of
//! several, the solution stays ordinary text.

use std::sync::LazyLock;

use regex::Regex;

use super::exercises::{Exercises, GroupStart, Posed, Solved};
use super::labels::{leading_label, leading_label_or_ordinal, opening_words};
use super::names::{may_start_with_name, names_in};
use crate::book::{Block, Diagram, DiagramName, Flat, first_word, plain_text_of};
use crate::follow::SolutionsScope;
use crate::pattern::pattern;
use crate::structure::{Container, List};
use crate::words::{Cue, announces_solutions, is_solutions_heading, word_after, words};

/// At most this many paragraphs after a diagram are its task.
const TASK_PARAGRAPHS: usize = 2;

/// "Solutions to the exercises" has no more words than this.
const TITLE_WORDS: usize = 6;

/// A line that is a title without being a heading ranks below every heading.
const LINE_LEVEL: u8 = 7;

/// Takes the files of the book in order.
pub(super) fn find_solutions(exercises: &mut Exercises, file: usize, blocks: &[Block]) {
    let mut finder = SolutionFinder {
        exercises,
        file,
        section: None,
        recent: Vec::new(),
        is_near: false,
        announced: None,
        open: None,
    };
    for (index, block) in blocks.iter().enumerate() {
        let later = &blocks[index + 1..];
        match block {
            Block::Heading(heading) => {
                finder.heading(&opening_words(&heading.content), heading.level, later);
            }
            Block::Paragraph(..) if !block.is_marker() => finder.paragraph(block),
            Block::Note(_) | Block::GameTitle(_) | Block::Rule => finder.open = None,
            _ => finder.other(block, later),
        }
    }
}

/// Opens or ends the scope of solutions at a block, as the outline will.
pub(crate) fn note_in_scope(solutions: &mut SolutionsScope, block: &Block) {
    match block {
        Block::Heading(heading) => {
            solutions.note_heading(is_solutions_heading(&plain_text_of(&heading.content)));
        }
        Block::Paragraph(_, content)
            if Cue::Solutions.is(first_word(content))
                && announces_solutions(&plain_text_of(content)) =>
        {
            solutions.note_line();
        }
        Block::Diagram(_) => solutions.note_diagram(),
        _ => {}
    }
}

struct SolutionFinder<'a> {
    exercises: &'a mut Exercises,
    file: usize,
    /// The level of the title "Solutions" that the text is under.
    section: Option<u8>,
    /// The diagrams since the last heading or solution.
    recent: Vec<usize>,
    /// Whether no heading has come since the last of them.
    is_near: bool,
    /// The exercise whose solution a title has announced, and which starts with the next block.
    announced: Option<usize>,
    /// The exercise whose solution the text is in.
    open: Option<usize>,
}

impl SolutionFinder<'_> {
    fn heading(&mut self, text: &str, level: u8, later: &[Block]) {
        self.open = None;
        self.is_near = false;
        if let Some((_, DiagramName::Problem(number))) = leading_label(text) {
            self.exercises.problems.insert(number);
        }
        let is_under_solutions = self.section.is_some_and(|section| level > section);
        // After "Solution", "Exercise 2" with a diagram of its own is the next exercise.
        let may_be_entry = is_under_solutions
            || self.section.is_some() && !has_diagram_soon(later)
            || starts_with_solution(text);
        self.announced = if may_be_entry { self.named(text) } else { None };
        if self.announced.is_some() {
            return;
        }
        if is_solutions_title(text) {
            self.start_section(text, level);
        } else {
            self.recent.clear();
            if !is_under_solutions {
                self.section = None;
            }
        }
    }

    fn start_section(&mut self, title: &str, level: u8) {
        self.section = Some(level);
        self.announced = self.only_recent().filter(|_| words(title).count() == 1);
    }

    fn paragraph(&mut self, block: &Block) {
        if self.section.is_none() && !may_start_with_name(block.inlines()) {
            return self.go_on(block);
        }
        let text = opening_words(block.inlines());
        let says_solution = starts_with_solution(&text);
        if says_solution || self.section.is_some() {
            if let Some(index) = self.named(&text) {
                return self.start(index, GroupStart::of(block));
            }
            if entry_name(&text).is_some() {
                // It is about a diagram that we lack, or it is the next exercise.
                self.announced = None;
                self.open = None;
                return;
            }
        }
        let rest = text.trim_start_matches(char::is_alphabetic).trim_start();
        if says_solution
            && (rest.is_empty() || rest.starts_with([':', '.', '—', '–']))
            && let Some(index) = self.only_recent()
            && (!rest.trim_matches([':', '.']).is_empty() || self.exercises.unsolved.len() <= 1)
        {
            return self.start(index, GroupStart::of(block));
        }
        let stands_out =
            || rest.is_empty() || text.ends_with(':') || Flat::of(block.inlines()).is_all_bold();
        if says_solution && is_solutions_title(&text) && stands_out() {
            self.open = None;
            return self.start_section(&text, LINE_LEVEL);
        }
        if leading_label(&text).is_some() && self.announced.is_none() {
            self.open = None;
        }
        self.go_on(block);
    }

    fn other(&mut self, block: &Block, later: &[Block]) {
        if let Block::Container(container) = block
            && let Container::List(list) = &**container
            && self.section.is_some()
            && self.open.is_none()
            && self.answer_list(list)
        {
            return;
        }
        let mut diagrams = Vec::new();
        block.walk(&mut |inner| {
            if let Block::Diagram(diagram) = inner {
                diagrams.push((&**diagram, GroupStart::of(inner)));
            }
        });
        // Only under a heading of solutions is a diagram sure to be a part of one.
        if !diagrams.is_empty() && self.section.is_none_or(|level| level == LINE_LEVEL) {
            self.announced = None;
            self.open = None;
        }
        self.go_on(block);
        if self.open.is_none() {
            let task = if matches!(block, Block::Diagram(_)) { task_length(later) } else { 0 };
            for (diagram, start) in diagrams {
                self.pose(diagram, start, 1 + task);
            }
        }
    }

    /// Takes each item for the solution with its number, if the numbers are not those of moves.
    fn answer_list(&mut self, list: &List<Block>) -> bool {
        let mut answers = Vec::new();
        for item in &list.items {
            let index = item.number.and_then(|number| self.find(DiagramName::Number(number), ""));
            answers.extend(index.map(|index| (index, GroupStart::of_item(&item.blocks))));
        }
        let fits =
            |announced| answers.len() > 1 && answers.iter().any(|(own, _)| *own == announced);
        if answers.is_empty() || !self.announced.is_none_or(fits) {
            return false;
        }
        for (index, start) in answers {
            self.start(index, start);
        }
        self.open = None;
        true
    }

    /// Adds a block to the solution that is open or announced, if there is one.
    fn go_on(&mut self, block: &Block) {
        if let Some(index) = self.open {
            if let Some(solved) = &mut self.exercises.posed[index].solved {
                solved.length += 1;
            }
        } else if !block.is_marker()
            && let Some(index) = self.announced
        {
            self.start(index, GroupStart::of(block));
        }
    }

    fn pose(&mut self, diagram: &Diagram, start: Option<GroupStart>, length: usize) {
        let index = self.exercises.posed.len();
        let Some(start) = start.filter(|_| diagram.position().is_some()) else {
            // "Solution" after it is not about the diagram before.
            return self.recent.clear();
        };
        let mut names = diagram.names.clone();
        if names.is_empty() {
            let label = diagram.label.as_deref().and_then(leading_label_or_ordinal);
            names.extend(label.map(|(_, name)| name));
        }
        for &name in &names {
            self.exercises.unsolved.entry(number_of(name)).or_default().push(index);
        }
        let has_id = !diagram.id.is_empty();
        self.exercises.posed.push(Posed {
            file: self.file,
            start,
            length,
            id: if has_id { diagram.id.clone() } else { format!("exercise.{}", index + 1) },
            names,
            label: diagram.label.clone(),
            solved: None,
        });
        self.recent.push(index);
        self.is_near = true;
    }

    fn start(&mut self, index: usize, start: Option<GroupStart>) {
        self.announced = None;
        self.open = None;
        let Exercises { posed, unsolved, starts, .. } = &mut *self.exercises;
        let Some(start) = start.filter(|_| posed[index].solved.is_none()) else { return };
        let is_apart = !self.is_near || self.recent != [index];
        let posed = &mut posed[index];
        posed.solved = Some(Solved { file: self.file, length: 1, is_apart });
        starts.insert((posed.file, posed.start), index);
        starts.insert((self.file, start), index);
        for number in posed.names.iter().map(|&name| number_of(name)) {
            let others = unsolved.entry(number).or_default();
            others.retain(|&other| other != index);
            if others.is_empty() {
                unsolved.remove(&number);
            }
        }
        self.recent.clear();
        self.open = Some(index);
    }

    fn only_recent(&self) -> Option<usize> {
        if let [only] = self.recent[..] { Some(only) } else { None }
    }

    /// The exercise that a text starts by naming.
    fn named(&self, text: &str) -> Option<usize> {
        let (word, name) = entry_name(text)?;
        self.find(name, word)
    }

    /// The one diagram with no solution yet that fits `name` best. `word` is what it is called by.
    fn find(&self, name: DiagramName, word: &str) -> Option<usize> {
        let fit = |index: usize| {
            let posed = &self.exercises.posed[index];
            let closeness = posed.names.iter().filter_map(|&own| closeness(name, own)).max()?;
            let own_word = word_after(posed.label.as_deref().unwrap_or_default(), 0);
            let is_same_word = !word.is_empty() && own_word.eq_ignore_ascii_case(word);
            Some((closeness, is_same_word, posed.file == self.file, self.recent.contains(&index)))
        };
        let candidates = self.exercises.unsolved.get(&number_of(name))?;
        let best = candidates.iter().filter_map(|&index| fit(index)).max()?;
        // If there is a Problem 4 whose diagram we lack, "No. 4" is not some other diagram.
        let is_problem = |index: &usize| {
            self.exercises.posed[*index].names.contains(&DiagramName::Problem(number_of(name)))
        };
        let problems = &self.exercises.problems;
        let means_problem =
            matches!(name, DiagramName::Number(number) if problems.contains(&number));
        let mut fitting = candidates.iter().copied().filter(|&index| fit(index) == Some(best));
        let first = fitting.next().filter(|first| !means_problem || is_problem(first))?;
        fitting.all(|other| other == first).then_some(first)
    }
}

/// How well the name that a solution gives fits one of a diagram's, if it does at all.
fn closeness(given: DiagramName, own: DiagramName) -> Option<u8> {
    match (given, own) {
        _ if number_of(given) != number_of(own) => None,
        (DiagramName::Number(_), DiagramName::Problem(_)) => Some(3),
        _ if given == own => Some(2),
        (_, DiagramName::Number(_)) | (DiagramName::Number(_), _) => Some(1),
        _ => None,
    }
}

fn number_of(name: DiagramName) -> u32 {
    match name {
        DiagramName::Diagram(number)
        | DiagramName::Problem(number)
        | DiagramName::Number(number) => number,
    }
}

/// The name and its first word in "Exercise 3:", "Solution to Problem 3" or "3. 1. Qh7+".
fn entry_name(text: &str) -> Option<(&str, DiagramName)> {
    static NUMBERED: LazyLock<Regex> = pattern!(r"^([0-9]{1,4})(?:[.)]?$|\) |\. 1 ?[.…])");
    /// "Solution to the" is no longer than this.
    const LEAD_BYTES: usize = 20;
    if let Some((label, name)) = leading_label_or_ordinal(text) {
        return Some((word_after(label, 0), name));
    }
    if let Some(found) = NUMBERED.captures(text) {
        return Some(("", DiagramName::Number(found[1].parse().ok()?)));
    }
    let (at, name) = names_in(text).next().filter(|_| starts_with_solution(text))?;
    let is_lead = (1..=LEAD_BYTES).contains(&at) && !text[..at].contains([':', '.']);
    is_lead.then(|| (word_after(text, at), name))
}

fn starts_with_solution(text: &str) -> bool {
    text.starts_with(char::is_uppercase) && Cue::Solution.is(word_after(text, 0))
}

/// "Solutions", "Answers to the tests" or "Chapter 9: Solutions".
fn is_solutions_title(text: &str) -> bool {
    let ends_with_it = words(text).next_back().is_some_and(|last| Cue::Solution.is(last));
    (starts_with_solution(text) || ends_with_it) && words(text).count() <= TITLE_WORDS
}

fn has_diagram_soon(later: &[Block]) -> bool {
    let section = later.iter().take_while(|block| block.heading_level().is_none());
    section.take(TASK_PARAGRAPHS + 1).any(|block| matches!(block, Block::Diagram(_)))
}

/// How many of the blocks after a diagram say what is to be done with it.
fn task_length(later: &[Block]) -> usize {
    let is_task = |block: &&Block| {
        let text = opening_words(block.inlines());
        matches!(block, Block::Paragraph(..))
            && entry_name(&text).is_none()
            && !starts_with_solution(&text)
    };
    let length = later.iter().take(TASK_PARAGRAPHS).take_while(is_task).count();
    // A paragraph straight above the next diagram may be about that one.
    let leads_on = matches!(later.get(length), Some(Block::Diagram(_)));
    length.saturating_sub(usize::from(leads_on))
}
