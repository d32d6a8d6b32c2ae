import { contains, type Span, spanKey } from "../model/span";
import type { Workspace } from "../workspace/workspace";
import { mentionsAt } from "./mentions";

/** From a read of an answer's field, or its name in `required`, to its key in each form that has it. */
export async function definitionsAt(workspace: Workspace, caret: Span): Promise<Span[]> {
  const mentions = await mentionsAt(workspace, caret);
  const keys = mentions.flatMap(({ field, at }) => (contains(field.entry.keyAt, at) ? [] : [field.entry.keyAt]));
  return [...new Map(keys.map((at) => [spanKey(at), at])).values()];
}
