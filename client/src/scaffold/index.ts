import { commands, type Disposable, Selection, type TextEditor, Uri, window } from "vscode";
import type { LanguageClient } from "vscode-languageclient/node";
import {
  type Proposed,
  SCAFFOLD,
  type ScaffoldParams,
  type ScaffoldResult,
  type ScaffoldWish,
} from "../../../server/src/protocol/scaffold";
import type { LanguageServer } from "../language-server";
import { plain } from "../plain";
import { applyTo, editorInUse } from "./editor";
import { askTarget, askUseCase, confirm } from "./prompts";

export function registerScaffold(server: LanguageServer): Disposable {
  return commands.registerCommand("mcpElicit.scaffold", async () => {
    const useCase = await askUseCase();
    if (useCase === undefined) return;
    await scaffold(await server.client(), await editorInUse(), { useCase });
  });
}

/** Proposes, and proposes again after each change of mind, until the author inserts or gives up. */
async function scaffold(client: LanguageClient, editor: TextEditor, first: ScaffoldWish): Promise<void> {
  const { document } = editor;
  const place = client.code2ProtocolConverter.asTextDocumentPositionParams(document, editor.selection.active);
  const reworded = async (wish: ScaffoldWish, problem?: string): Promise<ScaffoldWish | undefined> => {
    const useCase = await askUseCase(wish.useCase, problem);
    return useCase === undefined ? undefined : { useCase };
  };

  let wish: ScaffoldWish | undefined = first;
  while (wish) {
    const { version } = document;
    const result: ScaffoldResult = await client.sendRequest(SCAFFOLD, { ...wish, ...place } satisfies ScaffoldParams);
    if ("refused" in result) {
      wish = await reworded(wish, result.refused);
      continue;
    }
    const choice = result.isTargetKnown ? await confirm(result) : "target";
    if (choice === "insert") return insert(client, editor, result, version);
    if (choice === "target") {
      const target = await askTarget(result);
      wish = target === undefined ? undefined : { ...wish, target };
    } else {
      wish = choice && (await reworded(wish));
    }
  }
}

async function insert(client: LanguageClient, editor: TextEditor, proposed: Proposed, version: number): Promise<void> {
  const { document, viewColumn } = editor;
  if (!(await applyTo(document, version, client, proposed.edit))) return;
  if (proposed.request) {
    const start = client.protocol2CodeConverter.asPosition(proposed.request.position);
    await window.showTextDocument(Uri.parse(proposed.request.uri), {
      viewColumn,
      selection: new Selection(start, start),
    });
  }
  for (const note of proposed.notes) void window.showInformationMessage(plain(note));
  await commands.executeCommand("mcpElicit.preview");
}
