import { commands, Disposable, type Range, type Uri, window } from "vscode";
import type { OverviewFeed } from "./feed";
import { fileItems, type Item, OPEN_REQUEST } from "./items";

/** The Elicitations view: files, their tools, each request and its findings. */
export function registerExplorer(feed: OverviewFeed): Disposable {
  return Disposable.from(
    window.registerTreeDataProvider<Item>("mcpElicit.elicitations", {
      onDidChangeTreeData: feed.onDidChange,
      getChildren: async (parent) => parent?.children ?? fileItems((await feed.fetch()).requests),
      getTreeItem: (item) => item,
    }),
    commands.registerCommand(OPEN_REQUEST, openRequest),
  );
}

async function openRequest(uri: Uri, selection: Range): Promise<void> {
  const viewColumn = window.visibleTextEditors[0]?.viewColumn;
  await window.showTextDocument(uri, { selection, viewColumn });
  await commands.executeCommand("mcpElicit.preview", uri, selection.start);
}
