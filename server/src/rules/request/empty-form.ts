import type { Fix } from "../../model/finding";
import type { Form } from "../../model/form";
import { questionsOf } from "../../model/question";
import { requiring, set, unsafeFix } from "../fixes";
import type { Rule } from "../rule";

/** Two named values, since an unticked box cannot be told from one that was never read. */
export const CONFIRMATION = { type: "string", title: "Confirm", description: "Go ahead?", enum: ["no", "yes"] };

export const emptyForm: Rule = {
  id: "empty-form",
  severity: "info",
  summary: "A form has no fields",
  *form(form, { question }) {
    const { properties, fields, open } = form;
    if (!properties || open || fields.length > 0) return;
    // Beside other forms that the call may send, an empty one is what a converter falls back on.
    if (questionsOf(question.request).some((other) => other.form?.open || other.form?.fields.length)) return;
    yield {
      at: properties.at,
      message:
        "This form has no fields, so one client hangs on it and another accepts it unseen. Add a yes-or-no choice, and test the answer.",
      fixes: addingConfirmation(form),
    };
  },
};

export function addingConfirmation(form: Form): Fix[] {
  if (!form.properties) return [];
  const adding = [set(form.properties, "confirm", CONFIRMATION), ...(requiring(form, "confirm") ?? [])];
  return [unsafeFix("Add a yes-or-no choice", ...adding)];
}
