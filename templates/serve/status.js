// Follows the builds: reloads the page after a new one, and says when there is none to be had.

const STATUS_INTERVAL_MS = 500;

/** @param {ProofStatus | null} status `null` if the server does not answer. @returns {string[]} */
function troubleIn(status) {
  if (!status) return ["rotnbook serve has stopped, so this page may be out of date. Start it again to go on."];
  if (status.failure.length === 0) return [];
  return [status.version ? "The build failed, so this is the last good book." : "The build failed.", ...status.failure];
}

/** @param {string} shown the version of this page @param {boolean} mayReload */
function followBuilds(shown, mayReload) {
  const trouble = create("div", { role: "alert" });
  const progress = create("p", { "aria-live": "polite" });
  document.body.prepend(create("section", { class: "proof-status", lang: "en", "aria-label": "Build" }, trouble, progress));
  let said = "";

  async function ask() {
    /** @type {ProofStatus | null} */
    const status = await fetch("/.proof/status.json").then((answer) => answer.json()).catch(() => null);
    if (mayReload && status?.version && status.version !== shown) {
      location.reload();
      return;
    }
    const lines = troubleIn(status);
    // A screen reader would repeat the alert each time that it is written.
    if (lines.join("\n") !== said) trouble.replaceChildren(...lines.map((line) => create("p", {}, line)));
    said = lines.join("\n");
    const activity = status?.isBuilding ? "Building the book…" : "";
    if (progress.textContent !== activity) progress.textContent = activity;
    setTimeout(ask, STATUS_INTERVAL_MS);
  }

  ask();
}
