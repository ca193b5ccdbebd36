//! Decides about every move and diagram, once the whole book has had its say.

use std::collections::HashSet;

use shakmaty::Position as _;
use smallvec::SmallVec;

use super::boards::DiagramUse;
use super::games::{DiagramVerdict, Games, MainLine, Objection};
use super::line::{LineId, LineReading, TextLine, closest};
use super::scene::Scene;
use super::tree::{Edge, NodeId, Tree};
use crate::book::MoveId;
use crate::chess::Ply;

/// What has become of a node.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Standing {
    /// Every reading through it has been contradicted.
    Refuted,
    /// A reading through it is left, in a line that has not been proven.
    Possible,
    Proven,
}

type Nodes = SmallVec<[NodeId; 2]>;

pub(super) fn conclude(mut scene: Scene<'_>) -> Games {
    let mut standings = vec![Standing::Refuted; scene.player.tree.len()];
    let mut main_lines = Vec::new();
    // A line branches only from earlier ones, so their standing is known by the time it comes.
    for id in (0..scene.lines.len() as u32).map(LineId) {
        let (line, tree) = (scene.line(id), &scene.player.tree);
        let (open, _) = surviving(line, &line.readings, tree, &standings);
        mark(&open, line.start, Standing::Possible, tree, &mut standings);
        let (ends, starts) = surviving(line, &line.proven, tree, &standings);
        if starts.iter().all(|&start| standing_of(start, tree, &standings) < Standing::Proven) {
            mark(&ends, line.start, Standing::Possible, tree, &mut standings);
            continue;
        }
        mark(&ends, line.start, Standing::Proven, tree, &mut standings);
        if line.is_main {
            let outcome = line.outcome.filter(|_| line.is_certain());
            main_lines.extend(ends.iter().map(|&end| MainLine { end, title: line.title, outcome }));
        }
        let start = line.start;
        rule_on(&mut scene, ends, start);
    }
    doubt_recognised(&mut scene, &standings);
    let losses = losses(&scene);
    let uses = std::mem::take(&mut scene.boards.uses);
    let plies = starting_plies(&scene, &standings);
    let diagrams = uses.iter().map(|own| verdict(&mut scene, own, &standings, &plies)).collect();
    let Scene { player, rulings, .. } = scene;
    Games {
        moves: player.moves,
        tree: player.tree,
        habits: player.habits,
        rulings,
        diagrams,
        main_lines,
        losses,
    }
}

/// The standing of a node from which a line starts. Stand-ins for moves that the text leaves out,
/// and passes, belong to no line, and so have that of the node before them.
fn standing_of(start: NodeId, tree: &Tree, standings: &[Standing]) -> Standing {
    let is_own = |&node: &NodeId| {
        standings[node.index()] > Standing::Refuted || tree[node].token().is_some()
    };
    tree.ancestry(start).find(is_own).map_or(Standing::Proven, |node| standings[node.index()])
}

/// The ends and the starts of the closest among those readings whose start has not been refuted.
fn surviving(
    line: &TextLine,
    readings: &[LineReading],
    tree: &Tree,
    standings: &[Standing],
) -> (Nodes, Nodes) {
    let (mut ends, mut starts, mut least) = (Nodes::new(), Nodes::new(), u8::MAX);
    for reading in readings {
        let Some(start) = tree.at(reading.node, line.start) else { continue };
        if reading.penalty > least || standing_of(start, tree, standings) == Standing::Refuted {
            continue;
        }
        if reading.penalty < least {
            least = reading.penalty;
            ends.clear();
            starts.clear();
        }
        ends.push(reading.node);
        starts.push(start);
    }
    (ends, starts)
}

fn mark(ends: &[NodeId], start: Ply, standing: Standing, tree: &Tree, standings: &mut [Standing]) {
    for &end in ends {
        for node in tree.ancestry(end).take_while(|&node| tree[node].ply > start) {
            if standings[node.index()] >= standing {
                break;
            }
            standings[node.index()] = standing;
        }
    }
}

/// Goes back from the ends of a proven line's readings, and plays each move on which all agree.
fn rule_on(scene: &mut Scene<'_>, mut nodes: Nodes, start: Ply) {
    while let Some(&first) = nodes.first().filter(|&&first| scene.player.tree[first].ply > start) {
        let node = scene.player.tree[first];
        if let (Some(token), Edge::Move(..)) = (node.token(), node.edge) {
            let (is_agreed, is_settled) = agreement(scene, &nodes);
            let is_unreadable = scene.player.printed(token).is_none();
            let ruling = &mut scene.rulings[token.0 as usize];
            ruling.node = is_agreed.then_some(first);
            ruling.is_settled = is_settled;
            ruling.side = Some(!node.ply.side());
            ruling.objection = match ruling.objection {
                _ if is_unreadable => Some(Objection::Unreadable),
                objection if node.is_guess => objection,
                _ if !is_agreed => Some(Objection::Ambiguous),
                _ => None,
            };
        }
        nodes.retain(|node| {
            let parent = scene.player.tree[*node].parent();
            *node = parent.unwrap_or(*node);
            parent.is_some()
        });
        nodes.dedup();
    }
}

/// Whether the same move leads to each of `nodes` and sounds the same, and whether it is also made
/// on the same board.
fn agreement(scene: &mut Scene<'_>, nodes: &[NodeId]) -> (bool, bool) {
    let move_to = |tree: &Tree, node: NodeId| match tree[node].edge {
        Edge::Move(_, chosen) => Some(chosen),
        _ => None,
    };
    let tree = &scene.player.tree;
    let [first, others @ ..] = nodes else { return (false, false) };
    if others.is_empty() {
        return (true, true);
    }
    if others.iter().any(|&other| move_to(tree, other) != move_to(tree, *first)) {
        return (false, false);
    }
    let board = scene.player.state(*first).board;
    let ending = |board: &shakmaty::Chess| (board.is_check(), board.is_checkmate());
    let mut is_settled = true;
    for &other in others {
        let other = scene.player.state(other).board;
        if ending(&other) != ending(&board) {
            return (false, false);
        }
        is_settled &= other.board() == board.board();
    }
    (true, is_settled)
}

