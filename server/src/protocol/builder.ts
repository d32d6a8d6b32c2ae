import type { FieldKind, Format } from "../spec/protocol";

/** One change to a form, as the panel asks for it. Fields go by name. A setting with no `value` is taken away. */
export type FormEdit = (
  | { readonly op: "add"; readonly field: string; readonly kind: FieldKind }
  | { readonly op: "remove"; readonly field: string }
  /** With no `before`, to the end. */
  | { readonly op: "move"; readonly field: string; readonly before?: string }
  | { readonly op: "rename"; readonly field: string; readonly name: string }
  | { readonly op: "kind"; readonly field: string; readonly kind: FieldKind }
  | { readonly op: "required"; readonly field: string; readonly value: boolean }
  | { readonly op: "title" | "description"; readonly field: string; readonly value?: string }
  | { readonly op: "default"; readonly field: string; readonly value?: string | number | boolean | readonly string[] }
  /** Bounds on a number's value, a text's length or a multiple choice's count. */
  | { readonly op: "min" | "max"; readonly field: string; readonly value?: number }
  | { readonly op: "format"; readonly field: string; readonly value?: Format }
  /** The whole list. */
  | { readonly op: "options"; readonly field: string; readonly value: readonly OptionEdit[] }
) & {
  /** The author has been told that other code uses the value, and wants it changed all the same. */
  readonly evenIfShared?: boolean;
};

export interface OptionEdit {
  readonly value: string;
  readonly title?: string;
}
