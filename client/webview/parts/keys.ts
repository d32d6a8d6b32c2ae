/** Some engines end a composition before the keydown, and mark it only with this code. */
const COMPOSING_KEY_CODE = 229;

/** Enter in a one-line box, other than the one that confirms an input method's composition. */
export function isSubmitKey(event: KeyboardEvent): boolean {
  const isComposing = event.isComposing || event.keyCode === COMPOSING_KEY_CODE;
  return event.key === "Enter" && !isComposing && event.target instanceof HTMLInputElement;
}
