import { accessSync, constants } from "node:fs";
import { createTwoFilesPatch, FILE_HEADERS_ONLY } from "diff";
import { causeOf } from "../disk/errors";
import { rewriteFiles } from "../disk/rewrite";
import { listed, quote } from "../model/words";
import type { Proposal } from "../protocol/scaffold";
import type { Scaffold } from "../scaffold";
import type { Mode } from "../spec/protocol";
import { Run, type SettingFlags } from "./run";
import { absolutePath, asJson, print, printable, relativePath, tell } from "./terminal";
import { UsageError } from "./usage-error";

export interface ScaffoldFlags extends SettingFlags {
  readonly target?: string;
  readonly mode?: Mode;
  readonly into?: string;
  readonly tool?: string;
  readonly dryRun?: boolean;
  readonly format: "code" | "json";
}

/** Code, params or a diff go to the output. What was understood goes to the error stream. */
export async function scaffold(useCase: string, flags: ScaffoldFlags): Promise<void> {
  const { into, tool, target, mode, dryRun, format } = flags;
  if (into === undefined && (tool !== undefined || dryRun))
    throw new UsageError("--tool and --dry-run work only together with --into.");
  const run = new Run(flags);
  const folder = absolutePath(".");
  const file = into === undefined ? undefined : readable(into);
  run.requireValidConfiguration([file ?? `${folder}/server`]);
  const result = await run.service.scaffold({ useCase, target, mode }, file ? { file, tool } : { folder });
  if ("refused" in result) throw new UsageError(result.refused);

  const { before, after, params, proposal } = result;
  if (file && !dryRun) await rewriteFiles([{ path: before.path, before: before.text, after: after.text }]);
  if (format === "json") print(asJson(params));
  else if (!file) print(after.text.trimEnd());
  else if (dryRun) process.stdout.write(diffOf(result));
  report(proposal);
}

function readable(path: string): string {
  try {
    accessSync(path, constants.R_OK);
    return absolutePath(path);
  } catch (error) {
    throw new UsageError(`${path} cannot be read: ${causeOf(error)}.`);
  }
}

/** Exact where a program reads it, so that it applies as a patch. */
function diffOf({ before, after }: Scaffold): string {
  const name = relativePath(before.path);
  const diff = createTwoFilesPatch(`a/${name}`, `b/${name}`, before.text, after.text, undefined, undefined, {
    context: 3,
    headerOptions: FILE_HEADERS_ONLY,
  });
  return process.stdout.isTTY ? diff.split(/\r?\n/).map(printable).join("\n") : diff;
}

function report({ target, where, fields, unused, notes }: Proposal): void {
  tell(`Written for ${target.id}, ${where}.`);
  for (const { name, summary } of fields) tell(`  ${name}: ${summary}`);
  if (unused.length > 0) tell(`Not used: ${listed(unused.map(quote), "and")}.`);
  for (const note of notes) tell(note);
}
