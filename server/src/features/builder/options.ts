import type { Choices, Field, Option } from "../../model/form";
import { Copy, type Draft, type Intent } from "../../model/intent";
import { toJson } from "../../model/known";
import { asList, asString, get, type ListValue, type RecordValue } from "../../model/value";
import { quote } from "../../model/words";
import type { OptionEdit } from "../../protocol/builder";
import type { Guard } from "./guard";
import { removeKeyword, setKeyword } from "./keywords";

/** The keywords that spell these options, in a single or a multiple choice. */
export function optionKeywords(options: readonly OptionEdit[], isMultiple: boolean): Record<string, Draft> {
  const values = options.map(({ value }) => value);
  if (!options.some(({ title }) => title))
    return isMultiple ? { items: { type: "string", enum: values } } : { enum: values };
  return isMultiple ? { items: { anyOf: options.map(titled) } } : { oneOf: options.map(titled) };
}

function titled({ value, title }: OptionEdit): Draft {
  return { const: value, title: title || value };
}

/** The same options, for a single choice that becomes multiple or the reverse. A computed list is carried over. */
export function carriedOptions(guard: Guard, choices: Choices, isMultiple: boolean): Record<string, Draft> {
  const list = new Copy(choices.list);
  if (get(choices.holder, "enumNames")) return optionKeywords(writtenOptions(guard, choices), isMultiple);
  if (choices.keyword !== "enum") return isMultiple ? { items: { anyOf: list } } : { oneOf: list };
  return isMultiple ? { items: { type: "string", enum: list } } : { enum: list };
}

export function setOptions(guard: Guard, field: Field, schema: RecordValue, options: readonly OptionEdit[]): Intent[] {
  const { choices, kind } = field;
  const values = new Set(options.map(({ value }) => value));
  if (kind !== "choice" && kind !== "multi-choice") guard.refuse(`${quote(field.name)} is not a choice.`);
  if (values.size === 0) guard.refuse("A choice needs at least one option.");
  if (values.size < options.length) guard.refuse("Two options have the same value.");
  const old = choices ? writtenOptions(guard, choices) : [];
  const list = asList(choices?.list);
  const names = asList(get(choices?.holder, "enumNames"));
  const isTitled = options.some(({ title }) => title);
  const dropDefault = defaultAmong(guard, schema, values);

  // A schema library's titled list only labels options that are also written elsewhere.
  const isEditable = list && list.items.length > 0 && !(schema.madeBy && choices?.keyword === "anyOf");
  if (choices && isEditable && isTitled === (choices.keyword !== "enum" || Boolean(names))) {
    const pairs = pair(old, options, (index) => list.items[index]?.use === undefined);
    if (choices.keyword !== "enum") return [...editTitled(guard, choices, list, pairs), ...dropDefault];
    const labels = names
      ? setKeyword(
          guard,
          choices.holder,
          "enumNames",
          options.map(({ value, title }) => title || value),
        )
      : [];
    const change = (index: number, { value }: OptionEdit): Intent[] =>
      list.items
        .slice(index, index + 1)
        .flatMap((target) => (asString(target) === value ? [] : [{ kind: "replace", target, value }]));
    return [...editList(list, pairs, ({ value }) => value, change), ...labels, ...dropDefault];
  }
  const spelling = optionKeywords(options, kind === "multi-choice");
  const stale = ["enum", "enumNames", "oneOf", "anyOf"].filter((key) => !(key in spelling));
  return [
    ...Object.entries(spelling).flatMap(([key, value]) => setKeyword(guard, schema, key, value)),
    ...stale.flatMap((key) => removeKeyword(guard, schema, key)),
    ...dropDefault,
  ];
}

function writtenOptions(guard: Guard, { holder, list, options, open }: Choices): OptionEdit[] {
  const what = "The list of options";
  guard.written(holder, what);
  guard.written(list, what);
  if (open) guard.refuse(`${what} is partly computed when the code runs. Change it in the source.`, list.at);
  const textOf = (value: Option["value"]): string | undefined => value && asString(guard.known(value, "An option"));
  return options.map(({ value, title }) => ({ value: textOf(value) ?? "", title: textOf(title) }));
}

/** A default that is no longer an option would make the form invalid. */
function defaultAmong(guard: Guard, schema: RecordValue, values: ReadonlySet<unknown>): Intent[] {
  const chosen = [toJson(get(schema, "default")) ?? []].flat();
  const kept = chosen.filter((value) => values.has(value));
  return kept.length === chosen.length ? [] : setKeyword(guard, schema, "default", kept.length > 0 ? kept : undefined);
}

/** Each wanted option, with the index of the old one that it stands for. */
type Pair = readonly [OptionEdit, number | undefined];

/** Options are matched by value. One that matches nothing takes over the old one in its place, if that is free
 * and is no constant's. */
function pair(
  old: readonly OptionEdit[],
  options: readonly OptionEdit[],
  isInPlace: (index: number) => boolean,
): Pair[] {
  const indices = new Map(old.map(({ value }, index) => [value, index]));
  const matches = options.map(({ value }) => indices.get(value));
  const free = new Set([...old.keys()].filter(isInPlace));
  for (const index of matches) free.delete(index ?? -1);
  return options.map((option, index) => [option, matches[index] ?? (free.has(index) ? index : undefined)]);
}

function editTitled(guard: Guard, { options }: Choices, list: ListValue, pairs: readonly Pair[]): Intent[] {
  return editList(list, pairs, titled, (index, { value, title }) => {
    const old = options[index];
    if (!old) return [];
    const item = guard.writtenAs("record", old.item, "An option");
    const changed = Object.entries({ const: value, title: title || value }).filter(
      ([key, text]) => asString(get(item, key)) !== text,
    );
    return changed.flatMap(([key, text]) => setKeyword(guard, item, key, text));
  });
}

/** Keeps the items that stay, and so their comments. */
function editList(
  list: ListValue,
  pairs: readonly Pair[],
  draftOf: (option: OptionEdit) => Draft,
  change: (index: number, option: OptionEdit) => Intent[],
): Intent[] {
  const kept = new Set(pairs.map(([, index]) => index));
  const intents: Intent[] = list.items.flatMap((member, index) =>
    kept.has(index) ? [] : [{ kind: "remove", in: list, member }],
  );
  // Items stay put for as long as their order holds. From the first that breaks it, each goes to the end in turn.
  let latest = -1;
  for (const [option, index] of pairs) {
    const member = index === undefined ? undefined : list.items[index];
    if (index === undefined || !member) intents.push({ kind: "append", in: list, value: draftOf(option) });
    else
      intents.push(...change(index, option), ...(index > latest ? [] : [{ kind: "move", in: list, member } as const]));
    latest = index !== undefined && index > latest ? index : Number.POSITIVE_INFINITY;
  }
  return intents;
}
