//! Where the structure of the text lets a numbered run start.
//!
//! Each function asks the clearest signs first, and the first that says anything decides. Whether
//! the moves are legal plays no part here.

use shakmaty::Chess;

use super::anchor::{Anchor, LineId, Standing};
use super::certainty::{Proof, TextLine};
use super::events::{Prominence, RunEvent, Tie};
use super::run::is_old_style;
use super::scene::{Distance, LastRun, Scene};
use crate::book::Basis;
use crate::chess::Ply;

/// `anchors`, unless there are none.
fn some(anchors: impl IntoIterator<Item = Anchor>) -> Option<Vec<Anchor>> {
    Some(Vec::from_iter(anchors)).filter(|anchors| !anchors.is_empty())
}

impl Scene {
    /// For a run that stands by itself or in bold.
    pub(super) fn main_anchors(&mut self, run: &RunEvent, ply: Ply) -> Vec<Anchor> {
        (some(self.by_label(ply)))
            .or_else(|| some(self.unused_diagram(ply)))
            .or_else(|| some(self.going_on_or_back(ply)))
            .or_else(|| some(self.first_move(ply, true)))
            .or_else(|| {
                some(
                    self.asides
                        .iter()
                        .filter(|&&id| self.lines[id].end == ply)
                        .filter_map(|&id| self.on_line(id, ply, Basis::Variation))
                        .filter(|anchor| !anchor.nodes.is_empty()),
                )
            })
            .or_else(|| some(self.after_gap(ply)))
            .or_else(|| some(self.branching(run, ply)))
            .unwrap_or_else(|| self.by_diagram(ply, true))
    }

    /// For a run inside a sentence.
    pub(super) fn aside_anchors(&mut self, run: &RunEvent, ply: Ply) -> Vec<Anchor> {
        (some(self.threatened(run).filter(|anchor| self.tree[anchor.nodes[0]].ply == ply)))
            .or_else(|| some(self.by_sentence(run, ply)))
            .or_else(|| some(self.by_bracket(ply)))
            .or_else(|| some(self.by_label(ply).filter(|_| run.tie == Tie::First)))
            .or_else(|| some(self.first_move(ply, false)))
            .or_else(|| some(self.left_open(run, ply).then(Anchor::unknown)))
            .or_else(|| some(self.in_game_or_note(ply)))
            .unwrap_or_else(|| self.by_diagram(ply, false))
    }

    fn on_line(&self, line: LineId, ply: Ply, basis: Basis) -> Option<Anchor> {
        Some(Anchor::new(basis, self.lines[line].at(&self.tree, ply)?, Proof::Fits))
    }

    /// A side line covers only the plies after its own start.
    fn on_asides(&self, ply: Ply, first: LineId) -> impl Iterator<Item = Anchor> {
        let covering =
            self.asides.iter().filter(move |&&id| id >= first && self.lines[id].start < ply);
        covering.filter_map(move |&id| self.on_line(id, ply, Basis::Variation))
    }

    /// The further the main line is, the more a run must prove to belong to it.
    fn on_main(&self, ply: Ply) -> Option<Anchor> {
        let proof = match self.distance {
            _ if self.is_in_earlier_chapter => return None,
            Distance::Near => Proof::Fits,
            Distance::Section => Proof::Telling,
            Distance::Far if self.boards.in_view.is_empty() => Proof::Long,
            Distance::Far => return None,
        };
        Some(Anchor { proof, ..self.on_line(self.main?, ply, Basis::MainLine)? })
    }

    fn by_label(&self, ply: Ply) -> Option<Anchor> {
        self.on_line(
            self.line_of_label(ply).filter(|_| self.brackets.is_empty())?,
            ply,
            Basis::Label,
        )
    }

    /// Moves under a new diagram start from it. If it gives no number, it may also be only an
    /// illustration, past which the game goes on.
    fn unused_diagram(&mut self, ply: Ply) -> Vec<Anchor> {
        if !self.boards.has_unused() || ply == Ply::default() {
            return Vec::new();
        }
        let diagrams = self.boards.anchors_in_view(&mut self.tree, ply, true);
        let may_go_on = !diagrams.is_empty() && self.distance == Distance::Near;
        let game =
            self.going_on(ply).into_iter().filter(|anchor| may_go_on && !anchor.nodes.is_empty());
        game.chain(diagrams).collect()
    }

