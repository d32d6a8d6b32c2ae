import type { Intent } from "../../model/intent";
import type { Span } from "../../model/span";
import type { Value } from "../../model/value";
import type { Sharing } from "./sharing";

export type EditPlan = { readonly intents: readonly Intent[] } | EditRefusal;

export interface EditRefusal {
  readonly refused: string;
  /** The source of the value that stands in the way. */
  readonly at?: Span;
  /** The same edit goes through with `evenIfShared`. */
  readonly shared?: boolean;
}

class Refused extends Error {
  constructor(readonly refusal: EditRefusal) {
    super(refusal.refused);
  }
}

/** Lets a plan touch only what is written out, and what no other form would feel. */
export class Guard {
  private constructor(private readonly isShared: Sharing) {}

  static plan(isShared: Sharing, intentsOf: (guard: Guard) => readonly Intent[]): EditPlan {
    try {
      return { intents: intentsOf(new Guard(isShared)) };
    } catch (error) {
      if (error instanceof Refused) return error.refusal;
      throw error;
    }
  }

  refuse(refused: string, at?: Span): never {
    throw new Refused({ refused, at });
  }

  /** `what` starts the sentence that says why not. */
  known(value: Value, what: string): Value {
    if (value.kind === "unknown" && value.reason === "unfinished") this.refuse(`${what} is half typed.`, value.at);
    if (value.kind === "unknown" || value.kind === "either" || value.kind === "text") {
      this.refuse(`${what} is computed when the code runs. Change it in the source.`, value.at);
    }
    return value;
  }

  /** Known, and this field's alone. */
  written(value: Value, what: string): Value {
    if (this.isShared(this.known(value, what))) {
      throw new Refused({ refused: `${what} is shared with another field or form.`, at: value.at, shared: true });
    }
    return value;
  }

  writtenAs<Kind extends "record" | "list">(kind: Kind, value: Value, what: string): Extract<Value, { kind: Kind }> {
    const isKind = (found: Value): found is Extract<Value, { kind: Kind }> => found.kind === kind;
    const found = this.written(value, what);
    return isKind(found) ? found : this.refuse(`${what} is not ${kind === "list" ? "a list" : "an object"}.`, value.at);
  }
}
