import type { Check } from "../../features/check";
import type { Run } from "../run";
import { asJson } from "../terminal";

export function json({ findings }: Check, run: Run): string {
  return asJson({
    findings: findings.map(({ at, rule, severity, message }) => ({ ...run.placeOf(at), rule, severity, message })),
  });
}
