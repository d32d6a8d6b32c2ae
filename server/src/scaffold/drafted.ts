import { DRAFT_SCHEMA, type Refused } from "../protocol/scaffold";
import type { Plan, PlannedField, PlannedForm } from "./plan";

/** A language model's form in place of the grammar's. The grammar still names the tool, and keeps secrets for a page. */
export async function withDraftedForm(understood: Plan | Refused, drafted: unknown): Promise<Plan | Refused> {
  const { Ajv } = await import("ajv");
  const ajv = new Ajv({ allowUnionTypes: true });
  const isForm = ajv.compile<PlannedForm>(DRAFT_SCHEMA);
  if (!isForm(drafted))
    return { refused: `The drafted form is malformed: ${ajv.errorsText(isForm.errors, { dataVar: "form" })}.` };
  const fault = faultIn(drafted);
  if (fault) return { refused: `The drafted form is malformed: ${fault}.` };
  const unnamed = { toolName: "ask_user", toolDescription: drafted.message, locale: "en" } as const;
  return { ...("refused" in understood ? unnamed : understood), form: drafted, unused: [] };
}

function faultIn({ fields, confirms }: PlannedForm): string | undefined {
  if (new Set(fields.map(({ name }) => name)).size < fields.length) return "two fields have one name";
  if (!fields.every(suitsItsKind)) return "a field's options, format or bounds do not suit its kind";
  const decision = fields.find(({ name }) => name === confirms);
  const decides =
    decision?.kind === "choice" &&
    decision.required &&
    decision.default === undefined &&
    decision.options?.length === 2;
  return confirms === undefined || decides
    ? undefined
    : "a confirmation must be a required choice of two, with no default";
}

function suitsItsKind({ kind, options, format, min, max }: PlannedField): boolean {
  const isBounded = min !== undefined || max !== undefined;
  if (isBounded && (kind === "boolean" || kind === "choice")) return false;
  return kind.endsWith("choice") === (options !== undefined) && (kind === "text" || format === undefined);
}
