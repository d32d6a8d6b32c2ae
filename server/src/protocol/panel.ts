import type { Position } from "../model/source";
import type { ClientId } from "../spec/clients";
import type { FormEdit } from "./builder";
import type { Check, Part, Preview, Problem, Target, ViewOptions } from "./preview";

/** What the extension asks of the language server on the panel's behalf. */
export interface PreviewRequests {
  "mcpElicit/preview": { params: { target: Target; options: ViewOptions }; result: Preview };
  "mcpElicit/preview/locate": { params: { target: Target; part: Part }; result: Passage | null };
  "mcpElicit/preview/check": { params: { checks: readonly Check[] }; result: readonly Problem[] };
  /** The server applies the change as one workspace edit. */
  "mcpElicit/preview/edit": {
    params: { target: Target; stamp: string; edit: FormEdit };
    result: Applied;
  };
  /** The server adds the client to the configuration file. */
  "mcpElicit/preview/watch": { params: { target: Target; client: ClientId }; result: Applied };
}

export interface Passage {
  readonly uri: string;
  readonly range: { readonly start: Position; readonly end: Position };
}

export interface Applied {
  /** The file that was edited, if any. */
  readonly uri?: string;
  readonly refusal?: Refusal;
}

export interface Refusal {
  readonly reason: string;
  /** The value that stands in the way. */
  readonly source?: Passage;
  /** The same edit goes through with `evenIfShared`. */
  readonly shared?: boolean;
}

/** The server's notice that a preview which it gave may be out of date. */
export const PREVIEW_CHANGED = "mcpElicit/preview/changed";

/** One version of one document, as the panel shows it. */
export interface Scene {
  /** None until an editor has been active. */
  readonly target?: Target;
  readonly fileName?: string;
  readonly version?: number;
  readonly options?: ViewOptions;
  readonly preview: Preview;
}

export interface Outcome {
  readonly problems?: readonly Problem[];
  readonly refusal?: Refusal;
  /** The command could not be carried out, as when the server is down. */
  readonly failure?: string;
}

export type ToWebview =
  | { readonly type: "show"; readonly scene: Scene }
  /** Ends the message that had this ticket. */
  | { readonly type: "done"; readonly ticket: number; readonly outcome: Outcome };

/** The webview sends intents, never source text. One that names a target is about the form that it then showed. */
export type Command =
  /** Sent at each load, with the target from the saved state. */
  | { readonly type: "ready"; readonly options: ViewOptions; readonly target?: Target }
  | { readonly type: "view"; readonly options: ViewOptions }
  | { readonly type: "select"; readonly target: Target }
  | { readonly type: "reveal"; readonly target: Target; readonly part: Part }
  | { readonly type: "open"; readonly passage: Passage }
  | { readonly type: "edit"; readonly target: Target; readonly stamp: string; readonly edit: FormEdit }
  | { readonly type: "watch"; readonly target: Target; readonly client: ClientId }
  | { readonly type: "undo" | "redo" }
  | { readonly type: "check"; readonly checks: readonly Check[] }
  | { readonly type: "copy"; readonly text: string }
  | { readonly type: "scaffold" };

export type FromWebview = Command & { readonly ticket: number };
