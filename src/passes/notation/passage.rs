//! Reads one paragraph or table row: gives it its tokens, and adds its events to the outline.

use std::ops::Range;

use shakmaty::{Color, Role, Setup};

use super::lead::{Gap, is_in_sentence_of, suggests_black};
use super::prominence::{Setting, prominence, scores};
use super::scanner::{RunItem, Scanned, ScannedItems, Scanner, TokenRun};
use super::statements::{ending_in, label_of, statements, subject};
use crate::book::{Flat, Inline, Lexeme, MoveId, Notated, Token, malformed};
use crate::chess::{Form, GivenPosition};
use crate::diagnostic::Finding;
use crate::document::RECOGNISED_FONT;
use crate::follow::{
    Bracket, Ending, Event, Lead, LineLabel, Marker, MoveRun, NoteCall, Outline, Pin, Prominence,
    SolutionsScope,
};
use crate::passes::names::leading_name;
use crate::span::Span;
use crate::words::{BOUNDARY, Phrase, is_solutions_heading, phrases_in};

/// Where a passage stands, and how it is read.
#[derive(Debug, Clone)]
pub(super) struct Passage {
    pub(super) scanner: Scanner,
    pub(super) setting: Setting,
    /// The level of a heading.
    pub(super) level: u8,
    /// In a table of White's and Black's moves, the index of Black's cell,
    /// or none if that is empty.
    pub(super) black_cells: Option<Range<usize>>,
}

/// The gap at each depth of brackets.
type Gaps = smallvec::SmallVec<[Gap; 4]>;

/// The outline of a text so far.
#[derive(Debug, Default)]
pub(super) struct Outliner {
    pub(super) outline: Outline,
    pub(super) findings: Vec<Finding>,
    pub(super) solutions: SolutionsScope,
    /// Whether this is in a list whose numbers may not be those of its moves.
    pub(super) has_doubtful_numbers: bool,
    /// The label that a list gives to the next paragraph.
    pub(super) item_label: Option<LineLabel>,
    /// The index among the events, and the place in the source, of each run of the last paragraph.
    pub(super) last_runs: Vec<(usize, Span)>,
    /// Whether the last paragraph has broken off within a sentence.
    is_unfinished: bool,
    /// The room for the flat text of the next paragraph.
    spare_text: String,
}

impl Outliner {
    /// Reads the cells of one row, or one paragraph. Returns whether it is nothing but moves.
    pub(super) fn read(&mut self, cells: &mut [&mut Vec<Inline>], passage: &Passage) -> bool {
        let mut flat = Flat::reusing(std::mem::take(&mut self.spare_text));
        let mut starts = smallvec::SmallVec::<[usize; 4]>::new();
        let mut black_column = passage.black_cells.as_ref().map(|_| (0, 0));
        for (index, cell) in cells.iter().enumerate() {
            flat.text.extend((index > 0).then_some(BOUNDARY));
            starts.push(flat.text.len());
            flat.push(cell);
            if passage.black_cells.as_ref().is_some_and(|black| black.contains(&index)) {
                black_column = Some((starts[index], flat.text.len()));
            }
        }
        if flat.text.trim().is_empty() && flat.objects.is_empty() {
            return false;
        }
        let black_column = black_column.or_else(|| typed_black_column(&flat.text));
        let is_recognised = cells.iter().any(|cell| is_recognised(cell));
        let scanner = Scanner { black_column, is_recognised, ..passage.scanner };
        let (lexemes, is_all_moves) =
            self.read_flat(&flat, &Passage { scanner, ..passage.clone() });
        starts.push(flat.text.len() + 1);
        self.spare_text = flat.into_text();
        if let [paragraph] = cells {
            add_notation(paragraph, lexemes.into(), None);
            return is_all_moves;
        }
        for (cell, bounds) in cells.iter_mut().zip(starts.windows(2)) {
            let later = lexemes.iter().skip_while(|own| own.range().start < bounds[1]);
            let later_move = later.take_while(|own| !own.starts_run).find_map(|own| own.move_id());
            add_notation(cell, within(&lexemes, bounds[0]..bounds[1] - 1), later_move);
        }
        is_all_moves
    }

