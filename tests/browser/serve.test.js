// The preview, as its author sees it.
import { spawn } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { test } from "node:test";

import { newFolder, newPage, program } from "./harness.js";

test("the page reloads when its manuscript changes", async (context) => {
  const file = join(newFolder(), "a.md");
  writeFileSync(file, "# A\n\nFirst words.\n");
  const server = spawn(program, ["serve", file, "--port", "0", "--quiet"]);
  context.after(() => server.kill());
  const { value: said } = await createInterface({ input: server.stderr })[Symbol.asyncIterator]().next();
  const page = await newPage();
  await page.goto(`${/http:\S+\//.exec(said)[0]}a.html`);
  await page.getByText("First words.").waitFor();
  writeFileSync(file, "# A\n\nSecond words.\n");
  await page.getByText("Second words.").waitFor();
});
