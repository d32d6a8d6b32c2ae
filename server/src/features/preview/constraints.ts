import type { Field } from "../../model/form";
import { asNumber, asString, get } from "../../model/value";
import { counted } from "../../model/words";
import type { Constraints, OptionView } from "../../protocol/preview";
import { FORMATS } from "../../spec/protocol";

/** The known limits that clients keep. Others, such as `pattern`, never reach the user's form. */
export function constraintsOf({ kind, schema, choices }: Field, options: readonly OptionView[]): Constraints {
  const bound = (keyword: string): number | undefined => {
    const value = asNumber(get(schema, keyword));
    // Zod gives every integer these bounds, which say nothing to a person.
    return value !== undefined && Math.abs(value) < Number.MAX_SAFE_INTEGER ? value : undefined;
  };
  const count = (keyword: string): number | undefined => {
    const value = bound(keyword);
    return value !== undefined && Number.isInteger(value) && value >= 0 ? value : undefined;
  };
  const allKnown = options.length > 0 && !choices?.open && options.length === choices?.options.length;
  const values = allKnown ? options.map(({ value }) => value) : undefined;
  switch (kind) {
    case "text": {
      const format = FORMATS.find((known) => known === asString(get(schema, "format")));
      return { type: "string", format, minLength: count("minLength"), maxLength: count("maxLength") };
    }
    case "number":
    case "integer":
      return { type: kind, minimum: bound("minimum"), maximum: bound("maximum") };
    case "boolean":
      return { type: kind };
    case "choice":
      return { type: "string", enum: values };
    case "multi-choice":
      return { type: "array", enum: values, minItems: count("minItems"), maxItems: count("maxItems") };
    default:
      return {};
  }
}

/** The bounds as a few words to stand beside the label. */
export function hintFor(constraints: Constraints): string | undefined {
  const { minLength, maxLength, minimum, maximum, minItems, maxItems } = constraints;
  const items = range(minItems || undefined, maxItems, String);
  return (
    range(minLength || undefined, maxLength, (count) => counted(count, "character")) ??
    range(minimum, maximum, String) ??
    (items && `choose ${items}`)
  );
}

function range(low: number | undefined, high: number | undefined, say: (last: number) => string): string | undefined {
  if (low === undefined) return high === undefined ? undefined : `at most ${say(high)}`;
  if (high === undefined) return `at least ${say(low)}`;
  return low === high ? `exactly ${say(low)}` : `${low} to ${say(high)}`;
}
