// What each key and button does. The buttons and the list of keys are made from this table.

/**
 * @typedef {object} Command
 * @property {string} label
 * @property {string[]} keys As `keyName` gives them.
 * @property {(explorer: Explorer, index: number) => void} run `index` tells which key was pressed.
 * @property {"moves" | "questions" | "tools"} [group] Where its button is, if it has one.
 * @property {string} [shownAs] What the list of keys shows for a whole family of keys.
 */

const DIGITS = [..."12345678"];

/** Such as "k", "shift+3" or "pageup". @param {KeyboardEvent} event */
function keyName({ key, code, shiftKey }) {
  if (key === "?") return "question_mark";
  if (key === " ") return "space";
  // What Shift makes of a digit depends on the layout, and a layout may have no Latin letters.
  const physical = /^Digit(\d)$/.exec(code) ?? (/^[^ -~]$/.test(key) ? /^Key(\w)$/.exec(code) : null);
  return (shiftKey ? "shift+" : "") + (physical?.[1] ?? key).toLowerCase();
}

/** @returns {Command[]} */
function allCommands() {
  const { labels } = BOOK.explorer;
  const shifted = (/** @type {string[]} */ keys) => keys.map((key) => `shift+${key}`);
  const menOf = (/** @type {Side} */ side) => forSide(BOOK.position.men, side).replace(/\s*:$/, "");
  /** @type {(group: Command["group"], rows: [string, string[], Command["run"]][]) => Command[]} */
  const buttons = (group, rows) => rows.map(([label, keys, run]) => ({ label, keys, run, group }));
  return [
    {
      label: labels.walk,
      keys: ["arrowright", "arrowleft", "arrowup", "arrowdown"],
      shownAs: "arrows",
      run: (explorer, direction) => explorer.walk(STRAIGHT[direction]),
    },
    { label: labels.next_man, keys: [...KINDS], run: (explorer, kind) => explorer.findMan(kind, 1) },
    { label: labels.previous_man, keys: shifted([...KINDS]), run: (explorer, kind) => explorer.findMan(kind, -1) },
    {
      label: labels.to_rank,
      keys: DIGITS,
      shownAs: "digits",
      run: (explorer, rank) => explorer.visit(rank * 8 + fileOf(explorer.cursor)),
    },
    {
      label: labels.to_file,
      keys: shifted(DIGITS),
      shownAs: "shift+digits",
      run: (explorer, file) => explorer.visit(rankOf(explorer.cursor) * 8 + file),
    },
    ...buttons("moves", [
      [labels.first, ["home"], (explorer) => explorer.stepTo(furthest(explorer.stop, (stop) => stop.parent))],
      [labels.back, ["shift+a", "pageup"], (explorer) => explorer.stepBack()],
      [labels.forward, ["shift+d", "pagedown"], (explorer) => explorer.stepForward()],
      [labels.last, ["end"], (explorer) => explorer.stepTo(furthest(explorer.stop, continuation))],
      [labels.enter_variation, ["v"], (explorer) => explorer.nextVariation()],
      [labels.leave_variation, ["shift+v"], (explorer) => explorer.leaveVariation()],
      [labels.pick, ["enter"], (explorer) => explorer.pickOrPut()],
    ]),
    { label: labels.type_move, keys: ["m"], run: (explorer) => explorer.view.askForMove() },
    { label: labels.more, keys: ["space"], run: (explorer) => explorer.view.showMore() },
    ...buttons("questions", [
      [labels.square, ["o"], (explorer) => explorer.ask(saySquare)],
      [labels.attacks, ["a"], (explorer) => explorer.ask(sayAttacks)],
      [labels.rank, ["h"], (explorer) => explorer.ask(sayRank)],
      [labels.file, ["shift+h"], (explorer) => explorer.ask(sayFile)],
      [labels.diagonals, ["x"], (explorer) => explorer.ask(sayDiagonals)],
      [menOf("white"), ["w"], (explorer) => explorer.ask((board) => joined(...sayMen(board, "white")))],
      [menOf("black"), ["shift+w"], (explorer) => explorer.ask((board) => joined(...sayMen(board, "black")))],
      [labels.last_move, ["l"], (explorer) => explorer.repeatMove()],
      [labels.position, ["s"], (explorer) => explorer.describe()],
    ]),
    ...buttons("tools", [
      [labels.flip, ["f"], (explorer) => explorer.flip()],
      [labels.speak, ["t"], (explorer) => explorer.speak()],
      [labels.copy_rotn, ["c"], (explorer) => explorer.copyRotn()],
      [labels.copy_fen, ["shift+c"], (explorer) => explorer.copyFen()],
      [labels.save, ["shift+s"], (explorer) => explorer.save()],
      [labels.read_on, ["g"], (explorer) => explorer.readOn()],
    ]),
    { label: labels.help, keys: ["question_mark"], run: (explorer) => explorer.view.showHelp() },
    { label: labels.close, keys: ["escape"], run: (explorer) => explorer.close() },
  ];
}
