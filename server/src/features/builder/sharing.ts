import { questionsOf } from "../../model/question";
import type { Request } from "../../model/request";
import { spanKey } from "../../model/span";
import type { Value } from "../../model/value";
import type { Workspace } from "../../workspace/workspace";

/** Whether a change to the value would change another form too. */
export type Sharing = (value: Value) => boolean;

/**
 * The model marks all that other code can reach, an exported schema included. The builder holds back only where a
 * second request is seen to send the same source.
 */
export async function sharingIn(workspace: Workspace, schema: Value): Promise<Sharing> {
  const files = new Set(sharedParts(schema).map(({ at }) => at.file));
  const analyses = await Promise.all([...files].map((file) => workspace.analysesReaching(file)));
  const requests = [...new Set(analyses.flat())].flatMap(({ reading }) => reading.requests);
  const insideWrappers = new Set(requests.flatMap(({ wrapper }) => (wrapper ? spanKey(wrapper.sendsAt) : [])));
  const senders = new Map<string, number>();
  for (const request of requests.filter(({ at }) => !insideWrappers.has(spanKey(at)))) {
    for (const key of sharedSpansOf(request)) senders.set(key, (senders.get(key) ?? 0) + 1);
  }
  return (value) => (senders.get(spanKey(value.at)) ?? 0) > 1;
}

function sharedSpansOf(request: Request): Set<string> {
  const parts = questionsOf(request).flatMap(({ form }) => (form ? sharedParts(form.schema) : []));
  return new Set(parts.map(({ at }) => spanKey(at)));
}

function sharedParts(value: Value): Value[] {
  const inner =
    value.kind === "record"
      ? value.entries.map((entry) => entry.value)
      : value.kind === "list"
        ? value.items
        : value.kind === "either"
          ? value.values
          : [];
  return [...(value.shared ? [value] : []), ...inner.flatMap(sharedParts)];
}
