import assert from "node:assert/strict";
import { fileURLToPath } from "node:url";
import { attempt, run } from "../../../scripts/setup/commands.mjs";
import { writeFiles } from "../../support/folders.mjs";
import { PLANTED_RULE } from "../support/inputs.mjs";
import { COMMAND } from "../support/language-server.mjs";
import { repositoryFiles } from "../support/repository.mjs";
import { atMostTimes } from "../support/results.mjs";
import { medianTimes } from "../support/timing.mjs";

const FILES = 5000;
const RUNS = { warmUps: 1, runs: 11 };
const BASELINE = fileURLToPath(new URL("../baselines/read-and-parse.cjs", import.meta.url));

export default async function (folder) {
  const options = { cwd: writeFiles(folder, repositoryFiles(FILES)), stdio: "pipe" };
  const check = () => {
    const { findings } = JSON.parse(attempt(process.execPath, [COMMAND, "check", "--format=json"], options).stdout);
    assert.equal(findings.filter(({ rule }) => rule === PLANTED_RULE).length, FILES * 0.02);
  };
  const [ours, baseline] = await medianTimes(RUNS, [check, () => run(process.execPath, [BASELINE], options)]);
  return [atMostTimes(1.5, { work: "check on 5,000 files", ours, baseline })];
}
