import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import type { FieldView, Note, Part } from "../../../server/src/protocol/preview";
import type { Action } from "../../../server/src/spec/protocol";
import { host } from "../host";
import { isSubmitKey } from "../parts/keys";
import { checksFor, contentOf, type Drafts, touchedDraft } from "./drafts";
import { Field } from "./field";
import { Actions, type Reply, ReplyView } from "./replies";
import { useProblems } from "./use-problems";

interface FormProps {
  readonly fields: readonly FieldView[];
  readonly actions: readonly Action[];
  readonly drafts: Drafts;
  readonly onChange: (drafts: Drafts) => void;
  readonly onReveal: (part: Part) => void;
}

export function Form({ fields, actions, drafts, onChange, onReveal }: FormProps): JSX.Element {
  const element = useRef<HTMLFormElement>(null);
  // After a refused Accept, untouched fields show their problems too, until the answers are cleared.
  const [refused, setRefused] = useState<Drafts>();
  const [sent, setSent] = useState<{ reply: Reply; answers: string }>();
  const checks = checksFor(fields, drafts);
  const showsAll = refused !== undefined && (drafts.size > 0 || drafts === refused);
  const problems = useProblems(showsAll ? checks : checks.filter(({ name }) => drafts.has(name)));
  const answers = JSON.stringify(checks);
  const send = (reply: Reply): void => setSent({ reply, answers });

  async function act(action: Action): Promise<void> {
    if (action !== "accept") return send({ action });
    const { problems = [], failure } = await host.send({ type: "check", checks });
    const [first] = problems;
    setRefused(first && drafts);
    if (!first) return send({ action, content: contentOf(checks), notes: caveatsOn(fields, failure) });
    setSent(undefined);
    const place = fields.findIndex(({ name }) => name === first.name);
    element.current?.querySelectorAll(".field")[place]?.querySelector<HTMLElement>("input, select")?.focus();
  }

  function sendRequiredOnly(): void {
    const required = checks.filter((check) => check.required);
    const samples = new Map(fields.map(({ name, sample }) => [name, sample]));
    const filled = required.map((check) =>
      check.answer === undefined || problems.has(check.name) ? { ...check, answer: samples.get(check.name) } : check,
    );
    const text = "A client may leave out every optional field, even one that has a default.";
    send({ action: "accept", content: contentOf(filled), notes: [{ tone: "info", text }, ...caveatsOn(fields)] });
  }

  function sendNoContent(): void {
    const text = "The SDKs pass this on without validating it, even when fields are required.";
    send({ action: "accept", notes: [{ tone: "info", text }] });
  }

  return (
    <>
      <form
        ref={element}
        aria-label="Form"
        noValidate
        onKeyDown={(event) => {
          if (!isSubmitKey(event)) return;
          event.preventDefault();
          if (actions.includes("accept")) void act("accept");
        }}
      >
        {fields.map((field) => (
          <Field
            key={field.name}
            field={field}
            draft={touchedDraft(field, drafts)}
            problem={problems.get(field.name)}
            onChange={(draft) => onChange(new Map(drafts).set(field.name, draft))}
            onReveal={() => onReveal({ field: field.name })}
          />
        ))}
        {fields.length === 0 && <p class="description">This form has no fields.</p>}
        <Actions actions={actions} onAction={act} />
        <p class="awkward">
          <span>Awkward replies:</span>
          <button type="button" class="link" onClick={sendNoContent}>
            No content
          </button>
          {fields.some(({ required }) => !required) && (
            <button type="button" class="link" onClick={sendRequiredOnly}>
              Required fields only
            </button>
          )}
        </p>
      </form>
      <ReplyView reply={sent?.answers === answers ? sent.reply : undefined} />
    </>
  );
}

function caveatsOn(fields: readonly FieldView[], failure?: string): Note[] {
  const undrawn = fields.filter(({ control }) => !control).map(({ name }) => name);
  const notes: Note[] = [];
  if (undrawn.length > 0)
    notes.push({ tone: "unknown", text: `Left out, as the preview cannot draw them: ${undrawn.join(", ")}.` });
  if (failure) notes.push({ tone: "warning", text: `The answers were not validated: ${failure}` });
  return notes;
}