    fn read_flat(&mut self, flat: &Flat<'_>, passage: &Passage) -> (Vec<Lexeme>, bool) {
        let (text, Passage { scanner, setting, .. }) = (flat.text.as_str(), passage);
        let label = label_of(text);
        let mut found = scanner.scan(text, label.map_or(0, |(_, end)| end));
        split_at_pins(&mut found, flat);
        // After a label, a line of nothing but moves is still a side line, unless it is a heading.
        let heading_label =
            label.filter(|_| *setting == Setting::Heading).map_or(0, |(_, end)| end);
        let scores = if scanner.is_comment {
            smallvec::smallvec![None; found.len()]
        } else {
            scores(text, &found, heading_label)
        };
        let has_moves = found.iter().any(Scanned::has_moves);
        let is_all_moves =
            has_moves && scores.contains(&Some(true)) && !scores.contains(&Some(false));
        let is_only_run = matches!(&found[..], [only] if only.span().len() == text.trim().len());
        // The headings of an opening book are its main line.
        let is_numbered = matches!(found.first(), Some(Scanned::Run(run)) if run.start.is_some());
        if *setting == Setting::Heading && !(is_all_moves && is_numbered) {
            let is_solutions = is_solutions_heading(text);
            self.solutions.note_heading(is_solutions);
            self.push(Event::Heading { is_chapter: passage.level == 1, is_solutions });
        }
        self.start_paragraph(text, label.map(|(label, _)| label), *setting);
        if *setting != Setting::Remark {
            let first_run = found.first().filter(|item| item.has_moves());
            let subject = subject(text, first_run.map(|run| run.span().start));
            if matches!(subject, Some(Event::SolutionsLine { is_plural: true })) {
                self.solutions.note_line();
            }
            self.outline.events.extend(subject);
        }

        let (mut phrases, mut said) = (Vec::new(), Vec::new());
        if !(has_moves && is_only_run) {
            phrases = phrases_in(text);
            said = statements(text, &phrases, has_moves, *setting == Setting::Heading);
        }
        let mut asides = self.asides(flat, said).into_iter().peekable();
        let mut lexemes = Vec::with_capacity(found.iter().map(Scanned::token_count).sum());
        let (mut gaps, mut done) =
            (Gaps::from_elem(Gap::default(), 1), label.map_or(0, |(_, end)| end));
        let mut last_move = None;
        for (item, is_score) in found.iter().zip(scores) {
            let span = item.span();
            // Markdown puts a comment before `1. Ra7` between the number and the move.
            let is_before = |(at, event): &(usize, Event)| match (event, item) {
                (Event::Pin(_), Scanned::Run(run)) => *at <= run.first_move_start(),
                _ => *at <= span.start,
            };
            while let Some((at, event)) = asides.next_if(is_before) {
                self.push_aside(event, last_move.filter(|_| at <= done + 1));
            }
            let depth = gaps.len() - 1;
            let between = &text[done..span.start];
            if has_moves {
                gaps[depth].add(between);
            }
            done = span.end;
            let run = match item {
                Scanned::Run(run) => run,
                Scanned::Open(_) | Scanned::Close(_) => {
                    self.bracket(&text[span.clone()], &mut gaps);
                    // Braces among moves are those of PGN's comments.
                    if !has_moves || !text[span.clone()].contains(['{', '}']) {
                        continue;
                    }
                    &TokenRun::lone(Token::Filler, span.clone())
                }
            };
            let first = MoveId(self.outline.moves.len() as u32);
            let own_lexemes = lexemes.len();
            self.add_lexemes(run, has_moves && is_score == Some(true), &mut lexemes);
            if run.move_count > 0 {
                let setting = if depth == 0 { *setting } else { Setting::Remark };
                let prominence = prominence(run, text, setting, is_score == Some(true));
                if between.trim() == "/" && starts_with_king(run) {
                    // `Kb2 Bh1 / Kd8 a3` is a position, and what follows is about that.
                    self.push(Event::Picture);
                }
                let lead = lead_of(run, text, gaps[depth], &phrases);
                self.add_run(run, first, flat, lead, prominence, scanner);
                self.add_note_marks(&lexemes[own_lexemes..], text);
                gaps[depth] = gaps[depth].after_run();
                last_move = Some(MoveId(self.outline.moves.len() as u32 - 1));
            }
            let outcome = run
                .tokens()
                .find_map(|token| if let Token::Outcome(own) = token { Some(own) } else { None });
            if let Some(outcome) = outcome.filter(|_| *setting != Setting::Remark) {
                self.push(Event::Ending(Ending::Result(outcome)));
            }
        }
        for (at, event) in asides {
            self.push_aside(event, last_move.filter(|_| at <= done + 1));
        }
        if *setting != Setting::Remark && (is_all_moves || !has_moves) {
            self.outline.events.extend(ending_in(&text[done..]).map(Event::Ending));
        }
        self.is_unfinished = !is_all_moves
            && text.trim_end().ends_with(|last: char| last.is_alphanumeric() || last == ',');
        (lexemes, is_all_moves)
    }

