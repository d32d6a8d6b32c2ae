import { labelFor, wordsOf } from "../../model/words";
import type { FieldKind, Format } from "../../spec/protocol";
import type { PlannedField, PlannedOption } from "../plan";
import { JAPANESE, split } from "./grammar/text";
import type { Locale, Wish } from "./outline";
import { PHRASES } from "./phrases";
import { glossOf, meaningOf } from "./words";

interface Settled {
  readonly field: PlannedField;
  /** What the wish said that its field cannot hold. */
  readonly unused: readonly string[];
}

type Shape = Pick<PlannedField, "kind" | "format" | "options" | "min" | "max">;

const TRUE = /^(?:true|yes|on|checked|enabled|はい|あり|オン|有効)$/i;
const FALSE = /^(?:false|no|off|unchecked|disabled|いいえ|なし|オフ|無効)$/i;
const DAY = /^\d{4}-\d\d-\d\d/;
const isDay = (text: string): boolean => new Date(text).toJSON()?.startsWith(text.slice(0, 10)) ?? false;
const FITS_FORMAT: Record<Format, (text: string) => boolean> = {
  email: (text) => /^[\w+-]+(?:\.[\w+-]+)*@[a-z\d]+(?:[.-][a-z\d]+)*\.[a-z]+$/i.test(text),
  uri: (text) => /^https?:\/\/[\w./:?=&-]+$/.test(text),
  date: (text) => DAY.test(text) && text.length === 10 && isDay(text),
  "date-time": (text) => DAY.test(text) && /^.{10}T[01]\d:[0-5]\d:[0-5]\dZ$/.test(text) && isDay(text),
};

/** Makes a wish into a field that the protocol allows, whatever the wish holds. */
export function settle(given: Wish, locale: Locale): Settled {
  const wish = withInclusiveBounds(given);
  const phrases = PHRASES[locale];
  const label = wish.label || phrases.choice;
  const shape = shapeOf(wish);
  const value = wish.default === undefined ? undefined : defaultOf(wish.default, shape);
  const title = titleOf(label);
  const field: PlannedField = {
    name: wish.name ?? nameOf(label),
    title,
    description: wish.description
      ? capitalized(wish.description)
      : phrases.describe({
          ...shape,
          title,
          unit: wish.unit,
          hint: shape.format ? undefined : meaningOf(label)?.hint?.[locale],
        }),
    required: wish.required ?? value === undefined,
    ...shape,
    ...(value !== undefined && { default: value }),
  };
  const hasLostBounds = (wish.min ?? wish.max) !== undefined && (shape.min ?? shape.max) === undefined;
  const unused = [
    ...(wish.default !== undefined && value === undefined ? [`${label} = ${wish.default}`] : []),
    ...(hasLostBounds ? [`${label} ${wish.min ?? ""}..${wish.max ?? ""}`] : []),
  ];
  return { field, unused };
}

function withInclusiveBounds(wish: Wish): Wish {
  const isWhole = (wish.kind ?? meaningOf(wish.label)?.kind) !== "number";
  const inside = (bound: number | undefined, step: number): number | undefined =>
    bound !== undefined && isWhole && Number.isInteger(bound) ? bound + step : bound;
  return { ...wish, min: wish.min ?? inside(wish.above, 1), max: wish.max ?? inside(wish.below, -1) };
}

function shapeOf(wish: Wish): Shape {
  const options = [...new Map(wish.options?.map((option) => [option.value, option])).values()];
  if (options.length > 0) return choiceOf(wish, options);
  const meaning = meaningOf(wish.label);
  const kind = kindOf(wish, meaning?.kind);
  if (kind === "boolean") return { kind };
  const format = kind === "text" ? (wish.format ?? (wish.kind ? undefined : meaning?.format)) : undefined;
  if (format) return { kind, format };
  // The lexicon's bounds are for a bare name. They never narrow a type or a range that the author gave.
  const isBare = !wish.kind && wish.default === undefined && kind === meaning?.kind;
  const implied = isBare && wish.min === undefined && (wish.max ?? Infinity) > (meaning.min ?? 0) ? meaning : undefined;
  const [min, max] = [wish.min ?? implied?.min, wish.max ?? implied?.max];
  return {
    kind,
    ...ordered(min, max, kind === "text" ? isCount : kind === "integer" ? Number.isSafeInteger : Number.isFinite),
  };
}

