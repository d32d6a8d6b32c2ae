import type { Field } from "../../model/form";
import type { Draft, Intent } from "../../model/intent";
import { toJson } from "../../model/known";
import { entriesOf, get, type RecordValue } from "../../model/value";
import { FIELD_KEYWORDS, type FieldKind } from "../../spec/protocol";
import type { Guard } from "./guard";
import { removeKeyword, setKeyword } from "./keywords";
import { carriedOptions, optionKeywords } from "./options";

const TYPES: Record<FieldKind, string> = {
  text: "string",
  number: "number",
  integer: "integer",
  boolean: "boolean",
  choice: "string",
  "multi-choice": "array",
};

const FIRST_OPTIONS = [{ value: "first" }, { value: "second" }];

export const BOUNDS: Partial<Record<Field["kind"], { readonly min: string; readonly max: string }>> = {
  text: { min: "minLength", max: "maxLength" },
  number: { min: "minimum", max: "maximum" },
  integer: { min: "minimum", max: "maximum" },
  "multi-choice": { min: "minItems", max: "maxItems" },
};

/** The least that makes a valid field of this kind. */
export function emptyField(kind: FieldKind): Record<string, Draft> {
  return { type: TYPES[kind], ...(isChoice(kind) ? optionKeywords(FIRST_OPTIONS, kind === "multi-choice") : {}) };
}

/** Keeps the labels, and whatever else still means the same. */
export function setKind(guard: Guard, field: Field, schema: RecordValue, kind: FieldKind): Intent[] {
  if (field.kind === kind) return [];
  const type = get(schema, "type");
  if (type) guard.written(type, "The type");
  const carried = isChoice(kind) && field.choices && carriedOptions(guard, field.choices, kind === "multi-choice");
  const wanted = carried ? { type: TYPES[kind], ...carried } : emptyField(kind);
  const keepsDefault = TYPES[kind] === "string" ? kind === "text" && field.kind === "choice" : fitsNumber(schema, kind);
  const stays = (key: string): boolean =>
    key in wanted || (key === "default" ? keepsDefault : FIELD_KEYWORDS[kind].includes(key));
  return [
    ...Object.entries(wanted).flatMap(([key, value]): Intent[] =>
      key === "type" && toJson(type) === value ? [] : setKeyword(guard, schema, key, value),
    ),
    ...entriesOf(schema).flatMap(({ key }) => (stays(key) ? [] : removeKeyword(guard, schema, key))),
  ];
}

function isChoice(kind: FieldKind): boolean {
  return kind === "choice" || kind === "multi-choice";
}

function fitsNumber(schema: RecordValue, kind: FieldKind): boolean {
  const value = toJson(get(schema, "default"));
  return kind === "integer" ? Number.isInteger(value) : kind === "number" && typeof value === "number";
}
