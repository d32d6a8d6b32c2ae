import { fieldReadsIn } from "../../model/flow/uses";
import { questionsOf } from "../../model/question";
import { listed, nearest, quote } from "../../model/words";
import { unsafeFix } from "../fixes";
import type { Rule } from "../rule";

export const unknownField: Rule = {
  id: "unknown-field",
  severity: "error",
  summary: "Code reads a name that the form does not have.",
  *handling(handling, { request }) {
    const reads = fieldReadsIn(handling);
    const forms = questionsOf(request).map(({ form }) => form);
    if (forms.some((form) => !form?.properties || form.open)) return;
    const names = new Set(forms.flatMap((form) => form?.fields.map(({ name }) => name) ?? []));
    const read = new Set(reads.map(({ name }) => name));
    const unread = [...names].filter((name) => !read.has(name));
    for (const { name, at, certain } of reads) {
      if (!certain || names.has(name) || name === request.api.answer?.errorField) continue;
      const meant = nearest(name, names) ?? (unread.length === 1 ? unread[0] : undefined);
      const advice =
        names.size > 0 ? `Read ${meant ? quote(meant) : listed([...names].map(quote), "or")}, or add` : "Add";
      yield {
        at,
        message: `The form has no field ${quote(name)}, so no answer holds one. ${advice} the field.`,
        fixes: meant ? [unsafeFix(`Change to ${quote(meant)}`, { kind: "rename-read", at, key: meant })] : [],
      };
    }
  },
};
