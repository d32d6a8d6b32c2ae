import type { Edit } from "../../model/intent";
import { positionAt, type Source } from "../../model/source";
import type { Span } from "../../model/span";
import { asString } from "../../model/value";
import { listed } from "../../model/words";
import type { FormEdit } from "../../protocol/builder";
import type { Check, FormChoice, FormView, Part, Preview, Problem, ViewOptions } from "../../protocol/preview";
import { ACTIONS } from "../../spec/protocol";
import type { Workspace } from "../../workspace/workspace";
import { type EditRefusal, planEdit } from "../builder";
import { printIntents } from "../edits";
import { blueprintOf, stampOf } from "./blueprint";
import { bodyOf } from "./body";
import { faultsIn } from "./faults";
import { spanOfPart } from "./locate";
import { isUnfinished } from "./parts";
import { phraseOf, textOf } from "./phrases";
import { type Place, type Subject, type Subjects, startOf, subjectAt, subjectsIn } from "./subjects";
import { wireFor } from "./wire";

const LONGEST_LABEL = 80;
const STALE = "The code changed first, so nothing was edited. Try again.";

/** All that the form panel asks of the workspace. */
export class Previews {
  constructor(private readonly workspace: Workspace) {}

  async show(path: string, place: Place, options: ViewOptions = {}): Promise<Preview> {
    const subjects = await subjectsIn(this.workspace, path);
    if (!subjects) return { forms: [] };
    const subject = subjectAt(subjects, place);
    if (!subject) return { forms: [], problem: subjects.findings.find(({ rule }) => rule === "input-limit")?.message };
    const forms = subjects.all.map((one) => choiceOf(one, subjects.source));
    return { forms, shown: this.viewOf(subject, subjects, options) };
  }

  async locate(path: string, place: Place, part: Part): Promise<Span | undefined> {
    const subject = await this.subjectAt(path, place);
    return subject && spanOfPart(subject.question, part);
  }

  /** The text edits for one change in Edit mode. `stamp` comes from the blueprint that the change was made in. */
  async edit(
    path: string,
    place: Place,
    stamp: string,
    edit: FormEdit,
  ): Promise<{ edits: readonly Edit[] } | EditRefusal> {
    const subject = await this.subjectAt(path, place);
    const { form, request, params } = subject?.question ?? {};
    if (!form || stampOf(form, path, this.workspace.documents) !== stamp) return { refused: STALE };
    if (params && isUnfinished(params)) return { refused: "The code has a syntax error. Mend that first." };
    const plan = planEdit({ form, request: subject?.bare ? undefined : request }, edit);
    return "refused" in plan ? plan : printIntents(this.workspace, plan.intents);
  }

  /** Ajv is slow to load, so it waits for the first answer. */
  async check(checks: readonly Check[]): Promise<Problem[]> {
    const { checkAnswers } = await import("./answers");
    return checkAnswers(checks);
  }

  private async subjectAt(path: string, place: Place): Promise<Subject | undefined> {
    const subjects = await subjectsIn(this.workspace, path);
    return subjects && subjectAt(subjects, place);
  }

  private viewOf(subject: Subject, { source, all, findings }: Subjects, { revision, editing }: ViewOptions): FormView {
    const { question, bare } = subject;
    const { configuration } = this.workspace.configurations.for(source.path);
    const faults = faultsIn(question, bare ? [] : findings);
    const { body, notes } = bodyOf(question, faults);
    const form = editing && body.kind === "form" ? question.form : undefined;
    const unsent = bare ? [{ tone: "info", text: "Nothing in this file sends this schema." } as const] : [];
    return {
      index: all.indexOf(subject),
      key: keyOf(subject, all),
      unfinished: isUnfinished(question.params),
      message: phraseOf(question.message),
      notes: [...unsent, ...faults.general, ...notes],
      body,
      actions: ACTIONS,
      wire: revision && wireFor(question, revision, configuration),
      blueprint: form && blueprintOf(form, faults, stampOf(form, source.path, this.workspace.documents)),
    };
  }
}

function choiceOf(subject: Subject, source: Source): FormChoice {
  const { message, form, request } = subject.question;
  const names = form?.fields.map(({ name }) => name) ?? [];
  const label = textOf(message) || request.tool?.name || listed(names, "and") || "Empty form";
  const offset = startOf(subject);
  const line = positionAt(source, offset).line + 1;
  return { offset, variant: subject.variant, line, label: label.slice(0, LONGEST_LABEL) };
}

/** Counted within its tool and its round-trip key, so that a request written elsewhere in the file leaves it alone. */
function keyOf(subject: Subject, all: readonly Subject[]): string {
  const groupOf = ({ question: { request }, bare }: Subject): string =>
    JSON.stringify([bare, request.tool?.name, asString(request.key)]);
  const group = groupOf(subject);
  return `${group}${all.filter((other) => groupOf(other) === group).indexOf(subject)}`;
}
