import { refuse } from "../../../model/refusal";
import type { Span } from "../../../model/span";
import { stringLiteral } from "../../text-style";
import { attributeFor } from "../spelling/names";
import type { PythonEditor } from "./calls";

/** `aliased` holds the attributes that keep their name, since only their alias changes. */
export function renameRead(editor: PythonEditor, at: Span, key: string, aliased: ReadonlySet<string>): void {
  const found = editor.syntax.nodeAt(at);
  const name = found?.type === "string_content" ? found.parent : found;
  const isAttribute = name?.field === "attribute" || name?.parent?.type === "keyword_pattern";
  const isGetattr = name?.closest("call")?.child("function")?.text === "getattr";
  if (name?.type === "string") {
    const text = isGetattr ? attributeFor(key) : key;
    editor.replace(name.span, stringLiteral(text, name.text.endsWith("'") ? "'" : '"'));
  } else if (!name || !isAttribute) {
    refuse("The handler reads this field through a name that is declared elsewhere.");
  } else if (!aliased.has(name.text)) {
    editor.replace(at, attributeFor(key));
  }
}
