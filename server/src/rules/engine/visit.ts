import type { Finding } from "../../model/finding";
import { variantsOf } from "../../model/form";
import { questionsOf } from "../../model/question";
import type { Reading } from "../../model/reading";
import type { Request } from "../../model/request";
import { revisionsFor } from "../../model/revisions";
import { contains, type Span } from "../../model/span";
import type { Configuration } from "../../workspace/configuration";
import { RULES } from "..";
import { limitReachedBy } from "../analysis/input-limit";
import type { FileContext, Report, RequestContext, Rule } from "../rule";

/** A finding, before suppression and precedence. */
export interface Candidate {
  readonly finding: Finding;
  readonly about: Span;
}

/** Shows each level of a reading to every rule that is on. */
export function visit(reading: Reading, context: FileContext): Candidate[] {
  const rules = RULES.filter((rule) => context.configuration.rules[rule.id] !== "off");
  const candidates: Candidate[] = [];

  function ask(reportsOf: (rule: Rule) => Iterable<Report> | undefined, about?: Span, request?: Request): void {
    for (const rule of rules) {
      for (const report of reportsOf(rule) ?? []) {
        const finding = toFinding(rule, report, context.configuration, request);
        candidates.push({ finding, about: report.about ?? about ?? report.at });
      }
    }
  }

  function contextOf(request: Request): RequestContext {
    return { ...context, revisions: revisionsFor(context.configuration.revision, request.library) };
  }

  function askOfParts(request: Request, requestContext: RequestContext): void {
    const handlingContext = { ...requestContext, request };
    for (const handling of request.flow?.handlings ?? []) {
      ask((rule) => rule.handling?.(handling, handlingContext), request.at, request);
    }
    for (const question of questionsOf(request)) {
      ask((rule) => rule.question?.(question, requestContext), request.at, request);
      const { form } = question;
      if (!form || question.mode === "url" || limitReachedBy(form)) continue;
      const formContext = { ...requestContext, question, form };
      ask((rule) => rule.form?.(form, formContext), request.at, request);
      for (const field of form.fields.flatMap(variantsOf)) {
        ask((rule) => rule.field?.(field, formContext), field.entry.at, request);
      }
    }
  }

  ask((rule) => rule.file?.(reading, context));
  for (const client of reading.clients ?? []) ask((rule) => rule.client?.(client, context));
  for (const request of reading.requests) {
    const requestContext = contextOf(request);
    ask((rule) => rule.request?.(request, requestContext), request.at, request);
    askOfParts(request, requestContext);
  }
  const own = candidates.length;
  for (const filling of reading.fillings ?? []) askOfParts(filling, contextOf(filling));
  // Advice on a form is for its wrapper, which is a request in its own right.
  return candidates.filter(({ finding }, index) => index < own || finding.severity !== "info");
}

export function toFinding(rule: Rule, report: Report, configuration: Configuration, request?: Request): Finding {
  const configured = configuration.rules[rule.id];
  const severity = configured && configured !== "off" ? configured : (report.severity ?? rule.severity);
  const senders = request ? [request.nameAt] : [];
  const sender = request && !contains(request.at, report.at) ? [{ at: request.nameAt, message: "Sent here" }] : [];
  const { at, message, fixes = [], related = [] } = report;
  return { rule: rule.id, severity, at, message, fixes, senders, related: [...related, ...sender] };
}
