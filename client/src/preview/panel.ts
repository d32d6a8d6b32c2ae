import { posix } from "node:path";
import { commands, Disposable, env, Uri, type WebviewPanel, workspace } from "vscode";
import type {
  Command,
  FromWebview,
  Outcome,
  PreviewRequests,
  Scene,
  ToWebview,
} from "../../../server/src/protocol/panel";
import type { Target, ViewOptions } from "../../../server/src/protocol/preview";
import type { LanguageServer } from "../language-server";
import { Cursor } from "./cursor";
import { pageFor } from "./page";

/** Runs one panel: it keeps the webview's scene in step with the code, and carries out the webview's commands. */
export class PreviewPanel implements Disposable {
  readonly cursor = new Cursor(() => this.refresh());
  /** None until the webview has loaded. */
  private options: ViewOptions | undefined;
  private drawing: Promise<void> = Promise.resolve();
  /** For each document, the file that its form's latest edit landed in, which is where to undo. */
  private readonly editedIn = new Map<string, string>();
  private isDrawQueued = false;
  private isDisposed = false;
  private readonly listeners: Disposable;

  constructor(
    readonly panel: WebviewPanel,
    private readonly server: LanguageServer,
    assets: Uri,
  ) {
    const { webview } = panel;
    this.listeners = Disposable.from(
      this.cursor,
      server.onDidStart(() => this.refresh()),
      panel.onDidChangeViewState(() => this.refresh()),
      webview.onDidReceiveMessage((message: FromWebview) => this.receive(message)),
    );
    webview.options = { enableScripts: true, enableForms: false, localResourceRoots: [assets] };
    webview.html = pageFor(webview.asWebviewUri(assets).toString(), webview.cspSource);
  }

  /** Changes that arrive while a scene is being made are answered together by the next. */
  refresh(): Promise<void> {
    if (!this.isDrawQueued) this.drawing = this.drawing.then(() => this.draw());
    this.isDrawQueued = true;
    return this.drawing;
  }

  dispose(): void {
    this.isDisposed = true;
    this.listeners.dispose();
  }

  private async draw(): Promise<void> {
    this.isDrawQueued = false;
    if (this.isDisposed || !this.options || !this.panel.visible) return;
    const asked = this.cursor.target;
    const scene = asked ? await this.sceneAt(asked, this.options) : { preview: { forms: [] } };
    if (this.isDisposed) return;
    // A move or an edit has overtaken it.
    if (this.cursor.target !== asked) return this.draw();
    this.cursor.target = scene.target;
    this.panel.title = scene.fileName ? `Form: ${scene.fileName}` : "Form Preview";
    this.post({ type: "show", scene });
  }

  private async sceneAt(asked: Target, options: ViewOptions): Promise<Scene> {
    const uri = Uri.parse(asked.uri);
    const fileName = posix.basename(uri.path);
    try {
      const { version } = await workspace.openTextDocument(uri);
      const preview = await this.ask("mcpElicit/preview", { target: asked, options });
      // Holding on to the request's start keeps the panel on it however the text around it changes.
      const { offset, variant } = preview.forms[preview.shown?.index ?? -1] ?? asked;
      return { target: { uri: asked.uri, offset, variant }, fileName, version, options, preview };
    } catch (error) {
      return { target: asked, fileName, preview: { forms: [], problem: messageOf(error) } };
    }
  }

  private async receive(message: FromWebview): Promise<void> {
    const outcome = await this.carryOut(message).catch((error) => ({ failure: messageOf(error) }));
    this.post({ type: "done", ticket: message.ticket, outcome: outcome ?? {} });
  }

  private async carryOut(command: Command): Promise<Outcome | undefined> {
    const { cursor, panel } = this;
    switch (command.type) {
      case "ready":
      case "view":
        if (command.type === "ready") cursor.target ??= command.target;
        this.options = command.options;
        await this.refresh();
        return;
      case "select":
        cursor.moveTo(command.target);
        return this.carryOut({ type: "reveal", target: command.target, part: "request" });
      case "reveal": {
        const passage = await this.ask("mcpElicit/preview/locate", command);
        return passage ? this.carryOut({ type: "open", passage }) : undefined;
      }
      case "open":
        await cursor.reveal(command.passage, panel);
        return;
      case "check":
        return { problems: await this.ask("mcpElicit/preview/check", command) };
      case "edit": {
        const { uri, refusal } = await this.ask("mcpElicit/preview/edit", command);
        if (uri) this.editedIn.set(command.target.uri, uri);
        // The webview's next edit must be made against the result of this one.
        await this.refresh();
        return { refusal };
      }
      case "watch": {
        const unsaved = workspace.textDocuments.filter(({ isDirty }) => isDirty);
        const { uri, refusal } = await this.ask("mcpElicit/preview/watch", command);
        // The command line reads the disk. A file that held the user's own unsaved changes stays theirs to save.
        const edited = uri && (await workspace.openTextDocument(Uri.parse(uri)));
        if (edited && !unsaved.includes(edited)) await edited.save();
        return { refusal };
      }
      case "undo":
      case "redo": {
        const uri = cursor.target?.uri;
        if (uri) await cursor.runIn(this.editedIn.get(uri) ?? uri, command.type, panel);
        await this.refresh();
        return;
      }
      case "copy":
        await env.clipboard.writeText(command.text);
        return;
      case "scaffold":
        if (cursor.target) await cursor.show(cursor.target.uri, panel, { preserveFocus: false });
        await commands.executeCommand("mcpElicit.scaffold");
        return;
    }
  }

  private async ask<Method extends keyof PreviewRequests>(
    method: Method,
    params: PreviewRequests[Method]["params"],
  ): Promise<PreviewRequests[Method]["result"]> {
    return (await this.server.client()).sendRequest(method, params);
  }

  private post(message: ToWebview): void {
    if (!this.isDisposed) void this.panel.webview.postMessage(message);
  }
}

function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
