import { labelFor, quote, wordsOf } from "../../model/words";
import type { Plan, PlannedField } from "../plan";

const KINDS = new Map<string, Pick<PlannedField, "kind" | "format">>([
  ["string", { kind: "text" }],
  ["number", { kind: "number" }],
  ["integer", { kind: "integer" }],
  ["boolean", { kind: "boolean" }],
  ["email", { kind: "text", format: "email" }],
  ["date", { kind: "text", format: "date" }],
]);

/** The plan for a use case, or why there is none. */
export function understand(text: string): Plan | { refused: string } {
  const fields: PlannedField[] = [];
  for (const item of text.split(",")) {
    const [left = "", type = "string"] = item.split(":").map((part) => part.trim());
    const options = type.split("|").map((value) => ({ value: value.trim() }));
    const shape = options.length > 1 ? { kind: "choice" as const, options } : KINDS.get(type);
    const name = wordsOf(left).join("_");
    if (!shape || !name) return { refused: `${quote(item)} is not a field. Try "city: string, days: integer".` };
    const title = labelFor(left);
    fields.push({ name, title, description: `The ${title.toLowerCase()}`, required: !left.endsWith("?"), ...shape });
  }
  const form = { message: "Please provide the details.", fields };
  return { toolName: "ask_details", toolDescription: "Ask the user for details.", locale: "en", form, unused: [] };
}
