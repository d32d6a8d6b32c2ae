import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { attempt, binOf, isFile, readJson, SetupError } from "./setup/commands.mjs";
import { installPeers } from "./setup/packages.mjs";
import { build, script } from "./setup/script.mjs";
import { SUITES } from "./suites.mjs";

function suitesNamed(names) {
  const known = SUITES.map(({ name }) => name);
  const unknown = names.find((name) => !known.includes(name));
  if (unknown) throw new SetupError(`There is no suite "${unknown}". Choose from: ${known.join(", ")}.`);
  return SUITES.filter(({ name }) => names.length === 0 || names.includes(name));
}

function runVitest(project) {
  const folder = mkdtempSync(join(tmpdir(), "mcp-elicit-"));
  const report = join(folder, "report.json");
  const reporters = ["--reporter=default", "--reporter=json", `--outputFile.json=${report}`];
  const args = ["run", `--project=${project}`, "--passWithNoTests", ...reporters];
  const { status } = attempt(process.execPath, [binOf("vitest"), ...args]);
  const { numPassedTests = 0, numFailedTests = 0 } = isFile(report) ? readJson(report) : {};
  rmSync(folder, { recursive: true });
  // A suite can fail outside any test: in a hook, or while a file loads.
  return { passed: numPassedTests, failed: Math.max(numFailedTests, status === 0 ? 0 : 1) };
}

async function runSuite({ name, needs, isOptional }) {
  console.log(`\nSuite: ${name}`);
  try {
    for (const need of needs) await need();
  } catch (error) {
    if (!(error instanceof SetupError)) throw error;
    return { name, passed: 0, failed: process.env.CI && !isOptional ? 1 : 0, missing: error.message };
  }
  return { name, ...runVitest(name) };
}

const tally = ({ passed, failed }) => `${passed} passed, ${failed} failed`;

script(async () => {
  const suites = suitesNamed(process.argv.slice(2));
  installPeers();
  build();
  const results = [];
  for (const suite of suites) results.push(await runSuite(suite));

  const total = (key) => results.reduce((sum, result) => sum + result[key], 0);
  console.log();
  for (const result of results) {
    console.log(result.name.padEnd(16), result.missing ? `NOT RUN. ${result.missing}` : tally(result));
  }
  console.log(`\n${tally({ passed: total("passed"), failed: total("failed") })}`);
  process.exitCode = total("failed") > 0 ? 1 : 0;
});
