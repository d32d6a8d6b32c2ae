import { languageOf } from "../languages";
import type { Finding } from "../model/finding";
import { anchorOf, type Edit, type Intent, type Printed } from "../model/intent";
import type { Source } from "../model/source";
import { overlaps } from "../model/span";
import { quote } from "../model/words";
import { printHandlers } from "../scaffold/clients/write";
import type { Workspace } from "../workspace/workspace";

/** Hands each intent to the language of its file. One refusal refuses them all. */
export function printIntents(workspace: Workspace, intents: readonly Intent[]): Printed {
  const edits: Edit[] = [];
  for (const file of new Set(intents.map((intent) => anchorOf(intent).file))) {
    const source = workspace.documents.source(file);
    if (!source) return { refused: `${file} cannot be read.` };
    if (file.includes("/node_modules/")) return { refused: "This is written in an installed package." };
    const own = intents.filter((intent) => anchorOf(intent).file === file);
    const printed = printIn(workspace, source, own);
    if ("refused" in printed) return printed;
    edits.push(...printed.edits);
  }
  return { edits };
}

function printIn(workspace: Workspace, source: Source, intents: readonly Intent[]): Printed {
  const [first] = intents;
  if (first?.kind === "impossible") return { refused: first.reason };
  if (first?.kind === "substitute")
    return joined(intents.flatMap((one) => (one.kind === "substitute" ? substitute(source, one) : [])));
  if (first?.kind === "client-handlers") return printHandlers(workspace, source, first);
  return languageOf(source).print(source, intents, workspace.projectFor(source.path));
}

function joined(parts: readonly Printed[]): Printed {
  return (
    parts.find((part) => "refused" in part) ?? { edits: parts.flatMap((part) => ("edits" in part ? part.edits : [])) }
  );
}

/** It touches no syntax, so it is the same in every language. */
function substitute(source: Source, { at, old, text }: Extract<Intent, { kind: "substitute" }>): Printed {
  if (old === undefined) return { edits: [{ at, text }] };
  const start = at.start + source.text.slice(at.start, at.end).indexOf(old);
  if (start < at.start) return { refused: `${quote(old)} is not written here.` };
  return { edits: [{ at: { ...at, start, end: start + old.length }, text }] };
}

/** The best fix of each finding, less those that touch an earlier one's edits and must wait for another pass. */
export function compatibleFixes(workspace: Workspace, findings: readonly Finding[], unsafeToo: boolean): Edit[][] {
  const chosen: Edit[][] = [];
  const taken: Edit[] = [];
  for (const { fixes } of findings) {
    for (const fix of fixes.filter(({ safe }) => safe || unsafeToo)) {
      const printed = printIntents(workspace, fix.intents);
      if ("refused" in printed) continue;
      if (!printed.edits.some((edit) => taken.some((other) => overlaps(edit.at, other.at)))) {
        chosen.push([...printed.edits]);
        taken.push(...printed.edits);
      }
      break;
    }
  }
  return chosen;
}