function choiceOf({ kind, min, max }: Wish, options: readonly PlannedOption[]): Shape {
  if (kind !== "multi-choice" && (max ?? 1) <= 1) return { kind: "choice", options };
  return { kind: "multi-choice", options, ...ordered(min, max, (count) => isCount(count) && count <= options.length) };
}

/** A choice with no options is typed in. Numbers in a wish show that it is a number, where its name does not. */
function kindOf(wish: Wish, implied: FieldKind | undefined): FieldKind {
  if (wish.kind) return wish.kind === "choice" || wish.kind === "multi-choice" ? "text" : wish.kind;
  if (/\b(?:comma|list|names|emails)\b/i.test(wish.description ?? "")) return "text";
  const given = wish.default ?? "";
  const numbers = [wish.min, wish.max, /^-?\d/.test(given) ? Number(given) : undefined].filter(Number.isFinite);
  if (implied === "number" || (implied !== "text" && !numbers.every(Number.isInteger))) return "number";
  if (implied === "integer") return implied;
  if (wish.unit) return numbers.length > 0 && numbers.every(Number.isInteger) ? "integer" : "number";
  const isRange = wish.min !== undefined && wish.max !== undefined;
  if (isRange || (numbers.length > 0 && implied !== "text"))
    return wish.min === 0 && wish.max === 1 ? "number" : "integer";
  return implied ?? (TRUE.test(given) || FALSE.test(given) ? "boolean" : "text");
}

function isCount(bound: number): boolean {
  return Number.isSafeInteger(bound) && bound >= 0;
}

function ordered(
  min: number | undefined,
  max: number | undefined,
  fits: (bound: number) => boolean,
): Pick<Shape, "min" | "max"> {
  const [low, high] = min !== undefined && max !== undefined && min > max ? [max, min] : [min, max];
  return {
    ...(low !== undefined && fits(low) && { min: low }),
    ...(high !== undefined && fits(high) && { max: high }),
  };
}

/** The default as a value of the field, if the field would take it. */
function defaultOf(
  text: string,
  { kind, format, options = [], min = -Infinity, max = Infinity }: Shape,
): PlannedField["default"] {
  const isWithin = (size: number): boolean => min <= size && size <= max;
  const optionNamed = (word: string): string | undefined =>
    options.find(({ value }) => value.toLowerCase() === word.toLowerCase())?.value;
  switch (kind) {
    case "boolean":
      return TRUE.test(text) || (FALSE.test(text) ? false : undefined);
    case "choice":
      return optionNamed(text);
    case "multi-choice": {
      const chosen = [...new Set(split(text, /[,、/|]| and /g).map(optionNamed))];
      return chosen.every((value) => value !== undefined) && isWithin(chosen.length) ? chosen : undefined;
    }
    case "text":
      return isWithin([...text].length) && (!format || FITS_FORMAT[format](text)) ? text : undefined;
    default: {
      const value = Number.parseFloat(text.replace(/^[$€£¥]|,/g, ""));
      return (kind === "integer" ? Number.isSafeInteger : Number.isFinite)(value) && isWithin(value)
        ? value
        : undefined;
    }
  }
}

/** In snake case, and in English where the glossary has all its words. One client shows keys in place of titles. */
function nameOf(label: string): string {
  const gloss = glossOf(label.replace(/'s\b/g, ""));
  const words = gloss.some((word) => JAPANESE.test(word)) ? wordsOf(label) : gloss;
  const name = words.filter((word) => !/^(?:an?|the|and)$/.test(word)).join("_");
  return /^\p{L}/u.test(name) ? name : `field_${name || 1}`;
}

function titleOf(label: string): string {
  const isIdentifier = /^[\w$.-]+$/.test(label) && /[a-z][A-Z]|_/.test(label);
  return capitalized(isIdentifier ? labelFor(label) : label).replace(/\b(?:id|url|uri|api|sku)\b/gi, (word) =>
    word.toUpperCase(),
  );
}

function capitalized(text: string): string {
  return text.replace(/^\p{Ll}/u, (letter) => letter.toUpperCase());
}
