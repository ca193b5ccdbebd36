//! All of a book that bears on its moves, in reading order, with no text in it.

use std::ops::Range;

use shakmaty::{Board, Chess, Color, Move, Role, Square};

use crate::book::{DiagramId, DiagramName, MoveId};
use crate::chess::{GivenPosition, Outcome, Ply, Printed};

#[derive(Debug, Default)]
pub(crate) struct Outline {
    pub(crate) events: Vec<Event>,
    /// They are much larger than the other events, and so have a list of their own.
    pub(super) runs: Vec<MoveRun>,
    /// What is printed for each half-move, by its id. Of some, nothing can be read.
    pub(crate) moves: Vec<Option<Printed>>,
    /// How many [`OutlineDiagram`]s it has events for.
    pub(super) diagram_count: u32,
}

/// What has been added to the ids of one part of a book, to make them ids of the whole.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Offsets {
    pub(super) moves: u32,
    pub(super) diagrams: u32,
}

impl Offsets {
    pub(crate) fn of_move(self, id: MoveId) -> MoveId {
        MoveId(id.0 + self.moves)
    }
}

impl Outline {
    pub(crate) fn add_move(&mut self, printed: Option<Printed>) -> MoveId {
        self.moves.push(printed);
        MoveId(self.moves.len() as u32 - 1)
    }

    pub(crate) fn add_diagram(&mut self) -> DiagramId {
        self.diagram_count += 1;
        DiagramId(self.diagram_count - 1)
    }

    pub(crate) fn add_run(&mut self, run: MoveRun) {
        self.events.push(Event::Run(self.runs.len()));
        self.runs.push(run);
    }

    /// Makes room for all to become `times` as long.
    pub(super) fn reserve_times(&mut self, times: usize) {
        self.events.reserve((times - 1) * self.events.len());
        self.runs.reserve((times - 1) * self.runs.len());
        self.moves.reserve((times - 1) * self.moves.len());
    }

    /// Adds the next part of a book, which has been outlined by itself.
    pub(super) fn append(&mut self, mut part: Self) -> Offsets {
        let offsets = Offsets { moves: self.moves.len() as u32, diagrams: self.diagram_count };
        if self.events.is_empty() && self.moves.is_empty() {
            *self = part;
            return offsets;
        }
        for event in &mut part.events {
            match event {
                Event::Run(index) => *index += self.runs.len(),
                Event::Diagram(id) => id.0 += offsets.diagrams,
                Event::NoteCall(call) => call.after = call.after.map(|id| offsets.of_move(id)),
                _ => {}
            }
        }
        for run in &mut part.runs {
            run.moves = run.moves.start + offsets.moves..run.moves.end + offsets.moves;
        }
        self.runs.append(&mut part.runs);
        self.events.append(&mut part.events);
        self.moves.append(&mut part.moves);
        self.diagram_count += part.diagram_count;
        offsets
    }
}

/// The events that the follower has yet to come to.
#[derive(Clone, Copy)]
pub(super) struct Later<'a> {
    pub(super) events: &'a [Event],
    /// All runs, to which those events refer.
    pub(super) runs: &'a [MoveRun],
}

#[derive(Debug)]
pub(crate) enum Event {
    /// With its index among the runs.
    Run(usize),
    Heading {
        is_chapter: bool,
        is_solutions: bool,
    },
    /// The title of a game, which ends the one before. Titles are counted from 0.
    Title,
    /// A paragraph or a row starts.
    /// `goes_on` is whether a page or a column has broken the last one.
    Paragraph {
        label: Option<LineLabel>,
        goes_on: bool,
    },
    Open(Bracket, Tie),
    Close,
    Diagram(DiagramId),
    /// A picture that may show a position, which is not known.
    Picture,
    /// "Problem 7" at the start of a paragraph: the text turns to that diagram.
    Topic(Topic),
    /// "Seventh problem" in the same place. It counts only if it introduces an exercise, or its
    /// solution.
    Ordinal(Topic),
    /// A line such as "Solutions:" that is no heading.
    SolutionsLine {
        /// Only under "Solutions:", and not under "Solution:", do numbers name exercises.
        is_plural: bool,
    },
    NoteCall(Box<NoteCall>),
    /// The own events of the footnote with this number stand between these two.
    FootnoteStart(usize),
    FootnoteEnd,
    /// The author's word on where the next run starts.
    Pin(Box<Pin>),
    /// Words such as "without the pawn on h3", after which the position is not the one
    /// that we have.
    Change,
    /// "With the king on e6", which is such a change unless a king does stand there.
    Premise(Premise),
    /// Words such as "at the odds of a knight", which hold for the next game even if they stand in
    /// brackets.
    Odds,
    /// "With Black to move".
    ToMove(Color),
    Stipulation(Stipulation),
    Ending(Ending),
    /// A step of a game whose moves are given, as those of a PGN are.
    Given(GivenStep),
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Topic {
    pub(crate) name: DiagramName,
    /// Whether a move comes straight after it, as in "Problem 7: 3. Rxd7".
    pub(crate) leads_to_move: bool,
}

/// A man that the words put on a square.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Premise {
    pub(crate) role: Role,
    pub(crate) side: Option<Color>,
    pub(crate) square: Square,
}

