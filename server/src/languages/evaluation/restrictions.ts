import { readForm } from "../../model/form";
import type { LibraryRefusal } from "../../model/request";
import { alternatives, asString, entryOf, get, type Value } from "../../model/value";
import type { Restriction } from "../../spec/apis";

/** The parts of a plain schema that the protocol allows and a stricter library throws on. */
export function refusalsUnder(restrictions: readonly Restriction[], params: Value): LibraryRefusal[] {
  const schemas = alternatives(params)
    .flatMap((one) => get(one, "requestedSchema") ?? [])
    .flatMap(alternatives);
  return restrictions.flatMap(({ on, keyword, value, construct, advice }) => {
    const holders = schemas.flatMap((schema): { name?: string; schema: Value }[] =>
      on === "root" ? [{ schema }] : [...readForm(schema).fields],
    );
    return holders.flatMap(({ name, schema }) => {
      const entry = entryOf(schema, keyword);
      const isRefused = entry && (value === undefined || asString(entry.value) === value);
      return isRefused ? [{ at: entry.keyAt, field: name, construct, advice, fixes: [] }] : [];
    });
  });
}
