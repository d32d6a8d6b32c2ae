import { alternatives, asRecord, asString, entryOf } from "../../model/value";
import { listed, quote } from "../../model/words";
import { FORMATS } from "../../spec/protocol";
import { change, remove, safeFix, spanOfValue } from "../fixes";
import type { Rule } from "../rule";
import { intendedFormat } from "../spellings";
import { isNot, shown } from "../values";

export const unknownFormat: Rule = {
  id: "unknown-format",
  severity: "error",
  summary: "A text field has a format that the protocol lacks",
  *field(field) {
    const schema = asRecord(field.schema);
    const entry = entryOf(schema, "format");
    if (!schema || !entry || (field.kind !== "text" && field.kind !== "unknown")) return;
    for (const value of alternatives(entry.value)) {
      const word = asString(value);
      if (word === undefined ? !isNot("string", value) : FORMATS.some((format) => format === word)) continue;
      const meant = intendedFormat(word ?? "");
      const advice = meant
        ? `Use ${quote(meant)}.`
        : `Use ${listed(FORMATS.map(quote), "or")}, or remove it and check the answer yourself.`;
      yield {
        at: spanOfValue(entry, value),
        message: `${quote(field.name)} has the format ${shown(value)}, so clients refuse the whole form. ${advice}`,
        fixes: [
          ...(meant ? [safeFix(`Change to ${quote(meant)}`, change(schema, entry, meant, value))] : []),
          safeFix("Remove the format", remove(schema, entry)),
        ],
      };
    }
  },
};