impl Premise {
    pub(super) fn holds_on(self, board: &Board) -> bool {
        board.piece_at(self.square).is_some_and(|man| {
            man.role == self.role && self.side.is_none_or(|side| side == man.color)
        })
    }
}

#[derive(Debug)]
pub(crate) struct NoteCall {
    pub(crate) marker: Marker,
    /// The move that it stands at.
    pub(crate) after: Option<MoveId>,
}

/// Moves that follow each other with nothing but numbers and signs between them.
#[derive(Debug)]
pub(crate) struct MoveRun {
    pub(crate) moves: Range<u32>,
    /// The number of its first move, and who makes that, as far as the text says.
    pub(crate) number: Option<u16>,
    pub(crate) side: Option<Color>,
    pub(crate) prominence: Prominence,
    pub(crate) is_bold: bool,
    /// Whether it stands in a list that numbers every item 1, so that its number may be any.
    pub(crate) has_doubtful_number: bool,
    pub(crate) lead: Lead,
}

impl MoveRun {
    pub(super) fn len(&self) -> usize {
        self.moves.len()
    }

    /// The ply of its first move, if it has a number. A plain number is taken for White's.
    pub(super) fn ply(&self) -> Option<Ply> {
        Some(Ply::new(self.number?.into(), self.side.unwrap_or(Color::White)))
    }

    pub(super) fn ids(&self) -> impl Iterator<Item = MoveId> + Clone + use<> {
        self.moves.clone().map(MoveId)
    }

    /// A score with a row for each move is one run, since `1. e4 e5` alone says little of where it
    /// starts. The events of the rows after this one are taken off `later`.
    pub(super) fn with_next_rows(&self, later: &mut Later<'_>) -> Self {
        let mut score = Self { moves: self.moves.clone(), ..*self };
        let (Some(number), Some(Color::White)) = (self.number, self.side) else { return score };
        while let [Event::Paragraph { label: None, .. }, Event::Run(next), rest @ ..]
        | [Event::Run(next), rest @ ..] = later.events
            && let next = &later.runs[*next]
            && score.len().is_multiple_of(2)
            && next.number.map(usize::from) == Some(usize::from(number) + score.len() / 2)
            && next.side != Some(Color::Black)
            && next.moves.start == score.moves.end
            && [self, next].iter().all(|row| row.prominence == Prominence::Alone)
            && (next.is_bold, next.has_doubtful_number) == (self.is_bold, self.has_doubtful_number)
        {
            score.moves.end = next.moves.end;
            later.events = rest;
        }
        score
    }
}

/// How much a run stands out from the text.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Prominence {
    InSentence,
    /// It has its paragraph, item or row to itself.
    Alone,
    Heading,
    /// It is in a caption, a footnote or a PGN comment, and so is never the main line.
    Remark,
}

/// What the words around a run say of it.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Lead {
    pub(crate) tie: Tie,
    /// "Threatening 12. Qh5".
    pub(crate) is_threat: bool,
    /// "The threat was 12. Qh5", which may mean any earlier moment.
    pub(crate) is_past: bool,
    /// "If 12. Qh5", "after 12. Qh5" or "instead 12. Qh5".
    pub(crate) is_supposed: bool,
    /// "If he takes the knight, 12. Qh5": a move that is given only in words comes before it.
    pub(crate) follows_words: bool,
    pub(crate) intent: Intent,
    /// Its sentence names another time, as "on move 5" and "often" do.
    pub(crate) is_elsewhen: bool,
    /// "Much later, 25. h3" and "earlier he had missed 18. h3": it is several moves from here.
    pub(crate) is_moves_away: bool,
    /// "In a similar position, 17. a3 was played."
    pub(crate) is_of_other_position: bool,
    /// "Nf3 or Nc3" and "Nf3 (Nc3)", with no other word before it.
    pub(crate) is_bare_choice: bool,
    /// "The key is Ra6".
    pub(crate) is_key: bool,
    /// The side that its clause names.
    pub(crate) side: Option<Color>,
    /// Whether that side is the one that plays it, as in "White can play Nf3".
    pub(crate) names_mover: bool,
    /// Whether it is one move with a plain number, and what stands around it suggests Black.
    pub(crate) suggests_black: bool,
    /// The diagram that its sentence names.
    pub(crate) mention: Option<DiagramName>,
}

