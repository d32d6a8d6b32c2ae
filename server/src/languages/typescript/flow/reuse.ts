import ts from "typescript";
import type { Walked } from "../../../model/flow/follow";
import { perObject } from "../../../model/remembered";
import { contains, type Span } from "../../../model/span";
import { type Call, enclosingFunction, type FunctionNode } from "../syntax/nodes";
import { type Binding, isUse, lookUp } from "../syntax/scopes";
import type { Lowering } from "./lower/lowering";

type MovableSpan = { -readonly [Key in keyof Span]: Span[Key] };

interface Kept {
  readonly setting: string;
  readonly names: readonly OuterName[];
  readonly walked: Walked;
  readonly spans: readonly MovableSpan[];
}

interface OuterName {
  readonly name: string;
  readonly declaration: ts.Node | undefined;
  readonly place: string | undefined;
}

/** A reparse keeps the nodes of all that the edit did not touch, so the same node means the same text. */
const keptFor = perObject((_: FunctionNode) => new Map<Call, Kept>());

/**
 * A keystroke leaves most functions as they were. The walks of one are reused while its text, the declarations of its
 * names and the setting are the same, provided that they needed nothing else.
 */
export function reusing(
  holder: FunctionNode,
  call: Call,
  lowering: Lowering,
  setting: string,
  walk: () => Walked,
): Walked {
  const kept = keptFor(holder).get(call);
  if (kept?.setting === setting && kept.names.every((known) => isUnchanged(known, holder))) {
    // The reading that these spans came from went with its text, so they are moved rather than copied.
    const shift = holder.end - kept.walked.at.end;
    for (const span of shift === 0 ? [] : kept.spans) {
      span.start += shift;
      span.end += shift;
    }
    return kept.walked;
  }
  const { result: walked, isConfined } = lowering.watch(holder, walk);
  const spans = isConfined ? spansIn(walked) : undefined;
  if (spans?.every((span) => contains(walked.at, span))) {
    keptFor(holder).set(call, { setting, names: namesUsedIn(holder), walked, spans });
  } else keptFor(holder).delete(call);
  return walked;
}

function isUnchanged({ name, declaration, place }: OuterName, holder: FunctionNode): boolean {
  const binding = lookUp(name, holder.parent);
  return binding?.declaration === declaration && placeOf(binding) === place;
}

/** Braces typed around a declaration leave its node as it was. */
function placeOf(binding: Binding | undefined): string | undefined {
  return binding && `${binding.scope.kind} ${enclosingFunction(binding.name) === undefined}`;
}

function namesUsedIn(holder: FunctionNode): OuterName[] {
  const names = new Set<string>();
  const pending: ts.Node[] = [holder];
  for (let node = pending.pop(); node; node = pending.pop()) {
    if (ts.isIdentifier(node) && isUse(node) && !isDeclaredIn(holder, node)) names.add(node.text);
    ts.forEachChild(node, (child) => void pending.push(child));
  }
  return [...names].map((name) => {
    const binding = lookUp(name, holder.parent);
    return { name, declaration: binding?.declaration, place: placeOf(binding) };
  });
}

function isDeclaredIn(holder: FunctionNode, name: ts.Identifier): boolean {
  return lookUp(name.text, name) !== lookUp(name.text, holder.parent);
}

function spansIn(walked: Walked): MovableSpan[] {
  const parts = new Set<object>([walked]);
  for (const part of parts) {
    const inner: unknown[] = part instanceof Set ? [...part] : Object.values(part);
    for (const one of inner) if (typeof one === "object" && one) parts.add(one);
  }
  return [...parts].filter((part): part is MovableSpan => "file" in part && "start" in part);
}
