import assert from "node:assert/strict";
import { attempt } from "../../../scripts/setup/commands.mjs";
import { writeFiles } from "../../support/folders.mjs";
import { largestFiles, pastLimits } from "../support/extremes.mjs";
import { PLANTED_RULE } from "../support/inputs.mjs";
import { COMMAND } from "../support/language-server.mjs";
import { noted, under } from "../support/results.mjs";
import { medianTime } from "../support/timing.mjs";

/** The time of a whole `check` process under a 512 MB heap, which must report `expected`. */
function timeToFind(expected, folder, name, runs) {
  const args = ["--max-old-space-size=512", COMMAND, "check", "--format=json", name];
  return medianTime(runs, () => {
    const { stdout, stderr } = attempt(process.execPath, args, { cwd: folder, stdio: "pipe", maxBuffer: 2 ** 28 });
    assert.ok(stdout.includes(`"${expected}"`), `${name} did not give ${expected}: ${stderr}`);
  });
}

export default async function (folder) {
  const [past, largest] = [pastLimits(), largestFiles()];
  writeFiles(folder, { ...past, ...largest });
  const times = [];
  for (const name of Object.keys(past)) {
    times.push({ name, ours: await timeToFind("input-limit", folder, name, { warmUps: 0, runs: 3 }) });
  }
  const [{ name, ours }] = times.sort((a, b) => b.ours - a.ours);
  const results = [under(1000, { work: `Slowest input-limit (${name})`, ours, unit: "ms" })];
  for (const name of Object.keys(largest)) {
    const ours = await timeToFind(PLANTED_RULE, folder, name, { warmUps: 0, runs: 1 });
    results.push(noted({ work: `4.9 MB in a 512 MB heap (${name})`, ours }));
  }
  return results;
}
