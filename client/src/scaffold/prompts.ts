import { type QuickPickItem, QuickPickItemKind, window } from "vscode";
import type { Proposed } from "../../../server/src/protocol/scaffold";
import { plain } from "../plain";

type Choice = "insert" | "target" | "reword";

const TITLE = "Scaffold Elicitation";

/** `problem` is why `earlier` was refused. It shows until the text changes. */
export function askUseCase(earlier = "", problem?: string): Promise<string | undefined> {
  const box = window.createInputBox();
  box.title = TITLE;
  box.prompt = "Describe the use case";
  box.placeholder = "book a flight: destination, departure date, optional return date";
  box.value = earlier;
  box.validationMessage = problem && plain(problem);
  box.ignoreFocusOut = true;
  box.onDidChangeValue(() => {
    box.validationMessage = undefined;
  });
  return new Promise<string | undefined>((resolve) => {
    box.onDidAccept(() => resolve(box.value));
    box.onDidHide(() => resolve(undefined));
    box.show();
  }).finally(() => box.dispose());
}

export async function askTarget(
  { target, targets }: Pick<Proposed, "target" | "targets">,
  title = TITLE,
  side = "server",
): Promise<string | undefined> {
  const items = [target, ...targets.filter(({ id }) => id !== target.id)].map(({ id, label }) => ({
    label: id,
    description: label,
  }));
  const options = { title, placeHolder: `Which library is the ${side} written with?`, ignoreFocusOut: true };
  return (await window.showQuickPick(items, options))?.label;
}

/** Shows what was understood. Picking a part of that goes back to the use case. */
export async function confirm({ where, target, fields, page, unused, notes }: Proposed): Promise<Choice | undefined> {
  type Row = QuickPickItem & { readonly choice?: Choice };
  const group = (label: string, rows: readonly Row[]): Row[] =>
    rows.length > 0 ? [{ label, kind: QuickPickItemKind.Separator }, ...rows] : [];
  const rows: Row[] = [
    { label: "$(check) Insert", description: plain(where), choice: "insert" },
    { label: `$(package) Target: ${target.id}`, description: target.label, choice: "target" },
    { label: "$(edit) Change the use case" },
    ...group(
      "Form",
      fields.map(({ name, summary }) => ({ label: `$(symbol-field) ${plain(name)}`, description: plain(summary) })),
    ),
    ...group("URL mode", page ? [{ label: `$(link-external) A page for ${plain(page)}` }] : []),
    ...group(
      "Not used",
      unused.map((words) => ({ label: `$(question) ${plain(words)}` })),
    ),
    ...group(
      "Notes",
      notes.map((note) => ({ label: `$(info) ${plain(note)}` })),
    ),
  ];
  const picked = await window.showQuickPick(rows, {
    title: TITLE,
    placeHolder: "This is what was understood",
    ignoreFocusOut: true,
  });
  return picked && (picked.choice ?? "reword");
}
