import { nearest, quote } from "../../model/words";
import { isRuleId, RULE_IDS } from "../../spec/rule-ids";
import type { Suppression } from "../engine/suppressions";
import { unsafeFix } from "../fixes";
import type { Report, Rule } from "../rule";

/** It has no visitor: only the engine knows what a comment silenced, and it calls `describeUnused`. */
export const unusedSuppression: Rule = {
  id: "unused-suppression",
  severity: "info",
  summary: "A suppression comment silences nothing, or names no rule",
};

export function describeUnused({ at, rule, line, extent }: Suppression): Report {
  // Never safe: the comment may serve under another revision or set of clients.
  const fixes = [unsafeFix("Remove the suppression", { kind: "substitute", at: extent, text: "" })];
  if (rule === undefined)
    return { at, fixes, message: "This comment names no rule, so it silences nothing. Add a rule id." };
  if (isRuleId(rule)) {
    const where = line === undefined ? "in this file" : "on the next line";
    return {
      at,
      fixes,
      message: `Nothing ${where} is reported as ${quote(rule)}, so this silences nothing. Remove it.`,
    };
  }
  const close = nearest(rule, RULE_IDS);
  const advice = close ? `Did you mean ${quote(close)}?` : 'Remove it, or put a reason after "--".';
  if (close) fixes.unshift(unsafeFix(`Change to ${quote(close)}`, { kind: "substitute", at, text: close }));
  return { at, fixes, message: `${quote(rule)} is not a rule, so it silences nothing. ${advice}` };
}
