import type { Finding } from "../model/finding";
import { applyEdits } from "../model/intent";
import type { Workspace } from "../workspace/workspace";
import { compatibleFixes } from "./edits";

const MOST_PASSES = 10;

export interface FixedFiles {
  /** The new text of each file that changed. */
  readonly texts: ReadonlyMap<string, string>;
  readonly fixCount: number;
}

/** Fixes pass after pass until nothing is left to fix. It works on a copy, so the workspace never sees a half-way text. */
export async function fixAll(
  workspace: Workspace,
  findingsOf: (draft: Workspace) => Promise<readonly Finding[]>,
  unsafeToo: boolean,
): Promise<FixedFiles> {
  const draft = workspace.fork();
  const texts = new Map<string, string>();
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
      texts.set(path, text);
      draft.replace({ ...source, text, version: undefined });
    }
  }
  return { texts, fixCount };
}