/// A move that a machine has recognised is played only if a later move or a diagram bears it out.
fn doubt_recognised(scene: &mut Scene<'_>, standings: &[Standing]) {
    let moves = &scene.player.moves;
    if !moves.iter().flatten().any(|printed| printed.is_recognised) {
        return;
    }
    let tree = &scene.player.tree;
    let mut borne_out: HashSet<NodeId> =
        scene.boards.uses.iter().flat_map(|own| own.shows.clone()).collect();
    for node in scene.rulings.iter().filter_map(|ruling| ruling.node) {
        if standings[node.index()] == Standing::Proven && !tree[node].is_guess {
            borne_out.extend(tree[node].parent());
        }
    }
    for (ruling, printed) in scene.rulings.iter_mut().zip(moves) {
        // No misread move is a mate by chance.
        let is_doubtful =
            printed.is_some_and(|own| own.is_recognised && !own.written.claims_mate());
        if is_doubtful
            && ruling.objection.is_none()
            && !ruling.node.is_some_and(|node| borne_out.contains(&node))
        {
            ruling.objection = Some(Objection::Unproven);
            ruling.node = None;
        }
    }
}

/// The moves at which a main line that was being followed is lost.
fn losses(scene: &Scene<'_>) -> Vec<(MoveId, Option<Ply>)> {
    let mains: Vec<&TextLine> = scene.lines.iter().filter(|line| line.is_main).collect();
    let mut losses = Vec::new();
    for (index, line) in mains.iter().enumerate() {
        let has_begun =
            line.proven.first().is_some_and(|own| scene.player.tree[own.node].ply > line.start);
        let Some(id) = line.first_unproven.filter(|_| has_begun) else { continue };
        // One last move that is not played loses nothing that would come after it.
        if line.proven.first().is_some_and(|own| scene.player.tree[own.node].ply.next() == line.end)
        {
            continue;
        }
        let next =
            mains.get(index + 1).filter(|next| next.start == line.end && !next.proven.is_empty());
        losses.push((id, next.map(|next| next.start)));
    }
    losses.sort();
    losses
}

/// Each root from which a line starts that is certain from its very first move, and is no mere
/// possibility, in order.
fn starting_plies(scene: &Scene<'_>, standings: &[Standing]) -> Vec<NodeId> {
    let tree = &scene.player.tree;
    let mut roots = Vec::new();
    for line in scene.lines.iter().filter(|line| line.is_main || !line.is_supposed) {
        let firsts: Nodes =
            closest(&line.proven).filter_map(|own| tree.at(own.node, line.start.next())).collect();
        let is_certain = |first: &&NodeId| {
            standings[first.index()] == Standing::Proven
                && !tree[**first].is_guess
                && firsts.iter().all(|&other| tree[other].parent() == tree[**first].parent())
        };
        roots.extend(firsts.first().filter(is_certain).and_then(|&first| tree[first].parent()));
    }
    roots.sort();
    roots
}

fn game_goes_on_from(scene: &Scene<'_>, node: NodeId) -> bool {
    let tree = &scene.player.tree;
    let mains = scene.lines.iter().filter(|line| line.is_main && line.start < tree[node].ply);
    let mut ends = mains.filter_map(|line| line.proven.first()).map(|reading| reading.node);
    ends.any(|end| end != node && tree.at(end, tree[node].ply) == Some(node))
}

fn verdict(
    scene: &mut Scene<'_>,
    diagram: &DiagramUse,
    standings: &[Standing],
    roots: &[NodeId],
) -> Option<DiagramVerdict> {
    let is_proven = |node: &&NodeId| standings[node.index()] == Standing::Proven;
    let shown: Nodes = diagram.shows.iter().filter(is_proven).copied().collect();
    if let [node, others @ ..] = &shown[..] {
        let board = scene.player.state(*node).board;
        if others.iter().any(|&other| scene.player.state(other).board != board) {
            return None;
        }
        let tree = &scene.player.tree;
        let is_proof = tree.ancestry(*node).all(|node| !tree[node].is_guess);
        return Some(DiagramVerdict::Replayed {
            position: Box::new(tree.position(*node, &board)),
            is_proof,
        });
    }
    if let Some(man) = diagram.lacks {
        return Some(DiagramVerdict::Lacks(man));
    }
    let passed_by = diagram.is_ahead_of.filter(|&node| {
        diagram.shows.is_empty() && diagram.started.is_none() && game_goes_on_from(scene, node)
    });
    if let Some(&node) = diagram.nearly_shows.or(passed_by).as_ref().filter(is_proven) {
        let board = scene.player.state(node).board;
        return Some(DiagramVerdict::NearMiss(Box::new(scene.player.tree.position(node, &board))));
    }
    let started = diagram.roots.iter().filter(|root| roots.binary_search(root).is_ok());
    let plies: SmallVec<[Ply; 2]> = started.map(|&root| scene.player.tree[root].ply).collect();
    if diagram.is_turned {
        let root = *diagram.roots.first()?;
        let board = scene.player.state(root).board;
        let position = Box::new(scene.player.tree.position(root, &board));
        return Some(DiagramVerdict::Replayed { position, is_proof: false });
    }
    let first = *plies.first()?;
    plies.iter().all(|ply| ply.side() == first.side()).then_some(DiagramVerdict::Starts(first))
}
