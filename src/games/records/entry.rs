//! One entry of a list: a position with whatever is written beside it.

use shakmaty::Position as _;

use super::layout::{Columns, fen_start, fields, is_descriptor};
use crate::book::Diagram;
use crate::chess::{GivenPosition, Letters, fen_length, replay};
use crate::diagnostic::quoted;
use crate::rotn;
use crate::source::is_blank;

pub(crate) struct Entry {
    pub(crate) diagram: Diagram,
    /// Everything else that the entry says, by name.
    pub(super) fields: Vec<(String, String)>,
}

/// A FEN, and whatever follows it: EPD operations or a caption.
fn epd(line: &str) -> Result<Entry, String> {
    let entry = |position| Entry { diagram: Diagram::new(position), fields: Vec::new() };
    let line = line.strip_prefix('"').and_then(|quoted| quoted.strip_suffix('"')).unwrap_or(line);
    let fault = match GivenPosition::from_fen(line) {
        Ok(position) => return Ok(entry(position)),
        Err(fault) => fault,
    };
    let (label, line) = line.split_at(fen_start(line).ok_or_else(|| fault.clone())?);
    let (fen, rest) = line.split_at(fen_length(line).unwrap_or(0));
    let rest = if label.ends_with('"') { rest.trim_start_matches(['"', ',']) } else { rest };
    // A short FEN followed by a word is more likely to have a bad field than a caption.
    if fen.split_whitespace().count() < 4
        && !rest.is_empty()
        && !rest.trim_start().starts_with([';', '#', ','])
    {
        return Err(fault);
    }
    let mut entry = entry(GivenPosition::from_fen(fen)?);
    entry.diagram.add_caption(
        label.trim_end_matches([' ', '\t', '"', ':', '.', ')']).trim_end_matches("FEN"),
    );
    let (mut is_quoted, mut last) = (false, ' ');
    let ends_operation = |symbol| {
        is_quoted ^= std::mem::replace(&mut last, symbol) != '\\' && symbol == '"';
        symbol == ';' && !is_quoted
    };
    for operation in
        rest.split(ends_operation).map(str::trim).filter(|operation| !operation.is_empty())
    {
        let (opcode, operand) = operation.split_once(is_blank).unwrap_or((operation, ""));
        let operand = operand.trim();
        let operand = &operand
            .strip_prefix('"')
            .and_then(|rest| rest.strip_suffix('"'))
            .unwrap_or(operand)
            .replace("\\\"", "\"");
        match (opcode, operand.parse(), entry.diagram.position_mut()) {
            ("hmvc", Ok(clock), Some(position)) => position.setup.halfmoves = clock,
            ("fmvn", Ok(number), Some(position)) => position.set_number(number),
            ("id" | "c0", ..) => entry.diagram.add_caption(operand),
            _ if rest.trim_end().ends_with(';') || ["bm", "am"].contains(&opcode) => {
                entry.fields.push((opcode.into(), operand.into()))
            }
            _ => entry.diagram.add_caption(operation.trim_start_matches(['#', ',', '-', ' '])),
        }
    }
    Ok(entry)
}

/// A ROTN block, or else a FEN with whatever follows it.
pub(super) fn rotn_or_epd(text: &str) -> Result<Entry, String> {
    if !is_descriptor(text) {
        return epd(text);
    }
    let (reading, length) = rotn::read(text);
    let diagram = reading?.into();
    if text[length..].contains(char::is_alphanumeric) {
        return Err(format!("{} follows its last descriptor", quoted(&text[length..])));
    }
    Ok(Entry { diagram, fields: Vec::new() })
}

/// The position in one cell of a table. The error says why it is none.
pub(crate) fn diagram_in_cell(cell: &str) -> Result<Diagram, String> {
    let mut diagram = rotn_or_epd(cell)?.diagram;
    if let Some(position) = diagram.position_mut() {
        position.infer_turn();
    }
    Ok(diagram)
}

pub(super) fn table_entry(columns: &Columns, row: &str) -> Result<Entry, String> {
    let values = fields(row, columns.separator);
    let fen = values.get(columns.fen).ok_or("this row has too few columns")?;
    let mut entry = rotn_or_epd(fen)?;
    for (index, value) in values
        .into_iter()
        .enumerate()
        .filter(|(index, value)| *index != columns.fen && !value.is_empty())
    {
        let name = columns.names.get(index).map_or("", String::as_str);
        let captions = ["", "id", "puzzleid", "title", "caption", "name", "description"];
        if captions.iter().any(|caption| name.eq_ignore_ascii_case(caption)) {
            entry.diagram.add_caption(&value);
        } else if columns.is_lichess && name.eq_ignore_ascii_case("Moves") {
            let (first, solution) = value.split_once(' ').unwrap_or((&value, ""));
            entry
                .open_with(first)
                .ok_or_else(|| format!("its first move, {}, cannot be played", quoted(first)))?;
            entry.fields.push((name.to_owned(), solution.to_owned()));
        } else {
            entry.fields.push((name.to_owned(), value));
        }
    }
    Ok(entry)
}

impl Entry {
    /// Plays the opponent's move, and turns the board to the solver.
    fn open_with(&mut self, uci: &str) -> Option<()> {
        let (_, board) =
            replay(self.diagram.position()?.playable()?, [uci].into_iter(), Letters::English)
                .ok()?;
        self.diagram.view = board.turn();
        *self.diagram.position_mut()? = GivenPosition::from(&board);
        Some(())
    }
}
