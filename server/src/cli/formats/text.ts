import type { Check } from "../../features/check";
import type { Finding, Severity } from "../../model/finding";
import type { Span } from "../../model/span";
import { summarize } from "../../model/summary";
import { counted } from "../../model/words";
import type { Run } from "../run";
import { printable, styled } from "../terminal";
import { codeFrame } from "./code-frame";

const COLORS = { error: "red", warning: "yellow", info: "cyan" } as const;

export function text(check: Check, run: Run): string {
  const blocks = check.findings.map((finding) => describe(finding, run));
  return [...blocks, `${describeCounts(check.findings)}\n${describeCoverage(check)}`].join("\n\n");
}

export function describeCoverage({ requests }: Check): string {
  const unknown = requests.filter((request) => !summarize(request).complete).length;
  return `Read ${counted(requests.length, "request")}, ${unknown} partly unknown.`;
}

function describe({ at, severity, rule, message, related }: Finding, run: Run): string {
  const where = (span: Span): string => {
    const { file, line, column } = run.placeOf(span);
    return printable(`${file}:${line}:${column}`);
  };
  const source = run.service.source(at.file);
  return [
    `${styled("bold", where(at))} ${styled(COLORS[severity], severity)} ${styled("dim", rule)}`,
    `  ${printable(message)}`,
    ...(source && at.end > at.start ? [codeFrame(source, at)] : []),
    ...related.map((one) => styled("dim", `  ${printable(one.message)}: ${where(one.at)}`)),
  ].join("\n");
}

function describeCounts(findings: readonly Finding[]): string {
  if (findings.length === 0) return "No findings.";
  const count = (level: Severity): number => findings.filter(({ severity }) => severity === level).length;
  const fixable = findings.filter(({ fixes }) => fixes.some(({ safe }) => safe)).length;
  const counts = `${counted(count("error"), "error")}, ${counted(count("warning"), "warning")}, ${count("info")} info.`;
  return fixable > 0 ? `${counts} --fix can mend ${fixable}.` : counts;
}
