import { diffLines } from "diff";
import type { Finding } from "../model/finding";
import { applyEdits, type Edit, type Rewrite } from "../model/intent";
import type { Workspace } from "../workspace/workspace";
import { compatibleFixes } from "./edits";

const MOST_PASSES = 10;

export interface FixedFiles {
  readonly rewrites: readonly Rewrite[];
  readonly fixCount: number;
}

/** Fixes pass after pass until nothing is left to fix. It works on a copy, so the workspace never sees a half-way text. */
export async function fixAll(
  workspace: Workspace,
  findingsOf: (draft: Workspace) => Promise<readonly Finding[]>,
  unsafeToo: boolean,
): Promise<FixedFiles> {
  const draft = workspace.fork();
  const rewrites = new Map<string, Rewrite>();
  let fixCount = 0;
  for (let pass = 0; pass < MOST_PASSES; pass++) {
    const fixes = compatibleFixes(draft, await findingsOf(draft), unsafeToo);
    if (fixes.length === 0) break;
    fixCount += fixes.length;
    const edits = fixes.flat();
    for (const path of new Set(edits.map(({ at }) => at.file))) {
      const source = draft.documents.source(path);
      if (!source) continue;
      const text = applyEdits(
        source.text,
        edits.filter(({ at }) => at.file === path),
      );
      rewrites.set(path, { path, before: rewrites.get(path)?.before ?? source.text, after: text });
      draft.replace({ ...source, text, version: undefined, isEdited: false });
    }
  }
  return { rewrites: [...rewrites.values()], fixCount };
}

/** A rewrite as edits of whole lines, so that the editor keeps its carets and folds in the rest. */
export function editsOf({ path: file, before, after }: Rewrite): Edit[] {
  const edits: Edit[] = [];
  let offset = 0;
  for (const { added, removed, value } of diffLines(before, after)) {
    const start = offset;
    if (!added) offset += value.length;
    if (added || removed) edits.push({ at: { file, start, end: offset }, text: added ? value : "" });
  }
  return edits;
}
