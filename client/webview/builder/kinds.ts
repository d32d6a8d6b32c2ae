import type { FieldKind } from "../../../server/src/spec/protocol";

export const KIND_LABELS: Record<FieldKind, string> = {
  text: "Text",
  number: "Number",
  integer: "Integer",
  boolean: "Boolean",
  choice: "Single choice",
  "multi-choice": "Multiple choice",
};

export const BOUND_LABELS: Partial<Record<FieldKind, { readonly min: string; readonly max: string }>> = {
  text: { min: "Min length", max: "Max length" },
  number: { min: "Minimum", max: "Maximum" },
  integer: { min: "Minimum", max: "Maximum" },
  "multi-choice": { min: "Min choices", max: "Max choices" },
};
