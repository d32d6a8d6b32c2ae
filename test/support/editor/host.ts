// What tests inside the extension host import, as Vitest cannot run there.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import * as vscode from "vscode";
import { writeFiles } from "../folders.mjs";

const PATIENCE = 60_000;

const tests = [];
let folder: string;

export function test(name, body) {
  tests.push({ name, body });
}

/** Writes `{ name: text }` in the running test's own folder of the workspace, and shows the first file. */
export async function openFiles(files) {
  writeFiles(folder, files);
  return vscode.window.showTextDocument(uriOf(Object.keys(files)[0]));
}

export const uriOf = (name) => vscode.Uri.file(join(folder, name));

/** Asks until the answer is truthy, and returns it. */
export async function until(ask) {
  for (const end = Date.now() + PATIENCE; Date.now() < end; await delay(100)) {
    const answer = await ask();
    if (answer) return answer;
  }
  throw new Error(`This never held: ${ask}`);
}

export const diagnosticsOf = (uri) => vscode.languages.getDiagnostics(uri).filter((one) => one.source === "mcp-elicit");

export const diagnosticOf = (uri, rule) => diagnosticsOf(uri).find(({ code }) => (code?.value ?? code) === rule);

async function failureOf(body) {
  const overdue = delay(3 * PATIENCE, undefined, { ref: false }).then(() => "The test did not end.");
  const outcome = (async () => void (await body()))().catch((error) => String(error?.stack ?? error));
  return Promise.race([outcome, overdue]);
}

async function closeEditors() {
  await vscode.workspace.saveAll();
  await vscode.commands.executeCommand("workbench.action.closeAllEditors");
}

/** Runs the registered tests, and writes `{ name, failure }` for each to `report`. */
export async function runAll(report) {
  const results = [];
  for (const [index, { name, body }] of tests.entries()) {
    folder = join(vscode.workspace.workspaceFolders[0].uri.fsPath, `case-${index}`);
    results.push({ name, failure: await failureOf(body) });
    await closeEditors();
  }
  writeFileSync(report, JSON.stringify(results));
}
