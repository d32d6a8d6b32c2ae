import type { Position } from "../model/source";
import type { Check, Part, Preview, Problem, Target, ViewOptions } from "./preview";

/** What the extension asks of the language server on the panel's behalf. */
export interface PreviewRequests {
  "mcpElicit/preview": { params: { target: Target; options: ViewOptions }; result: Preview };
  "mcpElicit/preview/locate": { params: { target: Target; part: Part }; result: Passage | null };
  "mcpElicit/preview/check": { params: { checks: readonly Check[] }; result: readonly Problem[] };
}

export interface Passage {
  readonly uri: string;
  readonly range: { readonly start: Position; readonly end: Position };
}

/** The server's notice that a preview which it gave may be out of date. */
export const PREVIEW_CHANGED = "mcpElicit/preview/changed";

/** One version of one document, as the panel shows it. */
export interface Scene {
  /** None until an editor has been active. */
  readonly target?: Target;
  readonly fileName?: string;
  readonly version?: number;
  readonly preview: Preview;
}

export type ToWebview =
  | { readonly type: "show"; readonly scene: Scene }
  /** Ends the message that had this ticket. */
  | {
      readonly type: "done";
      readonly ticket: number;
      readonly problems?: readonly Problem[];
      readonly failure?: string;
    };

/** The webview sends intents, never source text. One that names a target is about the form that it then showed. */
export type Command =
  /** Sent at each load, with the target from the saved state. */
  | { readonly type: "ready"; readonly options: ViewOptions; readonly target?: Target }
  | { readonly type: "view"; readonly options: ViewOptions }
  | { readonly type: "select"; readonly target: Target }
  | { readonly type: "reveal"; readonly target: Target; readonly part: Part }
  | { readonly type: "check"; readonly checks: readonly Check[] }
  | { readonly type: "copy"; readonly text: string }
  | { readonly type: "scaffold" };

export type FromWebview = Command & { readonly ticket: number };
