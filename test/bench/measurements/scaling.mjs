import assert from "node:assert/strict";
import { findingsOf, openProject } from "../support/in-process.mjs";
import { PLANTED_RULE, requestText, serverText } from "../support/inputs.mjs";
import { repositoryFiles } from "../support/repository.mjs";
import { atMostTimes } from "../support/results.mjs";
import { medianTime } from "../support/timing.mjs";

const DIMENSIONS = [
  { name: "file", size: 26, runs: 21, filesOf: (size) => ({ "server.ts": serverText(size) }) },
  { name: "fields", size: 150, runs: 21, filesOf: (size) => ({ "request.json": requestText(size) }) },
  { name: "files", size: 500, runs: 5, filesOf: repositoryFiles },
];

const timeToCheck = (files, runs) =>
  medianTime({ warmUps: runs, runs }, async () => {
    assert.ok((await findingsOf(openProject(files))).some(({ rule }) => rule === PLANTED_RULE));
  });

export default async function () {
  const results = [];
  for (const { name, size, runs, filesOf } of DIMENSIONS) {
    // The larger goes first, so that the smaller is not measured on colder code.
    const ours = await timeToCheck(filesOf(size * 10), runs);
    const baseline = await timeToCheck(filesOf(size), runs);
    results.push(atMostTimes(12, { work: `Ten times the ${name}`, ours, baseline }));
  }
  return results;
}
