import { anchorOf, type Intent, type Printed } from "../model/intent";
import { questionsOf } from "../model/question";
import { type Span, sameSpan, spanKey } from "../model/span";
import { walkRoots } from "../workspace/walk";
import type { Workspace } from "../workspace/workspace";
import { planEdit, sharingIn } from "./builder";
import { printIntents } from "./edits";
import { type Mention, mentionsAt, requestsReaching } from "./mentions";

/** The field that a rename at the caret would change. A variable is left to its own language's rename. */
export async function renamableAt(workspace: Workspace, caret: Span): Promise<Mention | undefined> {
  return (await mentionsAt(workspace, caret)).find(({ role }) => role !== "variable");
}

/** Renames the key and, for every request that sends it, `required` and the handler's reads. None where no field is. */
export async function renameAt(workspace: Workspace, caret: Span, name: string): Promise<Printed | undefined> {
  const mention = await renamableAt(workspace, caret);
  if (!mention) return undefined;
  const { field } = mention;
  const { keyAt } = field.entry;
  if (mayBeSentElsewhere(mention)) await analyseAll(workspace);
  const requests = new Set([mention.question.request, ...(await requestsReaching(workspace, keyAt.file))]);
  const senders = [...requests]
    .flatMap(questionsOf)
    .flatMap(({ form, request }) =>
      form?.fields.some(({ entry }) => sameSpan(entry.keyAt, keyAt)) ? [{ form, request }] : [],
    );

  const intents = new Map<string, Intent>();
  for (const { form, request } of senders) {
    const alongside = senders.map((one) => one.request).filter((other) => !sameSpan(other.at, request.at));
    const isShared = await sharingIn(workspace, form.schema, alongside);
    const plan = planEdit({ form, request, isShared }, { op: "rename", field: field.name, name });
    if ("refused" in plan) return plan;
    for (const intent of plan.intents) intents.set(`${intent.kind} ${spanKey(anchorOf(intent))}`, intent);
  }
  return printIntents(workspace, [...intents.values()]);
}

function mayBeSentElsewhere({ form, field }: Mention): boolean {
  return [form.schema, form.properties, field.schema].some((value) => value?.shared);
}

/** A file that was never opened may send the form too. */
async function analyseAll(workspace: Workspace): Promise<void> {
  const { documents, configurations } = workspace;
  for (const path of await walkRoots(documents.host, configurations.environment.roots ?? [])) {
    await workspace.analyse(path);
  }
}
