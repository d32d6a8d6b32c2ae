import ts from "typescript";
import type { Entry, RecordValue, Value } from "../../../model/value";
import { unknownValue, withoutUndefined } from "../../evaluation/compose";
import { spanOf } from "../syntax/tree";
import type { Change } from "./changes";

/** A value as code may have left it. What a change cannot touch stays known. */
export function changed(value: Value, changes: readonly Change[]): Value {
  if (changes.length === 0 || value.kind === "unknown") return value;
  if (value.kind === "either") return { ...value, values: value.values.map((option) => changed(option, changes)) };
  const own = changes.filter(({ path }) => path.length === 0);
  if (own.some(({ effect }) => effect === "replace")) return lost(value);
  const deeper = changes.filter(({ path }) => path.length > 0);
  if (value.kind === "list") {
    if (deeper.some(({ path }) => path.length === 1)) return lost(value);
    const items = value.items.map((item) => changed(item, deeper.map(stepDown)));
    return { ...value, items, open: own.length > 0 ? "computed" : value.open };
  }
  return value.kind === "record" ? changedRecord(value, deeper, own.length > 0) : value;
}

function changedRecord(record: RecordValue, changes: readonly Change[], grows: boolean): RecordValue {
  const byKey = new Map<string | undefined, Change[]>();
  for (const change of changes) {
    const group = byKey.get(change.path[0]) ?? [];
    byKey.set(change.path[0], group);
    group.push(stepDown(change));
  }
  const anywhere = byKey.get(undefined) ?? [];
  const isReplacing = ({ path, effect }: Change): boolean => path.length === 0 && effect === "replace";
  let isOpen = grows || anywhere.some(isReplacing);
  const entries = new Map(record.entries.map((entry, index) => [byKey.has(entry.key) ? entry.key : index, entry]));

  for (const [key, group] of byKey) {
    const [write, ...laterWrites] = group.filter(isReplacing);
    if (key === undefined) continue;
    const before = entries.get(key);
    const isKnown = laterWrites.length === 0 && (write?.isCertain || !before);
    const assigned = write && assignedEntry(key, write);
    const entry = assigned && isKnown ? assigned : (before ?? assigned);
    const remaining = entry === assigned && isKnown ? group.filter((change) => change !== write) : group;
    if (entry) entries.set(key, { ...entry, value: changed(entry.value, remaining) });
    else isOpen ||= write !== undefined;
  }
  const inAny = anywhere.filter((change) => !isReplacing(change));
  return {
    ...record,
    entries: [...entries.values()].map((entry) => ({ ...entry, value: changed(entry.value, inAny) })),
    open: isOpen ? "computed" : record.open,
  };
}

function assignedEntry(key: string, { assigns, isCertain }: Change): Entry | undefined {
  if (!assigns) return undefined;
  const { target, value } = assigns;
  const at = spanOf(target.parent);
  const keyAt = spanOf(ts.isPropertyAccessExpression(target) ? target.name : target);
  return withoutUndefined({
    key,
    keyAt,
    at,
    owner: at,
    value: value.evaluator.value(value.node),
    conditional: !isCertain,
  });
}

function stepDown(change: Change): Change {
  return { ...change, path: change.path.slice(1) };
}

function lost({ at, via, shared }: Value): Value {
  return unknownValue({ at, via, shared }, "run-time", "…");
}
