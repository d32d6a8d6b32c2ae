import assert from "node:assert/strict";
import { join } from "node:path";
import { writeFiles } from "../../support/folders.mjs";
import { pathIn, serviceOver } from "../support/in-process.mjs";
import { markdownText, PLANTED_RULE, requestText, serverText } from "../support/inputs.mjs";
import { repositoryFiles } from "../support/repository.mjs";
import { atMostTimes } from "../support/results.mjs";
import { medianTimes } from "../support/timing.mjs";

const DIMENSIONS = [
  { name: "file", size: 26, warmUps: 21, filesOf: (size) => ({ "server.ts": serverText(size) }) },
  { name: "fields", size: 150, warmUps: 21, filesOf: (size) => ({ "request.json": requestText(size) }) },
  { name: "fences", size: 200, warmUps: 5, filesOf: (size) => ({ "guide.md": markdownText(size) }) },
  { name: "files", size: 500, warmUps: 5, filesOf: repositoryFiles },
];

async function check(folder, names) {
  const service = serviceOver(folder);
  const findings = [];
  for (const name of names) findings.push(...(await service.findings(pathIn(folder, name))));
  assert.ok(findings.some(({ rule }) => rule === PLANTED_RULE));
}

function checking(folder, files, repeats) {
  writeFiles(folder, files);
  return async () => {
    for (let repeat = 0; repeat < repeats; repeat++) await check(folder, Object.keys(files));
  };
}

export default async function (folder) {
  const results = [];
  for (const { name, size, warmUps, filesOf } of DIMENSIONS) {
    // The median of short runs would leave out every garbage collection, so a sample of the smaller input is ten runs.
    const [ours, tenSmall] = await medianTimes({ warmUps, runs: 21 }, [
      checking(join(folder, name, "large"), filesOf(size * 10), 1),
      checking(join(folder, name, "small"), filesOf(size), 10),
    ]);
    results.push(atMostTimes(12, { work: `Ten times the ${name}`, ours, baseline: tenSmall / 10 }));
  }
  return results;
}
