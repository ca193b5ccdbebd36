//! Reads one paragraph or table row: puts tokens in the place of its notation, and lists its events.

use super::helpmates::{HelpmateScope, omit_side};
use super::titles::names_a_game;
use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;
use shakmaty::Setup;

use super::events::{Event, Pin, Prominence, RunEvent, Tie};
use super::flat::{Flat, Object, Rewriter};
use super::gap::Gap;
use super::names::{leading_name, names_in};
use super::phrasing::{RunPlacing, phrased};
use super::prominence::{Setting, is_ending, prominence, scores};
use super::run::{MoveRun, Scanned, Scanner};
use super::words::{BOUNDARY, clause_before, word_after};
use crate::book::{Inline, Objection, Token, malformed};
use crate::chess::{GivenPosition, Ply};
use crate::diagnostic::Finding;
use crate::passes::cues::{Cue, Cues};
use crate::pattern::pattern;

/// The events of a text so far.
#[derive(Debug, Default)]
pub(super) struct EventList {
    pub(super) events: Vec<Event>,
    /// How many moves and diagrams there have been.
    pub(super) slots: usize,
    pub(super) diagrams: usize,
    /// The number of each footnote, and the index in `events` at which it is called.
    pub(super) note_calls: Vec<(usize, usize)>,
    pub(super) findings: Vec<Finding>,
    /// Whether the last text ended with the moves of a side line.
    pub(super) ends_with_aside: bool,
    pub(super) helpmate: HelpmateScope,
    /// Whether this is in a list whose numbers may not be those of its moves.
    pub(super) has_doubtful_numbers: bool,
    pin: Option<Box<Pin>>,
    last_paragraph: String,
}

/// How far back in its paragraph, or the one before, the name of a diagram may bear on a run.
const PARAGRAPH_BYTES: usize = 1000;

impl EventList {
    /// Reads the cells of one row, or one paragraph. Returns whether it is nothing but moves.
    /// In a table of White's and Black's moves, `black_cells` has the index of Black's, or is empty.
    pub(super) fn read(
        &mut self,
        cells: &mut [&mut Vec<Inline>],
        scanner: Scanner,
        setting: Setting,
        black_cells: Option<Range<usize>>,
    ) -> bool {
        let mut flat = Flat::default();
        flat.text.reserve(
            cells
                .iter()
                .flat_map(|cell| cell.iter())
                .map(|inline| inline.own_text().len() + 1)
                .sum(),
        );
        let mut black_column = black_cells.as_ref().map(|_| (0, 0));
        for (index, cell) in cells.iter().enumerate() {
            flat.text.extend((index > 0).then_some(BOUNDARY));
            let start = flat.text.len();
            flat.push(cell);
            if black_cells.as_ref().is_some_and(|cells| cells.contains(&index)) {
                black_column = Some((start, flat.text.len()));
            }
        }
        let found = Scanner { black_column, ..scanner.for_passage(&flat.text) }.scan(&flat.text);
        // After a label, a line of nothing but moves is still a side line, unless it is a heading.
        let label_end = (setting == Setting::Heading)
            .then(|| label_of(&flat.text))
            .flatten()
            .map_or(0, |label| label.end + 1);
        let scores = if scanner.is_comment {
            vec![None; found.len()]
        } else {
            scores(&flat.text, &found, label_end)
        };
        let is_all_moves = scores.contains(&Some(true)) && !scores.contains(&Some(false));
        self.start_paragraph(&flat, &found, setting, is_all_moves);
        if !scanner.is_comment {
            self.helpmate = self.helpmate.after_text(&flat.text, setting == Setting::Heading);
        }
        let mut objects = std::mem::take(&mut flat.objects);
        let (text, mut rewriter) = (&flat.text, Rewriter::default());
        let (mut gaps, mut done) = (vec![Gap::default()], 0);
        let mut last_single: Option<Ply> = None;
        let has_moves = found.iter().any(Scanned::has_moves);
        for (item, is_score) in found.into_iter().zip(scores) {
            let span = item.span();
            while let Some((_, object)) = objects.pop_front_if(|(at, _)| *at <= span.start) {
                self.object(object);
            }
            let depth = gaps.len() - 1;
            let gap = &mut gaps[depth];
            if has_moves {
                gap.add(&text[done..span.start]);
            }
            let between = &text[done..span.start];
            done = span.end;
            let run = match item {
                Scanned::Run(run) => {
                    if run.move_count > 0 {
                        let setting = if depth == 0 { setting } else { Setting::Remark };
                        self.run(
                            &run,
                            &flat,
                            *gap,
                            prominence(&run, &flat, setting, is_score == Some(true)),
                        );
                        *gap = gap.after_run();
                    }
                    run
                }
                Scanned::Open(_) | Scanned::Close(_) => {
                    if matches!(item, Scanned::Open(_)) {
                        self.events.push(Event::Open(gap.tie()));
                        gaps.push(Gap::default());
                    } else {
                        gaps.pop();
                        self.events.push(Event::Close);
                    }
                    // Braces among moves are those of PGN's comments.
                    if !has_moves || !text[span.clone()].contains(['{', '}']) {
                        continue;
                    }
                    MoveRun::lone(Token::Filler, span)
                }
            };
            let single = run.start.filter(|_| run.move_count == 1);
            let is_listed =
                |word: &str| word.is_empty() || Cue::Alternative.is(word) || Cue::Joining.is(word);
            // In "4. Bb5+ wins", the move is a part of the author's sentence.
            let is_subject = run.move_count == 1
                && text[done..].starts_with(' ')
                && word_after(text, done).starts_with(char::is_lowercase);
            let placing = match std::mem::replace(&mut last_single, single) {
                _ if is_score == Some(true) && has_moves && !is_subject => RunPlacing::Score,
                Some(last)
                    if Some(last) == single && between.split([' ', ',', '\n']).all(is_listed) =>
                {
                    RunPlacing::FurtherChoice
                }
                _ => RunPlacing::Sentence,
            };
            let mut tokens = phrased(run, text, placing);
            if self.helpmate != HelpmateScope::Outside {
                tokens.iter_mut().for_each(|(token, _)| omit_side(token));
            }
            rewriter
                .tokens
                .extend(tokens.into_iter().map(|(token, range)| (token, flat.original(range))));
        }
        objects.into_iter().for_each(|(_, object)| self.object(object));
        if setting != Setting::Remark && is_ending(&text[done..]) && (is_all_moves || !has_moves) {
            self.events.push(Event::GameOver);
        }
        if !rewriter.tokens.is_empty() {
            for cell in cells {
                rewriter.rewrite(cell);
                rewriter.pass_boundary();
            }
        }
        self.last_paragraph = flat.text;
        is_all_moves && has_moves
    }

