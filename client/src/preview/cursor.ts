import {
  Disposable,
  type Range,
  type TextDocument,
  type TextDocumentChangeEvent,
  type TextEditor,
  TextEditorRevealType,
  Uri,
  ViewColumn,
  window,
  workspace,
} from "vscode";
import type { Target } from "../../../server/src/protocol/preview";
import { LANGUAGES, SCHEMES } from "../language-server";

/** The place that the panel shows. It follows the user's cursor and keeps its spot in the text through edits. */
export class Cursor implements Disposable {
  target: Target | undefined;
  /** Where the panel itself last sent the editor. The events that echo it are not the user's moves. */
  private sentTo: Target | undefined;
  private readonly listeners: Disposable;

  constructor(private readonly onMove: () => void) {
    this.listeners = Disposable.from(
      window.onDidChangeActiveTextEditor((editor) => {
        // Going back from the panel to the same document is no move.
        if (editor?.document.uri.toString() !== this.target?.uri) this.follow(editor);
      }),
      window.onDidChangeTextEditorSelection(({ textEditor, kind }) => {
        // With no kind, an edit from elsewhere has pushed the selection along.
        if (kind !== undefined && textEditor === window.activeTextEditor) this.follow(textEditor);
      }),
      workspace.onDidChangeTextDocument((event) => this.shift(event)),
    );
  }

  moveTo(target: Target): void {
    this.target = target;
    this.onMove();
  }

  /** Shows a document in the column that it already has, or else beside the panel, and the panel stays as it is. */
  async show(uri: string, options: { panelColumn?: ViewColumn; range?: Range; focus?: boolean }): Promise<void> {
    const { panelColumn, range, focus } = options;
    const document = await workspace.openTextDocument(Uri.parse(uri));
    const columnOf = (wanted?: string): ViewColumn | undefined =>
      window.visibleTextEditors.find((editor) => editor.document.uri.toString() === wanted)?.viewColumn;
    const other = panelColumn === ViewColumn.One ? ViewColumn.Two : ViewColumn.One;
    const viewColumn = columnOf(uri) ?? columnOf(this.target?.uri) ?? other;
    if (range) this.sentTo = { uri, offset: document.offsetAt(range.start) };
    const editor = await window.showTextDocument(document, { viewColumn, selection: range, preserveFocus: !focus });
    if (range) editor.revealRange(range, TextEditorRevealType.InCenterIfOutsideViewport);
  }

  dispose(): void {
    this.listeners.dispose();
  }

  private follow(editor: TextEditor | undefined): void {
    const target = targetIn(editor);
    if (!target || (target.uri === this.sentTo?.uri && target.offset === this.sentTo.offset)) return;
    this.sentTo = undefined;
    this.moveTo(target);
  }

  private shift({ document, contentChanges }: TextDocumentChangeEvent): void {
    if (document.uri.toString() !== this.target?.uri) return;
    let { offset } = this.target;
    for (const { rangeOffset, rangeLength, text } of contentChanges) {
      if (rangeOffset + rangeLength <= offset) offset += text.length - rangeLength;
      else if (rangeOffset < offset) offset = Math.min(offset, rangeOffset + text.length);
    }
    this.target = { ...this.target, offset };
  }
}

/** None for an editor that the server does not read, such as the Output view. */
export function targetIn(editor: TextEditor | undefined): Target | undefined {
  if (!editor || !isRead(editor.document)) return undefined;
  return { uri: editor.document.uri.toString(), offset: editor.document.offsetAt(editor.selection.start) };
}

export function isRead({ uri, languageId }: TextDocument): boolean {
  return SCHEMES.includes(uri.scheme) && LANGUAGES.includes(languageId);
}
