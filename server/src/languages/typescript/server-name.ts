import ts from "typescript";
import { asString, get } from "../../model/value";
import { calledName, writtenName } from "./syntax/nodes";
import { outlineOf } from "./syntax/outline";
import type { Evaluator } from "./values/evaluator";

const SERVER_CLASSES = new Set(["McpServer", "Server", "FastMCP", "MCPServer"]);

export function serverNameIn(tree: ts.SourceFile, evaluator: Evaluator): string | undefined {
  const names = outlineOf(tree)
    .calls.filter((call) => ts.isNewExpression(call) && SERVER_CLASSES.has(writtenName(calledName(call)) ?? ""))
    .map(({ arguments: given }) => given?.[0] && asString(get(evaluator.value(given[0]), "name")));
  return new Set(names).size === 1 ? names[0] : undefined;
}
