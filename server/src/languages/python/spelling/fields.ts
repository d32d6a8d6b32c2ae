import type { Draft } from "../../../model/intent";
import { refuse } from "../../../model/refusal";
import type { Format } from "../../../spec/protocol";
import type { FieldDialect } from "../../../spec/python/dialects";
import { jsonOf, type Wanted, wantedOf } from "../../literals/keywords";

/** What the spelling of a field needs from the file that it is written in. */
export interface Pen {
  readonly dialect: FieldDialect;
  /** What the file calls an export of a module, which is imported if need be. */
  name(module: string, name: string): string;
  write(draft: Draft): string;
}

/** A field in parts, since each kind of class puts them in other places. */
interface SpeltField {
  readonly type: string;
  /** The keyword arguments of `Field`, but for the default. */
  readonly settings: readonly string[];
}

/** The keywords that an annotation can stand for. */
export const TYPE_KEYWORDS = ["type", "format", "enum", "const", "oneOf", "anyOf", "items", "$ref", "uniqueItems"];

export const EXTRA = "json_schema_extra";

/** Unlike a default of `None`, it puts no null in the schema. */
export const NONE_FACTORY = "default_factory=lambda: None";

const TYPES = new Map([
  ["string", "str"],
  ["integer", "int"],
  ["number", "float"],
  ["boolean", "bool"],
]);

const FORMAT_TYPES: Record<Format, readonly [module: string, name: string]> = {
  date: ["datetime", "date"],
  "date-time": ["datetime", "datetime"],
  uri: ["pydantic", "AnyUrl"],
  email: ["pydantic", "EmailStr"],
};

const ARGUMENTS = new Map([
  ["title", "title"],
  ["description", "description"],
  ["minimum", "ge"],
  ["maximum", "le"],
  ["exclusiveMinimum", "gt"],
  ["exclusiveMaximum", "lt"],
  ["multipleOf", "multiple_of"],
  ["minLength", "min_length"],
  ["maxLength", "max_length"],
  ["minItems", "min_length"],
  ["maxItems", "max_length"],
  ["pattern", "pattern"],
]);

/** Where a keyword that is no part of the type is written: as an argument of `Field`, among the extras, or both. */
export function placesOf(key: string, dialect: FieldDialect): { argument?: string; isExtra: boolean } {
  const argument = ARGUMENTS.get(key);
  return { argument, isExtra: !argument || (key.endsWith("Items") && Boolean(dialect.dropsListBounds)) };
}

/** The annotation for a schema, and those of its type's keywords that the annotation does not say. */
export function spellType(wanted: Wanted, pen: Pen): { type: string; extras: Wanted } {
  const extras: Wanted = new Map([...wanted].filter(([key]) => key !== "type" && TYPE_KEYWORDS.includes(key)));
  const kind = jsonOf(wanted.get("type"));
  if (kind === "array") {
    const items = wantedOf(wanted.get("items"));
    const plain = literalOf(jsonOf(items.get("enum")), pen);
    if (plain) extras.delete("items");
    return { type: `list[${plain ?? literalOf(constantsOf(items.get("anyOf")), pen) ?? "str"}]`, extras };
  }
  const literal = kind === "string" ? literalOf(jsonOf(wanted.get("enum")), pen) : undefined;
  if (literal) extras.delete("enum");
  const isPlainText = !["default", "minLength", "maxLength", "enum", "oneOf"].some((key) => wanted.has(key));
  const format = isPlainText && pen.dialect.formats.find((one) => one === jsonOf(wanted.get("format")));
  if (format) extras.delete("format");
  const type = literal ?? (format ? pen.name(...FORMAT_TYPES[format]) : TYPES.get(String(kind)));
  return { type: type ?? refuse("No Python type stands for this field."), extras };
}

/** Pydantic sends a `Literal` of one value as `const`, which is no choice. */
function literalOf(values: unknown, pen: Pen): string | undefined {
  const isChoice = Array.isArray(values) && values.length > 1 && values.every((value) => typeof value === "string");
  if (!isChoice || !pen.dialect.hasLiterals) return undefined;
  return `${pen.name("typing", "Literal")}[${values.map((value) => pen.write(value)).join(", ")}]`;
}

function constantsOf(options: Draft | undefined): unknown {
  const known = jsonOf(options);
  return Array.isArray(known) ? known.map((option) => option?.const) : undefined;
}

export function spellField(wanted: Wanted, mayBeNone: boolean, pen: Pen, alias?: string): SpeltField {
  const { type, extras } = spellType(wanted, pen);
  const settings = alias === undefined ? [] : [`alias=${pen.write(alias)}`];
  for (const [key, value] of wanted) {
    if (key === "default" || TYPE_KEYWORDS.includes(key)) continue;
    const { argument, isExtra } = placesOf(key, pen.dialect);
    if (argument) settings.push(`${argument}=${pen.write(value)}`);
    if (isExtra) extras.set(key, value);
  }
  if (extras.size > 0) settings.push(`${EXTRA}=${pen.write(Object.fromEntries(extras))}`);
  if (!mayBeNone) return { type, settings };
  const inner = pen.dialect.none === "SkipJsonSchema" ? settings.filter(isConstraint) : [];
  return { type: annotated(type, inner, pen) + orNone(pen), settings: settings.filter((one) => !inner.includes(one)) };
}

/** On a union with `SkipJsonSchema`, Pydantic would send such an argument under its own name, as `le`. */
export function isConstraint(argument: string): boolean {
  return /^(ge|le|gt|lt|multiple_of|min_length|max_length|pattern)\b/.test(argument);
}

export function annotated(type: string, settings: readonly string[], pen: Pen): string {
  if (settings.length === 0) return type;
  return `${pen.name("typing", "Annotated")}[${type}, ${pen.name("pydantic", "Field")}(${settings.join(", ")})]`;
}

/** What follows the type of a field that is `None` when it is left empty. */
export function orNone(pen: Pen): string {
  const { none } = pen.dialect;
  if (none === "nothing") return "";
  return ` | ${none === "None" ? none : `${pen.name("pydantic.json_schema", none)}[None]`}`;
}

/** A field of a Pydantic model, from its colon on. */
export function modelField(wanted: Wanted, required: boolean, pen: Pen, alias?: string): string {
  const preset = wanted.get("default");
  const mayBeNone = preset === undefined && !required;
  const { type, settings } = spellField(wanted, mayBeNone, pen, alias);
  const value = preset === undefined ? mayBeNone && pen.dialect.none === "None" && "None" : pen.write(preset);
  if (settings.length === 0 && (value || !mayBeNone)) return value ? `${type} = ${value}` : type;
  const all = [...(value ? [`default=${value}`] : mayBeNone ? [NONE_FACTORY] : []), ...settings];
  return `${type} = ${pen.name("pydantic", "Field")}(${all.join(", ")})`;
}
