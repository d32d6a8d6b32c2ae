import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { RuleId } from "../spec/rule-ids";

export { version } from "../../../package.json";

/** The rule pages ship beside `dist/`, so they need no network. */
export function rulePageUrl(rule: RuleId): string {
  return pathToFileURL(join(__dirname, "..", "docs", "rules", `${rule}.md`)).href;
}
