import { posix } from "node:path";
import { Range, ThemeColor, ThemeIcon, type TreeItem, TreeItemCollapsibleState, Uri, workspace } from "vscode";
import type { Location } from "vscode-languageclient";
import type { FindingOverview, RequestOverview } from "../../../server/src/protocol/overview";

export const OPEN_REQUEST = "mcpElicit.openRequest";

export interface Item extends TreeItem {
  readonly children: Item[];
}

const { Collapsed, Expanded, None } = TreeItemCollapsibleState;

export function fileItems(requests: readonly RequestOverview[]): Item[] {
  return groupBy(requests, ({ location }) => location.uri).map(([address, inFile]) => {
    const resourceUri = Uri.parse(address);
    const folder = posix.dirname(workspace.asRelativePath(resourceUri));
    const children = groupBy(inFile, ({ tool }) => tool).flatMap(([tool, inTool]) => toolItems(tool, inTool));
    const description = folder === "." ? undefined : folder;
    return { id: address, resourceUri, description, iconPath: ThemeIcon.File, collapsibleState: Expanded, children };
  });
}

/** A request outside any tool that we can name stands straight under its file. */
function toolItems(label: string | undefined, requests: readonly RequestOverview[]): Item[] {
  const children = requests.map(requestItem);
  if (label === undefined) return children;
  return [{ label: oneLine(label), iconPath: new ThemeIcon("tools"), collapsibleState: Expanded, children }];
}

function requestItem({ location, message, caption, isLink, findings }: RequestOverview): Item {
  const worst = (["error", "warning"] as const).find((level) => findings.some(({ severity }) => severity === level));
  const label = oneLine(message ?? "") || `Request on line ${location.range.start.line + 1}`;
  return {
    label,
    description: caption,
    tooltip: `${label}\n${caption}`,
    iconPath: worst ? severityIcon(worst) : new ThemeIcon(isLink ? "link-external" : "checklist"),
    collapsibleState: findings.length === 0 ? None : worst ? Expanded : Collapsed,
    command: { command: OPEN_REQUEST, title: "Open", arguments: [Uri.parse(location.uri), startOf(location)] },
    children: findings.map(findingItem),
  };
}

function findingItem({ location, rule, severity, message }: FindingOverview): Item {
  return {
    label: rule,
    description: message,
    tooltip: message,
    iconPath: severityIcon(severity),
    command: {
      command: "vscode.open",
      title: "Open",
      arguments: [Uri.parse(location.uri), { selection: startOf(location) }],
    },
    children: [],
  };
}

function severityIcon(severity: FindingOverview["severity"]): ThemeIcon {
  const name = { error: "Error", warning: "Warning", info: "Info" }[severity];
  return new ThemeIcon(severity, new ThemeColor(`problems${name}Icon.foreground`));
}

function startOf({ range: { start } }: Location): Range {
  return new Range(start.line, start.character, start.line, start.character);
}

function oneLine(text: string): string {
  return text.slice(0, 200).replace(/\s+/g, " ").trim();
}

function groupBy<T, Key>(items: readonly T[], keyOf: (item: T) => Key): [Key, T[]][] {
  const groups = new Map<Key, T[]>();
  for (const item of items) {
    const group = groups.get(keyOf(item)) ?? [];
    groups.set(keyOf(item), group);
    group.push(item);
  }
  return [...groups];
}
