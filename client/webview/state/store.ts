import type { Scene } from "../../../server/src/protocol/panel";
import type { ViewOptions } from "../../../server/src/protocol/preview";
import type { Drafts } from "../form/drafts";
import type { Saved } from "./saved";

export interface State extends Saved {
  /** None until the first one arrives. */
  readonly scene?: Scene;
  /** The code is half-typed, so `scene` is the last that was read whole. */
  readonly isHeld?: boolean;
}

export type Change = { readonly scene: Scene } | { readonly options: ViewOptions } | { readonly drafts: Drafts };

const NO_DRAFTS: Drafts = new Map();

export function reduce(state: State, change: Change): State {
  if ("scene" in change) return withScene(state, change.scene);
  if ("options" in change) return { ...state, options: change.options };
  return withDrafts(state, change.drafts);
}

export function draftsOf({ drafts, scene }: State): Drafts {
  return drafts.get(formKeyOf(scene)) ?? NO_DRAFTS;
}

export function formKeyOf(scene: Scene | undefined): string {
  return `${scene?.target?.uri} ${scene?.preview.shown?.key}`;
}

function withScene(state: State, scene: Scene): State {
  const before = state.scene;
  const isSameForm = formKeyOf(before) === formKeyOf(scene) || isEditOf(before, scene);
  const { target } = scene;
  if (isSameForm && before && scene.preview.shown?.unfinished && !before.preview.shown?.unfinished) {
    return { ...state, target, scene: { ...before, target, version: scene.version }, isHeld: true };
  }
  const next = { ...state, target, scene, isHeld: false };
  return isSameForm && draftsOf(state).size > 0 ? withDrafts(next, draftsOf(state)) : next;
}

/** An edit can change what names a form, as when its tool is renamed, or a syntax error hides the tool. */
function isEditOf(before: Scene | undefined, after: Scene): boolean {
  if (!before?.preview.shown || before.target?.uri !== after.target?.uri || before.version === after.version)
    return false;
  return (
    before.preview.shown.index === after.preview.shown?.index &&
    before.preview.forms.length >= after.preview.forms.length
  );
}

function withDrafts(state: State, own: Drafts): State {
  const key = formKeyOf(state.scene);
  const others = [...state.drafts].filter(([other]) => other !== key);
  return { ...state, drafts: new Map([...others, [key, own]]) };
}
