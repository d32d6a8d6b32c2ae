import type { Span } from "../../span";
import type { Held } from "./held";
import type { Run } from "./run";

const DEEPEST_MEMBER = 3;

export function noteWork(run: Run, at: Span, isStatement: boolean, given: readonly Held[]): void {
  const { path, trace, setting } = run;
  if (!path?.settled) return;
  const told = setting.consent && constantsIn(given);
  trace.work.push({ at, doubts: path.doubts, isStatement, told });
}

function constantsIn(values: readonly Held[]): Map<string, string> {
  const found = new Map<string, string>();
  function visit(held: Held, place: string, depth: number): void {
    if (held.kind === "constant") found.set(place, String(held.value));
    if (held.kind !== "record" || depth === DEEPEST_MEMBER) return;
    for (const [key, inner] of held.entries) visit(inner, `${place}.${key}`, depth + 1);
  }
  for (const [index, value] of values.entries()) visit(value, String(index), 0);
  return found;
}
