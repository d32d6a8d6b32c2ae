import { entriesOf, type Json, type Value } from "./value";

/** Nothing in the value is unknown, open or conditional. */
export function isKnown(value: Value): boolean {
  switch (value.kind) {
    case "scalar":
      return true;
    case "list":
      return !value.open && value.items.every(isKnown);
    case "record":
      return !value.open && entriesOf(value).every((entry) => !entry.conditional && isKnown(entry.value));
    default:
      return false;
  }
}

/** The value as JSON, or `undefined` if any part of it is unknown. */
export function toJson(value: Value | undefined): Json | undefined {
  return value && isKnown(value) ? knownPart(value) : undefined;
}

/** The value as JSON, less its unknown entries. A list is left out unless all its items are there. */
export function knownPart(value: Value | undefined): Json | undefined {
  switch (value?.kind) {
    case "scalar":
      return value.value;
    case "list": {
      const items = value.items.map((item) => (item.kind === "scalar" ? (item.value ?? null) : knownPart(item)));
      return !value.open && items.every((item) => item !== undefined) ? items : undefined;
    }
    case "record":
      return Object.fromEntries(
        entriesOf(value).flatMap((entry) => {
          const json = entry.computed ? undefined : knownPart(entry.value);
          return json === undefined ? [] : [[entry.key, json]];
        }),
      );
    default:
      return undefined;
  }
}