    fn start_paragraph(
        &mut self,
        flat: &Flat,
        found: &[Scanned],
        setting: Setting,
        is_all_moves: bool,
    ) {
        let text = &flat.text;
        self.ends_with_aside = false;
        // The headings of an opening book are its main line.
        if setting == Setting::Heading
            && !(is_all_moves
                && matches!(found.first(), Some(Scanned::Run(run)) if run.start.is_some()))
        {
            self.events.push(Event::Heading {
                is_chapter: false,
                is_solutions: text
                    .split(' ')
                    .any(|word| Cue::Solution.is(word.trim_end_matches([':', '.']))),
            });
        }
        let is_title =
            setting == Setting::Heading || setting == Setting::Paragraph && flat.is_all_bold();
        let has_moves = || found.iter().any(Scanned::has_moves);
        self.events
            .extend((is_title && !has_moves() && names_a_game(text)).then_some(Event::NewGame));
        let label = found.first().and_then(|_| label_of(text));
        self.events.push(Event::Paragraph(label.map(|label| text[label].to_owned())));
        self.events
            .extend(leading_name(text).filter(|_| setting != Setting::Remark).map(Event::Topic));
    }

    /// Adds an event that comes before the last `moves` moves.
    pub(super) fn insert_before(&mut self, moves: usize, event: Event) {
        let (mut index, first_slot) = (self.events.len(), self.slots - moves);
        let runs = self.events.iter().enumerate().rev().filter_map(|(at, event)| match event {
            Event::Run(run) => Some((at, run.slots().next()?)),
            _ => None,
        });
        if moves > 0 {
            index =
                runs.take_while(|&(_, slot)| slot >= first_slot).last().map_or(index, |(at, _)| at);
        }
        self.note_calls
            .iter_mut()
            .rev()
            .take_while(|(_, at)| *at > index)
            .for_each(|(_, at)| *at += 1);
        self.events.insert(index, event);
    }

