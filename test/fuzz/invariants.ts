import assert from "node:assert/strict";
import { applyEdits } from "../../server/src/model/intent";
import { summarize } from "../../server/src/model/summary";
import { findingsOf, openProject, pathOf } from "../support/project";
import { syntaxErrorsIn } from "../support/syntax";
import { pick } from "./mutate";

/** Nothing throws, and every span lies in its file. Returns the findings. */
export async function checkReading(project, offset) {
  const { service, path } = project;
  const findings = await findingsOf(project);
  const requests = await service.requests(path);
  const spans = [
    ...findings.flatMap(({ at, related }) => [at, ...related.map((one) => one.at)]),
    ...requests.flatMap(({ at, nameAt }) => [at, nameAt]),
  ];
  for (const { file, start, end } of spans) {
    assert(start >= 0 && start <= end && end <= service.source(file).text.length, "A span leaves its file");
  }
  for (const request of requests) JSON.stringify(summarize(request));
  if (offset !== undefined) {
    const caret = { file: path, start: offset, end: offset };
    JSON.stringify(await service.previews.show(path, { offset }, { editing: true }));
    await service.completions(caret);
    for (const { intents } of await service.refactorings(caret)) service.print(intents);
  }
  return findings;
}

/** With dice, one fix and one caret are tried; with none, every fix. */
export async function checkInput({ files, settings }, roll?) {
  const project = openProject(files, settings);
  const offset = roll?.(8) === 0 ? roll(Object.values(files)[0].length + 1) : undefined;
  const findings = await checkReading(project, offset);
  const fixes = findings.flatMap((finding) => finding.fixes.map((fix) => ({ finding, fix })));
  if (fixes.length === 0) return;
  for (const { finding, fix } of roll ? [pick(roll, fixes)] : fixes) {
    const printed = project.service.print(fix.intents);
    if (printed.refused) continue;
    const fixed = edited(files, printed.edits);
    // Nothing can be promised of an edit to text that does not parse, but that it is made without an exception.
    if (!(await parses(files))) return;
    assert(await parses(fixed), `A fix of ${finding.rule} does not parse`);
    const after = await findingsOf(openProject(fixed, settings));
    const count = (all) =>
      all.filter(({ rule, message }) => rule === finding.rule && message === finding.message).length;
    assert(count(after) < count(findings), `A fix of ${finding.rule} leaves its finding`);
  }
  if (!roll || roll(8) === 0) await checkSettles(project, settings);
}

async function checkSettles({ service, files }, settings) {
  if (!(await parses(files))) return;
  const paths = Object.keys(files).map(pathOf);
  const { rewrites } = await service.fixFiles(paths, false);
  const textOf = (name) => rewrites.find(({ path }) => path === pathOf(name))?.after ?? files[name];
  const fixed = Object.fromEntries(Object.keys(files).map((name) => [name, textOf(name)]));
  assert(await parses(fixed), "The safe fixes together do not parse");
  assert(
    (await openProject(fixed, settings).service.fixFiles(paths, false)).fixCount === 0,
    "The safe fixes never settle",
  );
}

function edited(files, edits) {
  const editsIn = (name) => edits.filter(({ at }) => at.file === pathOf(name));
  return Object.fromEntries(Object.entries(files).map(([name, text]) => [name, applyEdits(text, editsIn(name))]));
}

async function parses(files) {
  for (const [name, text] of Object.entries(files)) if ((await syntaxErrorsIn(name, text)).length > 0) return false;
  return true;
}
