import type { Choices, Field } from "../model/form";
import { Copy, type Draft, type Intent } from "../model/intent";
import { asList, asString, entryOf, get, type Value } from "../model/value";
import { removeKeys } from "./fixes";
import { isNot } from "./values";

export function titledKeyword(field: Field): "oneOf" | "anyOf" {
  return field.kind === "multi-choice" ? "anyOf" : "oneOf";
}

/** The values on offer, if they are all known strings. */
export function knownValues(choices: Choices | undefined): string[] | undefined {
  const values = choices?.options.map(({ value }) => asString(value));
  return values?.length && !choices?.open && values.every((value) => value !== undefined) ? values : undefined;
}

/** Rewrites `enum` with `enumNames` as `{ const, title }` options. None unless each value has its name. */
export function asTitledOptions(field: Field): Intent[] | undefined {
  const { choices } = field;
  const names = asList(get(choices?.holder, "enumNames"));
  const pairs = labelledPairs(choices);
  if (choices?.keyword !== "enum" || !pairs || names?.open || names?.items.length !== pairs.length) return undefined;
  const options = pairs.map(([value, title]) => ({ const: value, title }));
  const spent = field.kind === "multi-choice" ? ["enumNames", "type"] : ["enumNames"];
  return rewrite(choices, [[titledKeyword(field), options]])?.concat(removeKeys(choices.holder, ...spent));
}

/** The reverse, for the revision that has no titled options. */
export function asNamedEnum(choices: Choices): Intent[] | undefined {
  const pairs = labelledPairs(choices);
  if (!pairs) return undefined;
  return rewrite(choices, [
    ["enum", pairs.map(([value]) => value)],
    ["enumNames", pairs.map(([, title]) => title)],
  ]);
}

/** Puts other entries in the place of the list of options. */
export function rewrite({ holder, keyword }: Choices, into: readonly [string, Draft][]): Intent[] | undefined {
  const entry = entryOf(holder, keyword);
  return entry && [{ kind: "expand", in: holder, entry, into }];
}

function labelledPairs(choices: Choices | undefined): [Draft, Draft][] | undefined {
  if (!choices?.options.length || choices.open) return undefined;
  const draft = (value: Value | undefined): Draft | undefined =>
    value && !isNot("string", value) ? (asString(value) ?? new Copy(value)) : undefined;
  const pairs = choices.options.map(({ value, title }) => [draft(value), draft(title)]);
  return pairs.every((pair): pair is [Draft, Draft] => !pair.includes(undefined)) ? pairs : undefined;
}
