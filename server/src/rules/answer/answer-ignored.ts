import { answerOf } from "../../model/flow/change";
import type { Handling } from "../../model/flow/flow";
import { escapes, guardedWork, testsAction } from "../../model/flow/reach";
import { fieldReadsIn } from "../../model/flow/uses";
import { questionsOf } from "../../model/question";
import { contains } from "../../model/span";
import { quote } from "../../model/words";
import { flowFix } from "../fixes";
import type { Rule } from "../rule";
import { mendedAt } from "./handlings";

export const answerIgnored: Rule = {
  id: "answer-ignored",
  severity: "warning",
  summary: "A yes-or-no answer is never read, so no goes ahead.",
  *handling(handling, { request }) {
    const consent = request.flow?.consent;
    if (!consent?.field || !testsAction(handling) || !acceptMatters(handling)) return;
    if (escapes(handling, "content", "responses", "context")) return;
    const { name } = consent.field;
    const others = new Set(questionsOf(request)[0]?.form?.fields.map((field) => field.name));
    others.delete(name);
    // A read of a name that the form lacks is a misspelling, which has its own rule.
    if (fieldReadsIn(handling).some((read) => !others.has(read.name))) return;
    const answer = answerOf(consent);
    const { comparisons, givesContent } = handling.traces.yes;
    const test = comparisons.find(({ withAction }) => withAction);
    const isCallersMistake = givesContent && !(test && contains(handling.at, test.at));
    const refusal = answer ? "who answers no" : "who types anything else";
    yield {
      at: isCallersMistake || !test ? handling.nameAt : test.at,
      message: `${quote(name)} is never read, so a user ${refusal} and submits the form is taken to agree. Test the answer as well as the action.`,
      fixes: answer && flowFix("Test the answer too", mendedAt(request, handling), { kind: "require-answer", answer }),
    };
  },
};

function acceptMatters({ traces: { yes, decline }, isHandler }: Handling): boolean {
  if (guardedWork(yes, decline)) return true;
  if (!yes.returned) return false;
  if (isHandler) return yes.returnAt !== decline.returnAt;
  return !decline.returned || [...yes.returned].some(([key, text]) => text !== decline.returned?.get(key));
}