    fn going_on(&self, ply: Ply) -> Vec<Anchor> {
        let proof = match self.distance {
            Distance::Near => Proof::Given,
            Distance::Section => Proof::Fits,
            Distance::Far => Proof::Long,
        };
        // A game from the start that goes on has put the lines before it aside.
        let is_own_game =
            self.main_line().is_some_and(|main| main.start == Ply::default() && main.end == ply);
        let anchor = |id: LineId| Anchor {
            line: Some(id),
            standing: if is_own_game && Some(id) != self.main {
                Standing::Fallback
            } else {
                Standing::Equal
            },
            ..Anchor::new(Basis::MainLine, self.lines[id].readings.clone(), proof)
        };
        self.main
            .into_iter()
            .chain(self.former.iter().copied())
            .filter(|&id| self.lines[id].end == ply)
            .map(anchor)
            .collect()
    }

    /// A run that could take up a former main line may as well branch from the present one.
    fn going_on_or_back(&self, ply: Ply) -> Vec<Anchor> {
        let skips_a_reply =
            |main: &TextLine| main.start == Ply::default() && main.end.next() == ply;
        if self.main_line().is_some_and(skips_a_reply) {
            return Vec::new();
        }
        let mut anchors = self.going_on(ply);
        if anchors.first().is_some_and(|first| first.line != self.main) {
            anchors.extend(self.on_main(ply).filter(|branch| !branch.nodes.is_empty()));
        }
        anchors
    }

    /// White's first move starts from whatever the text has in view.
    fn first_move(&mut self, ply: Ply, is_main: bool) -> Vec<Anchor> {
        if ply != Ply::default() {
            return Vec::new();
        }
        let is_set_up = |anchor: &Anchor| {
            anchor.nodes.iter().any(|&root| self.tree[root].board != Chess::new())
        };
        let game = self
            .near_main()
            .filter(|_| !self.boards.has_unused() && !self.boards.has_picture)
            .and_then(|_| self.on_main(ply))
            .filter(is_set_up);
        let start = self.boards.start_anchor(&mut self.tree, is_main, game.is_some());
        let diagrams = self.boards.anchors_in_view(&mut self.tree, ply, is_main);
        let waiting = if game.is_some() {
            Vec::new()
        } else {
            self.boards.waiting_anchors(&mut self.tree, ply)
        };
        diagrams.into_iter().chain(game).chain([start]).chain(waiting).collect()
    }

    fn by_diagram(&mut self, ply: Ply, is_main: bool) -> Vec<Anchor> {
        (some(self.boards.anchors_in_view(&mut self.tree, ply, is_main)))
            .or_else(|| some(self.boards.waiting_anchors(&mut self.tree, ply)))
            .unwrap_or_else(|| Vec::from_iter(self.boards.has_picture.then(Anchor::unknown)))
    }

    /// One missing half-move may be any. Where two are, a number may be misprinted instead.
    fn after_gap(&mut self, ply: Ply) -> Option<Anchor> {
        /// Beyond this, the moves are more likely of some other game.
        const LONGEST_GAP: usize = 6;
        let id = self.near_main()?;
        let readings = self.lines[id].readings.clone();
        Some(match ply.since(self.lines[id].end).filter(|&gap| gap <= LONGEST_GAP)? {
            2 if self.lines[id].is_certain() => {
                let once = self.tree.play_any(&readings, None);
                let mut nodes = self.tree.play_any(&once, None);
                nodes.extend(self.misnumbered(ply).into_iter().flat_map(|anchor| anchor.nodes));
                Anchor::new(Basis::Gap, nodes, Proof::AfterMisprint)
            }
            _ => Anchor { line: Some(id), ..Anchor::new(Basis::Gap, readings, Proof::Fits) },
        })
    }

    /// The end of the main line, for a run whose number is one too high or too low.
    fn misnumbered(&mut self, ply: Ply) -> Option<Anchor> {
        let main = &self.lines[self.near_main()?];
        let is_off_by_one = main.end.since(ply).or(ply.since(main.end)) == Some(2);
        let end = self.tree.only(&main.readings).filter(|_| is_off_by_one && main.is_certain())?;
        let nodes = vec![self.tree.renumbered(end, ply)];
        Some(Anchor {
            standing: Standing::Fallback,
            ..Anchor::new(Basis::Gap, nodes, Proof::AfterMisprint)
        })
    }

    /// The text goes back to show another way at length.
    fn branching(&mut self, run: &RunEvent, ply: Ply) -> Vec<Anchor> {
        let mut main = self.on_main(ply);
        if let Some(main) = main
            .as_mut()
            .filter(|_| run.prominence == Prominence::Heading && self.distance == Distance::Section)
        {
            main.proof = Proof::Fits;
        }
        let main = main.or_else(|| {
            self.former.iter().rev().find_map(|&id| self.on_line(id, ply, Basis::MainLine))
        });
        let mut anchors: Vec<Anchor> = main.into_iter().chain(self.on_asides(ply, 0)).collect();
        anchors.extend(self.misnumbered(ply).filter(|_| !anchors.is_empty()));
        anchors
    }

