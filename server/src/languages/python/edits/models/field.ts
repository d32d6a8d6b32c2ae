import { Copy, type Draft } from "../../../../model/intent";
import { refuse } from "../../../../model/refusal";
import { contains } from "../../../../model/span";
import { entriesOf, entryOf, type RecordValue } from "../../../../model/value";
import { quote } from "../../../../model/words";
import { jsonOf, type Wanted } from "../../../literals/keywords";
import { peel } from "../../placement/types";
import { placesOf, spellType, TYPE_KEYWORDS } from "../../spelling/fields";
import type { Declaration } from "./declaration";
import { withoutFormats } from "./families";

interface FieldChange {
  readonly old: RecordValue;
  readonly wanted: Wanted;
  /** Set where it changes. */
  readonly required?: boolean;
  /** Whatever the keywords say, the type is written afresh, or is kept with its options edited in place. */
  readonly retyping?: "afresh" | "kept";
}

/** Tells a declaration what its keywords are to be. */
export function changeField(declaration: Declaration, { old, wanted, required, retyping }: FieldChange): void {
  const { annotation, assignment, calls, type, pen } = declaration;
  const isSame = (key: string): boolean => {
    const [draft, entry] = [wanted.get(key), entryOf(old, key)];
    if (draft === undefined) return !entry || Boolean(entry.implicit);
    return draft instanceof Copy && draft.of.at === entry?.value.at;
  };
  /** As a minimum is by `PositiveInt`. */
  const isSaidByType = (key: string): boolean => {
    const entry = entryOf(old, key);
    if (TYPE_KEYWORDS.includes(key) || !entry || entry.implicit) return TYPE_KEYWORDS.includes(key);
    return contains(annotation.core.span, entry.at) && !calls.some(({ span }) => contains(span, entry.at));
  };
  /** It is copied out of a union with null, so the declaration says it already. */
  const isLifted = (key: string): boolean => {
    const draft = wanted.get(key);
    const isFromUnion = !retyping && !entryOf(old, "type") && type !== annotation.core;
    return isFromUnion && draft instanceof Copy && contains(assignment.span, draft.of.at);
  };

  const keys = [...new Set([...entriesOf(old).map(({ key }) => key), ...wanted.keys()])];
  const isRetyped = retyping ? retyping === "afresh" : keys.some((key) => isSaidByType(key) && !isSame(key));
  const isRespelt = isRetyped && !isLifted("type");
  declaration.losesNone = isRetyped && pen.dialect.none !== "None";
  if (isRespelt) respell(declaration, wanted);
  for (const key of keys.filter((one) => one !== "default" && !TYPE_KEYWORDS.includes(one) && !isLifted(one))) {
    if (!isSame(key) || (isRespelt && isSaidByType(key))) setKeyword(declaration, old, key, wanted.get(key));
  }

  // A member of an Enum is no value of the type that takes the Enum's place.
  const preset = wanted.get("default");
  const known = jsonOf(preset);
  const isStale = isRespelt && preset instanceof Copy && (preset.of.use !== undefined || known === null);
  if (required) declaration.presence = "required";
  else if (required === false || !isSame("default") || isStale)
    declaration.presence =
      preset === undefined || known === null ? "none" : { preset: isStale ? (known ?? preset) : preset };
}

/** A format is a type of its own only where it was one, since the handler reads the answer as that type. */
function respell({ editor, pen, settings, type: old }: Declaration, wanted: Wanted): void {
  const format = wanted.get("format");
  const wasTyped = format instanceof Copy && contains(old.span, format.of.at);
  const { type, extras } = spellType(wanted, wasTyped ? pen : withoutFormats(pen));
  editor.replace(peel(old).core.span, type);
  for (const key of TYPE_KEYWORDS) {
    settings.set(key, undefined);
    settings.setExtra(key, extras.get(key));
  }
}

function setKeyword(declaration: Declaration, old: RecordValue, key: string, value: Draft | undefined): void {
  const { editor, assignment, calls, pen, settings } = declaration;
  const { argument = "", isExtra } = placesOf(key, pen.dialect);
  const entry = entryOf(old, key);
  const at = entry && !entry.implicit ? entry.at : undefined;
  if (at && value === undefined && !contains(assignment.span, at))
    refuse(`${quote(key)} comes from a type that is declared elsewhere. Change it there.`);
  const written = at && editor.syntax.nodeAt(at);
  const isOwnArgument = calls.some((call) => written?.type === "keyword_argument" && written.parent?.parent === call);
  if (isOwnArgument && written !== settings.argument(argument)) settings.remove(written);
  if (argument && (!settings.pair(key) || isExtra || value === undefined)) settings.set(argument, value);
  if (isExtra || settings.pair(key)) settings.setExtra(key, value);
}