    fn object(&mut self, object: Object) {
        match object {
            Object::Picture => self.events.push(Event::Picture),
            Object::NoteCall(number) => self.note_calls.push((number, self.events.len())),
            Object::Pin(place, span) => {
                let position = if place == "start" {
                    Ok(Setup::initial().into())
                } else {
                    GivenPosition::from_fen(&place)
                };
                let pin =
                    leading_name(&place).map(Pin::Name).map_or(position.map(Pin::Position), Ok);
                let fault = |_| {
                    malformed(
                        span,
                        "rotnbook:from comment",
                        "it needs a FEN, a name such as Diagram 12, or the word start",
                    )
                };
                self.pin = pin
                    .map_err(fault)
                    .map_err(|fault| self.findings.push(fault))
                    .ok()
                    .map(Box::new);
            }
        }
    }

    fn run(&mut self, run: &MoveRun, flat: &Flat, gap: Gap, prominence: Prominence) {
        let half_move = |(token, _): &(Token, _)| match token {
            Token::Move(written, _) => {
                self.slots += 1;
                Some(Some((*written, self.slots - 1)))
            }
            Token::Unread => Some(None),
            _ => None,
        };
        let plies = run.tokens.iter().filter_map(half_move).collect();
        let lead = flat.text[..run.span().start].trim_end().trim_end_matches(':');
        let mut before = clause_before(lead, lead.len()).map(Cues::of);
        let is_threat = before
            .find(|cues| cues.has(Cue::Threat) || !cues.has(Cue::Joining))
            .is_some_and(|cues| cues.has(Cue::Threat))
            || is_called_a_threat(&flat.text[run.span().end..]);
        let starts_at_one = run.start.is_some_and(|ply| ply.number() == 1);
        let earlier = [&self.last_paragraph, &flat.text[..run.span().start]]
            .into_iter()
            .filter(|_| starts_at_one)
            .map(|text| {
                &text[text.floor_char_boundary(text.len().saturating_sub(PARAGRAPH_BYTES))..]
            });
        let named_before = earlier.flat_map(names_in).map(|(_, name)| name).collect();
        let event = RunEvent {
            plies,
            start: run.start,
            starts_black: run.starts_black,
            prominence,
            tie: gap.tie(),
            is_threat,
            is_supposed: gap.is_supposed,
            side_named: clause_before(lead, lead.len())
                .filter(|_| is_threat)
                .find_map(|word| Cues::of(word).side()),
            mention: gap.mention,
            named_before,
            pin: self.pin.take(),
            objection: (self.helpmate != HelpmateScope::Outside)
                .then_some(Objection::Helpmate)
                .or(self.has_doubtful_numbers.then_some(Objection::DoubtfulNumber)),
        };
        self.helpmate = self.helpmate.after_moves();
        let has_result = run.tokens.iter().any(|(token, _)| matches!(token, Token::Outcome(_)));
        let is_main = event.is_main();
        self.ends_with_aside = !is_main
            && run.start.is_some()
            && !flat.text[run.span().end..].contains(char::is_alphabetic);
        self.push_run(event);
        self.events.extend((is_main && has_result).then_some(Event::GameOver));
    }

    /// In "7. Re1 is met by d5, and after 8. Nxd4", the numbers on both sides give the reply its own.
    fn push_run(&mut self, mut run: RunEvent) {
        if let [.., Event::Run(first), Event::Run(reply)] = &self.events[..]
            && let (Some(start), None, Some(next)) = (first.start, reply.start, run.start)
            && !run.is_main()
            && matches!(run.tie, Tie::Close | Tie::SameSentence)
            && matches!(reply.tie, Tie::Close | Tie::SameSentence | Tie::Apart)
            && !reply.is_threat
            && reply.plies.len() == 1
            && start.plus(first.plies.len() + 1) == next
        {
            run.plies.splice(..0, reply.plies.iter().copied());
            (run.start, run.tie) = (next.minus(1), Tie::Close);
            self.events.pop();
        }
        self.events.push(Event::Run(run));
    }
}

/// As in "21. Bxf5 was threatened".
fn is_called_a_threat(after: &str) -> bool {
    let mut words =
        after.split_whitespace().map(|word| Cues::of(word.trim_end_matches(['.', ',', ';'])));
    words.next().is_some_and(|cues| cues.has(Cue::Verb) && !cues.has(Cue::Alternative))
        && words.next().is_some_and(|cues| cues.has(Cue::Threat))
}

/// The label of a variation with which a paragraph starts: `a)`, `(b2)` or `B21.`
fn label_of(text: &str) -> Option<Range<usize>> {
    static LABEL: LazyLock<Regex> =
        pattern!(r"^\(?(?:([A-Za-z][0-9a-z]{0,7})\)|([A-H][0-9]{0,7})[.:]|([a-h])\.) +[0-9.…]");
    LABEL.captures(text)?.iter().skip(1).flatten().next().map(|label| label.range())
}
