import type { Question } from "../../model/question";
import { contains, type Span } from "../../model/span";
import type { Part } from "../../protocol/preview";
import { nameOf } from "./fields";

/** Where a part of a question is written. A field whose schema is a constant leads to that constant. */
export function spanOfPart(question: Question, part: Part): Span | undefined {
  if (part === "request") return question.request.nameAt;
  if (typeof part === "string") return question[part]?.at;
  const field = question.form?.fields.find((one) => nameOf(one) === part.field);
  return field && (contains(field.entry.at, field.schema.at) ? field.entry.keyAt : field.schema.at);
}
