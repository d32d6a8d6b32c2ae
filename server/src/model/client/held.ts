import type { Mode } from "../../spec/protocol";
import type { Routine, Scalar } from "../flow/steps";
import type { Span } from "../span";

/** All that an expression in a handler may hold. */
export type Held = readonly Option[];

export type Option =
  /** From outside the handler: a setting, some state, or what a person said. */
  | { readonly kind: "foreign"; readonly hasUrl?: boolean }
  /** The request, a part of it, or what is worked out from that alone. */
  | { readonly kind: "request"; readonly hasUrl?: boolean }
  | Constant
  | { readonly kind: "record"; readonly at: Span; readonly entries: ReadonlyMap<string, Held> }
  | { readonly kind: "closure"; readonly routine: () => Routine }
  /** The function that settles a promise, with all that it has been given. */
  | { readonly kind: "resolver"; readonly results: Option[] };

interface Constant {
  readonly kind: "constant";
  readonly at: Span;
  readonly value: Scalar;
}

const MOST_OPTIONS = 32;

export const FOREIGN: Held = [{ kind: "foreign" }];
export const REQUEST: Held = [{ kind: "request" }];
const URL: Held = [{ kind: "request", hasUrl: true }];

export function constant(at: Span, value: Scalar): Held {
  return [{ kind: "constant", at, value }];
}

export function either(values: readonly Held[]): Held {
  const options = [...new Set(values.flat())];
  return options.length > MOST_OPTIONS ? FOREIGN : options;
}

export function asConstant([only, other]: Held): Constant | undefined {
  return only?.kind === "constant" && !other ? only : undefined;
}

/** One of several options was chosen by a test that is no longer known. */
export function isForeign([only, other]: Held): boolean {
  return other !== undefined || only?.kind === "foreign" || only?.kind === "resolver";
}

export function hasUrl(held: Held): boolean {
  return held.some((option) => "hasUrl" in option && option.hasUrl);
}

/** A value that is worked out from these in some way. */
export function derivedFrom(parts: readonly Held[]): Held {
  return [{ kind: parts.length === 0 || parts.some(isForeign) ? "foreign" : "request", hasUrl: parts.some(hasUrl) }];
}

export function memberOf(holder: Held, key: Scalar, at: Span, mode: Mode): Held {
  return either(
    holder.map((option) => {
      if (option.kind === "record") return option.entries.get(String(key)) ?? FOREIGN;
      if (hasUrl([option])) return key === "href" ? [option] : REQUEST;
      if (option.kind !== "request") return FOREIGN;
      if (key === "mode") return constant(at, mode);
      if (key === "url") return mode === "url" ? URL : constant(at, undefined);
      return REQUEST;
    }),
  );
}
