import { requiring, set, unsafeFix } from "../fixes";
import type { Rule } from "../rule";

/** Two named values, since an unticked box cannot be told from one that was never read. */
export const CONFIRMATION = { type: "string", title: "Confirm", description: "Go ahead?", enum: ["yes", "no"] };

export const emptyForm: Rule = {
  id: "empty-form",
  severity: "info",
  summary: "A form has no fields",
  *form(form) {
    const { properties, fields, open } = form;
    if (!properties || open || fields.length > 0) return;
    const adding = [set(properties, "confirm", CONFIRMATION), ...(requiring(form, "confirm") ?? [])];
    yield {
      at: properties.at,
      message:
        "This form has no fields, so one client hangs on it and another accepts it unseen. Add a yes-or-no choice, and test the answer.",
      fixes: [unsafeFix("Add a yes-or-no choice", ...adding)],
    };
  },
};
