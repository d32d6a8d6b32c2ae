import type { Scene } from "../../../server/src/protocol/panel";
import type { ViewOptions } from "../../../server/src/protocol/preview";
import type { Drafts } from "../form/drafts";
import type { Saved } from "./saved";

export interface State extends Saved {
  /** None until the first one arrives. */
  readonly scene?: Scene;
  /** Changes when the panel turns to another form, and never through an edit of the one shown. */
  readonly formId?: number;
  /** The code is half-typed, so `scene` is the last that was read whole. */
  readonly isHeld?: boolean;
}

type Change = { readonly scene: Scene } | { readonly options: ViewOptions } | { readonly drafts: Drafts };

const NO_DRAFTS: Drafts = new Map();

export function reduce(state: State, change: Change): State {
  if ("scene" in change) return withScene(state, change.scene);
  if ("options" in change) return { ...state, options: change.options };
  return withDrafts(state, change.drafts);
}

export function draftsOf({ drafts, scene }: State): Drafts {
  return drafts.get(formKeyOf(scene)) ?? NO_DRAFTS;
}

function formKeyOf(scene: Scene | undefined): string {
  return `${scene?.target?.uri} ${scene?.preview.shown?.key}`;
}

function withScene(state: State, scene: Scene): State {
  const { scene: before, formId = 0 } = state;
  const { target, version, options } = scene;
  const next = { ...state, target, scene, isHeld: false };
  if (!before || (formKeyOf(before) !== formKeyOf(scene) && !isEditOf(before, scene)))
    return { ...next, formId: formId + 1 };
  // The held form cannot be redrawn another way, so a change of view lets it go.
  const isSameView = JSON.stringify(before.options) === JSON.stringify(options);
  if (scene.preview.shown?.unfinished && !before.preview.shown?.unfinished && isSameView) {
    return { ...next, scene: { ...before, version }, isHeld: true };
  }
  return draftsOf(state).size > 0 ? withDrafts(next, draftsOf(state)) : next;
}

/** An edit can change what names a form, as when its tool is renamed, or a syntax error hides the tool. */
function isEditOf(before: Scene, after: Scene): boolean {
  const [old, now] = [before.preview, after.preview];
  const isEdit = before.target?.uri === after.target?.uri && before.version !== after.version;
  return isEdit && old.shown?.index === now.shown?.index && old.forms.length >= now.forms.length;
}

function withDrafts(state: State, own: Drafts): State {
  const key = formKeyOf(state.scene);
  const others = [...state.drafts].filter(([other]) => other !== key);
  return { ...state, drafts: new Map([...others, [key, own]]) };
}