    pub(super) fn push(&mut self, event: Event) {
        self.outline.events.push(event);
    }

    fn start_paragraph(&mut self, text: &str, label: Option<LineLabel>, setting: Setting) {
        self.last_runs.clear();
        let label = label.or(self.item_label.take());
        let goes_on = self.is_unfinished
            && label.is_none()
            && setting == Setting::Paragraph
            && text.starts_with(char::is_lowercase);
        self.push(Event::Paragraph { label, goes_on });
    }

    /// The events of a paragraph that are not notation, each with its offset. `events` has those
    /// that its words stand for.
    fn asides(&mut self, flat: &Flat<'_>, mut events: Vec<(usize, Event)>) -> Vec<(usize, Event)> {
        for &(at, object) in &flat.objects {
            let event = match object {
                Inline::Picture(picture) if !picture.is_decorative => Some(Event::Picture),
                Inline::NoteCall(label) if label.is_linked_back => {
                    Some(note_call(Marker::Footnote(label.number), None))
                }
                Inline::Pin(place, span) => {
                    self.pin(place, *span).map(|pin| Event::Pin(Box::new(pin)))
                }
                _ => None,
            };
            events.extend(event.map(|event| (at, event)));
        }
        events.sort_by_key(|(at, _)| *at);
        events
    }

    /// `touched_move` is the move that stands straight before the event.
    fn push_aside(&mut self, event: Event, touched_move: Option<MoveId>) {
        self.push(match event {
            Event::NoteCall(call) => note_call(call.marker, touched_move),
            other => other,
        });
    }

    fn pin(&mut self, place: &str, span: Span) -> Option<Pin> {
        let position = if place == "start" {
            Ok(Setup::initial().into())
        } else {
            GivenPosition::from_fen(place)
        };
        let pin = leading_name(place).map(Pin::Name).or(position.ok().map(Pin::Position));
        if pin.is_none() {
            let cause = "it needs a FEN, a name such as Diagram 12, or the word start";
            self.findings.push(malformed(span, "rotnbook:from comment", cause));
        }
        pin
    }

    fn bracket(&mut self, sign: &str, gaps: &mut Gaps) {
        if matches!(sign, "(" | "[" | "{") {
            let bracket = if sign == "[" { Bracket::Square } else { Bracket::Round };
            self.push(Event::Open(bracket, gaps[gaps.len() - 1].tie()));
            gaps.push(Gap::default());
        } else {
            gaps.truncate((gaps.len() - 1).max(1));
            self.push(Event::Close);
        }
    }

    /// Gives each move of `run` its id.
    pub(super) fn add_lexemes(
        &mut self,
        run: &TokenRun,
        is_score: bool,
        lexemes: &mut Vec<Lexeme>,
    ) {
        for (index, (item, span)) in run.items.iter().enumerate() {
            let token = match *item {
                RunItem::Move(printed) => Token::Move(self.outline.add_move(printed)),
                RunItem::Other(token) => token,
            };
            let mut lexeme = Lexeme::new(token, span.clone());
            lexeme.starts_run = index == 0;
            lexeme.is_score = is_score;
            lexemes.push(lexeme);
        }
    }

    fn add_run(
        &mut self,
        run: &TokenRun,
        first: MoveId,
        flat: &Flat<'_>,
        mut lead: Lead,
        prominence: Prominence,
        scanner: &Scanner,
    ) {
        let span = run.span();
        let side = stated_side(run, scanner);
        let (before, after) = (&flat.text[..span.start], &flat.text[span.end..]);
        lead.suggests_black = run.start.is_some()
            && side.is_none()
            && (run.has_dash || suggests_black(before, after));
        let first_move = run.items.iter().find(|(item, _)| matches!(item, RunItem::Move(_)));
        self.last_runs.push((self.outline.events.len(), flat.place(span.start)));
        self.outline.add_run(MoveRun {
            moves: first.0..self.outline.moves.len() as u32,
            number: run.start.map(|start| start.number() as u16),
            side,
            prominence,
            is_bold: first_move.is_some_and(|(_, own)| flat.is_bold(own.end - 1)),
            has_doubtful_number: self.has_doubtful_numbers,
            lead,
        });
    }

