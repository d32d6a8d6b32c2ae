import { anchorOf, type Intent, type Printed } from "../../../model/intent";
import type { Source } from "../../../model/source";
import type { Project } from "../../language";
import { Editor } from "../../literals/editor";
import { editLiteral } from "../../literals/intents";
import { attempt } from "../../literals/syntax";
import { editFlow } from "../flow/edits";
import { renameRead } from "./reads";
import { TypeScriptSyntax } from "./syntax";

export function print(source: Source, intents: readonly Intent[], project: Project): Printed {
  const [first] = intents;
  if (!first) return { edits: [] };
  return attempt(() => {
    const editor = new Editor(new TypeScriptSyntax(source, anchorOf(first)));
    for (const intent of intents) {
      if (intent.kind === "rename-read") renameRead(editor, intent.at, intent.key);
      else if (intent.kind === "flow") editFlow(editor, intent.at, intent.change, project);
      else editLiteral(editor, intent);
    }
    return editor.finish();
  });
}