    /// The position after a pass, if the text calls the run a threat.
    pub(super) fn threatened(&mut self, run: &RunEvent) -> Option<Anchor> {
        let line = match (self.last, run.tie) {
            _ if !run.is_threat => return None,
            (LastRun::Line(last), Tie::Close) => last,
            (LastRun::None, _)
                if let Some(bracket) =
                    self.brackets.last().filter(|bracket| bracket.is_attached) =>
            {
                bracket.outer.line()?
            }
            (LastRun::None, _) if self.asides.is_empty() && !self.boards.has_unused() => {
                self.near_main()?
            }
            _ => return None,
        };
        let end =
            self.tree.only(&self.lines[line].readings).filter(|_| self.lines[line].is_certain())?;
        let is_other_side = run.side_named.is_some_and(|side| side == self.tree[end].ply.side());
        let passed = self.tree.after_pass(end).filter(|_| !is_other_side)?;
        Some(Anchor::new(Basis::Threat, vec![passed], Proof::Fits))
    }

    fn by_sentence(&self, run: &RunEvent, ply: Ply) -> Option<Anchor> {
        let last = match (self.last, run.tie) {
            (_, Tie::First | Tie::Apart) | (LastRun::None, _) => return None,
            // No move can come before White's first.
            (LastRun::Unnumbered, tie) if tie == Tie::Alternative || ply == Ply::default() => {
                return None;
            }
            (LastRun::Unnumbered, _) => return Some(Anchor::unknown()),
            (LastRun::Line(last), _) => last,
        };
        let line = &self.lines[last];
        let is_descriptive = run.plies.iter().flatten().any(|(written, _)| is_old_style(*written));
        match run.tie {
            // In "10. Re1 and 11. Nd2", the reply between the two is left open.
            _ if ply == line.end.next() => Some(Anchor::unknown()),
            // Old books part moves by semicolons, so a number that comes twice is a misprint.
            Tie::Close
                if ply.plus(2) == line.end
                    && line.start < ply
                    && is_descriptive
                    && self.brackets.is_empty() =>
            {
                Some(Anchor::unknown())
            }
            Tie::Close if ply == line.end => self.on_line(last, ply, Basis::Variation),
            Tie::Alternative if ply < line.end => {
                self.on_line(last, ply, Basis::Variation).filter(|_| line.start <= ply)
            }
            _ => None,
        }
    }

    fn by_bracket(&self, ply: Ply) -> Vec<Anchor> {
        let Some(bracket) = self.brackets.last() else { return Vec::new() };
        let outer = || match bracket.outer {
            LastRun::Line(outer) if bracket.is_attached => self.on_line(outer, ply, Basis::Bracket),
            LastRun::Unnumbered if bracket.is_attached => Some(Anchor::unknown()),
            _ => None,
        };
        some(self.on_asides(ply, bracket.first_line)).unwrap_or_else(|| Vec::from_iter(outer()))
    }

    /// Whether the words have put some other move before `ply` than the one that a line has there.
    fn left_open(&self, run: &RunEvent, ply: Ply) -> bool {
        // The side to move does not threaten: "the threat was" means the position before the reply.
        if (run.is_threat || run.is_supposed)
            && self.main_line().is_some_and(|main| main.end == ply)
        {
            return true;
        }
        let Some(before) = ply.minus(1).filter(|_| !self.suggested.is_empty()) else {
            return false;
        };
        let takes_up_a_suggestion = |line: &TextLine| {
            let next = line.at(&self.tree, ply).unwrap_or_default();
            let nodes = line.at(&self.tree, before).unwrap_or_default();
            self.suggested.iter().any(|&written| {
                nodes.iter().any(|&node| self.tree.has_other_way(node, written, &next))
            })
        };
        let lines = self.near_main().filter(|&main| ply <= self.lines[main].end).into_iter();
        let asides = self.asides.iter().copied().filter(|&id| self.lines[id].end == before);
        lines.chain(asides).any(|id| takes_up_a_suggestion(&self.lines[id]))
    }

    /// With no clearer sign, every line that has this ply may be meant.
    fn in_game_or_note(&self, ply: Ply) -> Vec<Anchor> {
        let former = self.former.last().and_then(|&id| self.on_line(id, ply, Basis::MainLine));
        let asides: Vec<Anchor> = self.on_asides(ply, 0).collect();
        let main =
            self.on_main(ply).filter(|_| asides.is_empty() || self.distance == Distance::Near);
        main.into_iter().chain(former).chain(asides).collect()
    }
}
