// Runs `rotnbook serve` for a test.
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";

import { program } from "./harness.js";

/** Returns as soon as the server listens, which is before its first build. */
export async function serve(context, path, port = "0") {
  const server = spawn(program, ["serve", path, "--port", port, "--quiet"]);
  context.after(() => server.kill());
  const lines = createInterface({ input: server.stderr });
  // A build that fails at once sends both lines together, so listen for both before waiting.
  const built = new Promise((resolve) => lines.on("line", (line) => line.startsWith("Serving") && resolve()));
  const said = await new Promise((resolve) => lines.once("line", resolve));
  return { server, built, address: /http:\S+\//.exec(said)[0] };
}