/// When the words say that a move with no number is made.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Intent {
    #[default]
    Unstated,
    /// "Nf3 was better" or "he could have played Nf3": in the place of the last move.
    Instead,
    /// "If Nf3" or "he cannot play Nf3": in the place of the last move, or in reply to it.
    Supposed,
    /// "If now Nf3": after the last move, by either side.
    Now,
    /// "If then Nf3": in reply to the side line of the sentence before.
    Then,
    /// "Intending Nf3": the next move of the side that has just moved.
    Intended,
    /// "To prevent Nf3" or "the threat was Nf3": what the last move was made against.
    Prevented,
    /// "Is met by Nf3" or "fails because of Nf3": the reply to the run before it.
    Answer,
    /// "And Nf3": the reply to the run before it, or the move after that reply.
    Sequel,
    /// "Followed by Nf3": the same, but after a single move it is of the same side.
    FollowUp,
}

impl Intent {
    pub(super) fn is_sequel(self) -> bool {
        matches!(self, Self::Sequel | Self::FollowUp)
    }
}

/// How a run is tied to the one before it at the same depth of brackets.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Tie {
    /// It is the first of its paragraph or bracket.
    #[default]
    First,
    /// A few words at most lie between them.
    Close,
    /// "Or", "but not" or the like lies between them.
    Alternative,
    SameSentence,
    Apart,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Bracket {
    /// It ends with its paragraph at the latest.
    Round,
    /// A variation in square brackets may run over several paragraphs.
    Square,
}

/// The `b` of `b)`, the `B21` of `B21.`, the `ii` of `/ii`, or a dash.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct LineLabel([u8; 8]);

impl LineLabel {
    pub(crate) fn new(name: &str) -> Self {
        let mut bytes = [0; 8];
        for (byte, letter) in bytes.iter_mut().zip(name.bytes()) {
            *byte = letter;
        }
        Self(bytes)
    }

    fn name(&self) -> &[u8] {
        self.0.split(|&byte| byte == 0).next().unwrap_or_default()
    }

    /// Whether this is `B21` and `outer` is `B` or `B2`.
    pub(super) fn is_under(&self, outer: &Self) -> bool {
        self != outer && self.name().starts_with(outer.name()) && !self.is_roman()
    }

    /// Whether two labels count in the same way, as `a` and `b` do, or `B1` and `B2`.
    pub(super) fn is_sibling_of(&self, other: &Self) -> bool {
        let shape = |label: &Self| {
            label.0.map(|byte| (byte.is_ascii_digit(), byte.is_ascii_uppercase(), byte == 0))
        };
        shape(self) == shape(other) || self.is_roman() && other.is_roman()
    }

    fn is_roman(&self) -> bool {
        self.name().iter().all(|byte| b"ivx".contains(byte))
    }
}

/// What ties a note to the place that it is about.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Marker {
    Footnote(usize),
    /// `/i` or `(a)` after a move. Its note is a paragraph with the same label.
    Printed(LineLabel),
}

#[derive(Debug, Clone)]
pub(crate) enum Pin {
    Position(GivenPosition),
    Name(DiagramName),
}

/// What a problem asks for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Stipulation {
    /// "Mate in two", "Win" or "Draw", in which White starts with move 1.
    Direct,
    /// `h#2`. Black's move is written first, where any other text has White's.
    Helpmate,
    /// A heading "Helpmates", which says so of every problem under it.
    Helpmates,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Ending {
    Result(Outcome),
    /// "Resigns" in the place of a move.
    Resignation,
    /// "And wins", which does not say who.
    Unspecified,
}

#[derive(Debug)]
pub(crate) enum GivenStep {
    /// A game starts, from this position if moves can be played on it.
    Start(Option<Box<Chess>>),
    Move(Move),
    Pass,
    /// A move that has no board. Nor have those after it.
    Unplayed,
    /// A variation in place of the last move stands between these two.
    VariationStart,
    VariationEnd,
}

/// What is known of a diagram. Moves may refer to one that stands later in the book, so those of
/// the whole book are listed before any of it is outlined.
#[derive(Debug, Clone)]
pub(crate) struct OutlineDiagram {
    pub(crate) sight: Sight,
    /// Its position as seen from the other side, if nothing but custom says that it is not.
    pub(crate) turned: Option<Box<GivenPosition>>,
    pub(crate) names: Vec<DiagramName>,
    /// The number of the exercise whose paragraph introduces it.
    pub(crate) introduced_as: Option<u32>,
    /// Whether its position has been read out of a picture, and nobody has checked that.
    pub(crate) is_read: bool,
}

/// What is known of a diagram before any move is played.
#[derive(Debug, Clone)]
pub(crate) enum Sight {
    Position(GivenPosition),
    /// What a doubtful picture most likely shows. It counts only if the moves lead there.
    Guesses(Vec<Board>),
    /// `[#]`, which asks for the position after the moves so far.
    AfterMoves,
}