    fn add_note_marks(&mut self, lexemes: &[Lexeme], text: &str) {
        let mut last_move = None;
        for lexeme in lexemes {
            last_move = lexeme.move_id().or(last_move);
            if lexeme.token == Token::NoteMark {
                let label =
                    LineLabel::new(text[lexeme.range()].trim_matches(['/', '(', ')', '[', ']']));
                self.push(note_call(Marker::Printed(label), last_move));
            }
        }
    }
}

/// Who makes the first move of `run`, if the notation itself says so. A plain number before one
/// move leaves that to the habits of the book.
fn stated_side(run: &TokenRun, scanner: &Scanner) -> Option<Color> {
    // In `21. - Txe4 fxe4` the dash may stand for White's move, and only a second number tells.
    let is_surely_whites = if run.has_dash {
        run.tokens().filter(|token| matches!(token, Token::Number(_))).count() > 1
    } else {
        run.move_count > 1
    };
    match run.start.map(|start| start.side()) {
        Some(Color::Black) => Some(Color::Black),
        Some(Color::White) if is_surely_whites || scanner.black_column.is_some() => {
            Some(Color::White)
        }
        _ => run.starts_black.then_some(Color::Black),
    }
}

/// What the words of `text` say of `run`.
fn lead_of(run: &TokenRun, text: &str, gap: Gap, phrases: &[(usize, Phrase)]) -> Lead {
    let span = run.span();
    let mut lead = gap.lead(&text[..span.start], &text[span.end..], run.start.is_some());
    lead.is_of_other_position = phrases
        .iter()
        .any(|&(at, phrase)| phrase == Phrase::OtherPosition && is_in_sentence_of(&span, text, at));
    lead
}

fn note_call(marker: Marker, after: Option<MoveId>) -> Event {
    Event::NoteCall(Box::new(NoteCall { marker, after }))
}

fn add_notation(text: &mut Vec<Inline>, lexemes: Box<[Lexeme]>, later_move: Option<MoveId>) {
    if !lexemes.is_empty() {
        let content = std::mem::take(text);
        *text = vec![Inline::Notated(Box::new(Notated { content, lexemes, later_move }))];
    }
}

/// In a line of plain text, what spaces have set off to the right half of the page is Black's.
fn typed_black_column(text: &str) -> Option<(usize, usize)> {
    const HALF_A_LINE: usize = 36;
    const GAP: &str = "    ";
    if !(HALF_A_LINE..3 * HALF_A_LINE).contains(&text.len()) {
        return None;
    }
    text.contains(GAP).then_some(())?;
    let start = text.trim_end().rfind(GAP)? + GAP.len();
    let has_two_columns = !text[..start].trim().contains(GAP) && !text.contains('\n');
    (start >= HALF_A_LINE && has_two_columns).then_some((start, text.len()))
}

/// A pin in the middle of a run, as in `1. e4 e5 <!-- … --> 2. Ra7`, starts another.
fn split_at_pins(found: &mut ScannedItems, flat: &Flat<'_>) {
    for (at, _) in flat.objects.iter().filter(|(_, object)| matches!(object, Inline::Pin(..))) {
        let index = found.partition_point(|item| item.span().end <= *at);
        if let Some(Scanned::Run(run)) = found.get_mut(index)
            && let Some(rest) = run.split_off(*at)
        {
            found.insert(index + 1, Scanned::Run(rest));
        }
    }
}

fn is_recognised(content: &[Inline]) -> bool {
    content.iter().any(|inline| match inline {
        Inline::Text(run) => {
            run.format.as_ref().is_some_and(|own| own.font.as_deref() == Some(RECOGNISED_FONT))
        }
        other => is_recognised(other.children()),
    })
}

fn starts_with_king(run: &TokenRun) -> bool {
    let first = run.moves().next().map(|(written, _)| written.form);
    run.start.is_none()
        && matches!(first, Some(Form::Algebraic(own)) if own.role == Some(Role::King))
}

/// The lexemes of the cell that is this part of its row.
fn within(lexemes: &[Lexeme], cell: Range<usize>) -> Box<[Lexeme]> {
    let first = lexemes.partition_point(|lexeme| lexeme.range().end <= cell.start);
    let inside = lexemes[first..].iter().take_while(|lexeme| lexeme.range().start < cell.end);
    inside.map(|lexeme| lexeme.within(cell.clone())).collect()
}
