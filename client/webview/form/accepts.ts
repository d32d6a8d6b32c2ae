import type { Check, Drawing, FieldView, Note } from "../../../server/src/protocol/preview";
import { host } from "../host";
import { type Content, contentOf } from "./drafts";
import type { Reply } from "./replies";

export const WITHOUT_CONTENT: Reply = {
  action: "accept",
  notes: [{ tone: "info", text: "The SDKs pass this on without validating it, even when fields are required." }],
};

/** The reply for answers that the form has let through. `failure` says why they could not be validated. */
export async function accepted(
  fields: readonly FieldView[],
  checks: readonly Check[],
  schema: Drawing["schema"],
  failure: string | undefined,
): Promise<Reply> {
  const content = contentOf(fields, checks);
  const unchecked: Note[] = failure ? [{ tone: "warning", text: `The answers were not validated: ${failure}` }] : [];
  return { action: "accept", content, notes: [...(await breaches(content, schema)), ...unchecked, ...undrawn(fields)] };
}

/** A sample stands in for each required answer that is missing or wrong, so that one click is enough. */
export function requiredOnly(
  fields: readonly FieldView[],
  checks: readonly Check[],
  problems: ReadonlyMap<string, string>,
): Reply {
  const samples = new Map(fields.map(({ name, sample }) => [name, sample]));
  const filled = checks
    .filter(({ required }) => required)
    .map((check) =>
      check.answer === undefined || problems.has(check.name) ? { ...check, answer: samples.get(check.name) } : check,
    );
  const text = "A client may leave out every optional field, even one that has a default.";
  const notes = undrawn(fields.filter(({ required }) => required));
  return { action: "accept", content: contentOf(fields, filled), notes: [{ tone: "info", text }, ...notes] };
}

/** A client that checks less than the schema asks can send what the schema refuses. */
async function breaches(content: Content, schema: Drawing["schema"]): Promise<Note[]> {
  if (!schema) return [];
  const answers = new Map(Object.entries(content));
  const checks = schema.checks.map((check) => ({ ...check, answer: answers.get(check.name) }));
  const { problems = [] } = await host.send({ type: "check", checks });
  if (problems.length === 0) return [];
  const outcome = schema.isEnforced
    ? "so the call throws after the user has answered"
    : "and the SDK does not check it for you";
  return [{ tone: "error", text: `This reply breaks the schema at ${namesOf(problems)}, ${outcome}.` }];
}

function undrawn(fields: readonly FieldView[]): Note[] {
  const missing = fields.filter(({ control }) => !control);
  return missing.length > 0
    ? [{ tone: "unknown", text: `Left out, since the preview cannot draw them: ${namesOf(missing)}.` }]
    : [];
}

function namesOf(named: readonly { name: string }[]): string {
  return new Intl.ListFormat("en").format(named.map(({ name }) => JSON.stringify(name)));
}
