import { mkdirSync, renameSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { attempt, binOf, isFile } from "./setup/commands.mjs";
import { installPeers } from "./setup/packages.mjs";
import { root } from "./setup/paths.mjs";
import { PYTHON_PARSER } from "./setup/python-parser.mjs";
import { script } from "./setup/script.mjs";
import { slimTypeScript } from "./slim-typescript.mjs";

const folder = join(root, ".scratch", "fuzz");
const recording = join(folder, "inputs.jsonl");

/** The inputs are those of the tests. Delete the recording to take them anew. */
function record() {
  const RECORD_INPUTS = `${recording}.part`;
  rmSync(RECORD_INPUTS, { force: true });
  const args = [
    binOf("vitest"),
    "run",
    "--project=core",
    "--reporter=dot",
    "test/rules",
    "test/languages",
    "test/features",
  ];
  attempt(process.execPath, args, { env: { ...process.env, RECORD_INPUTS } });
  renameSync(RECORD_INPUTS, recording);
}

script(async () => {
  const [count = 100_000, seed = 1] = process.argv.slice(2).map(Number);
  installPeers();
  mkdirSync(folder, { recursive: true });
  if (!isFile(recording)) record();
  // Bundled, the engine runs several times faster than under Vitest.
  const { build } = await import("esbuild");
  const outfile = join(folder, "long-run.cjs");
  const node = {
    bundle: true,
    platform: "node",
    target: "node20",
    mainFields: ["module", "main"],
    plugins: [slimTypeScript],
  };
  await build({ ...node, ...PYTHON_PARSER, entryPoints: ["test/fuzz/long-run.ts"], outfile });
  process.exitCode = (await createRequire(import.meta.url)(outfile).longRun(recording, count, seed)) ? 0 : 1;
});
