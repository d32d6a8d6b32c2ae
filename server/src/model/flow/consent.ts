import type { Field } from "../form";
import type { Question } from "../question";
import { asString, displayText } from "../value";
import { wordsOf } from "../words";

/** The way in which a form asks whether to go ahead. */
export interface Consent {
  /** None in a form with no fields, where the action is the answer. */
  readonly field: Field | undefined;
  /** None where the answer is typed, or there is no field. */
  readonly answers: { readonly yes: string | true; readonly no: string | false } | undefined;
  /** Its wording shows that it asks for consent, where a bare boolean might be an option. */
  readonly explicit: boolean;
}

const CONSENT_WORD = /^(confirm(ed|ation)?|proceed|approved?|approval|understood|acknowledged?|sure)$/;
const REFUSAL_WORD = /^(no|n|false|cancel|abort|deny|reject|decline|stop|keep|いいえ)$/;
const AGREEMENT_WORD = /^(yes|y|true|ok|confirm|proceed|continue|approve|allow|accept|delete|go|はい)$/;
const TYPED_NAME = /^confirm(ation)?(_?text)?$/i;
const TYPED_CONSENT = /\b(type|enter) ['"`]?(yes|confirm|delete)\b/i;

export function consentIn({ mode, form, message }: Question): Consent | undefined {
  if (mode !== "form" || !form || form.open) return undefined;
  const [only, second] = form.fields;
  if (!only) return { field: undefined, answers: undefined, explicit: true };
  for (const field of form.fields) {
    const answers = answersOf(field);
    const explicit = wordsOf(field.name).some((word) => CONSENT_WORD.test(word));
    if (answers && !field.entry.conditional && (explicit || !second)) {
      return { field, answers, explicit: explicit || field.kind === "choice" };
    }
  }
  const isTyped =
    !second && only.kind === "text" && (TYPED_NAME.test(only.name) || TYPED_CONSENT.test(displayText(message) ?? ""));
  return isTyped ? { field: only, answers: undefined, explicit: true } : undefined;
}

function answersOf({ kind, choices }: Field): Consent["answers"] {
  if (kind === "boolean") return { yes: true, no: false };
  if (kind !== "choice" || choices?.open || choices?.options.length !== 2) return undefined;
  const values = choices.options.map(({ value }) => asString(value) ?? "");
  const startingWith = (word: RegExp): string | undefined => values.find((one) => word.test(wordsOf(one)[0] ?? ""));
  const [yes, no] = [startingWith(AGREEMENT_WORD), startingWith(REFUSAL_WORD)];
  return yes && no ? { yes, no } : undefined;
}
