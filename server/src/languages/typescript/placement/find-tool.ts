import ts from "typescript";
import { refuse } from "../../../model/refusal";
import type { Place } from "../../../model/site";
import { noSuchTool } from "../../tool-names";
import { type ToolDefinition, toolsIn } from "../requests/tools";
import { type FunctionNode, isFunction, wrapped } from "../syntax/nodes";
import { bindingOf, usesOf } from "../syntax/scopes";
import type { Evaluator } from "../values/evaluator";
import { handlerOf, registrationsIn } from "./servers";

const INDIRECT =
  "This handler is not passed straight to the MCP SDK, so it may not be given the context that asking takes.";
const SHARED =
  "This handler also serves other callers, which would be changed with it. Give the tool a handler of its own.";

/** A tool's handler, with the call that registers it. */
export interface Registered extends Omit<ToolDefinition, "node"> {
  readonly registration: ts.CallExpression;
}

/** The tool that is named, or that the cursor is in. Refuses one whose handler cannot be changed safely. */
export function toolAt(
  tree: ts.SourceFile,
  { tool, offset = -1 }: Place,
  evaluator: Evaluator,
): Registered | undefined {
  const tools = toolsIn(tree, evaluator);
  const registrations = registrationsIn(tree);
  const holdsCursor = (node: ts.Node): boolean => {
    const end = node.getLastToken()?.kind === ts.SyntaxKind.CloseBraceToken ? node.end - 1 : node.end;
    return node.getSourceFile() === tree && node.getStart() < offset && offset <= end;
  };
  const found =
    tool === undefined
      ? tools.findLast(({ body, handler }) => holdsCursor(body === handler.body ? handler : body))
      : tools.find(({ name }) => name === tool);

  if (!found) {
    const isMeant = ({ arguments: given }: ts.CallExpression): boolean =>
      tool === undefined ? given.slice(-1).some(holdsCursor) : given[0]?.getText().slice(1, -1) === tool;
    if (registrations.some((call) => isMeant(call) && !isFunction(handlerOf(call, evaluator)))) refuse(INDIRECT);
    return tool === undefined ? undefined : refuse(noSuchTool(tool, tools));
  }
  const [direct, another] = registrations.filter((call) => handlerOf(call, evaluator) === found.handler);
  // A decorated handler that has both parameters shows that its decorator passes the context on.
  const registration =
    direct ?? registrations.find((call) => call === found.node && found.handler.parameters.length === 2);
  if (!registration) refuse(INDIRECT);
  if (another || isCalledDirectly(found.handler) || isReachedByOtherCases(found.body)) refuse(SHARED);
  return { ...found, registration };
}

function isCalledDirectly(handler: FunctionNode): boolean {
  const { parent } = wrapped(handler);
  const name = ts.isVariableDeclaration(parent) ? parent.name : handler.name;
  const binding = name && ts.isIdentifier(name) && bindingOf(name);
  return !!binding && usesOf(binding).some((use) => ts.isCallExpression(use.parent) && use.parent.expression === use);
}

function isReachedByOtherCases(body: ts.Node): boolean {
  if (!ts.isCaseClause(body)) return false;
  const { clauses } = body.parent;
  return [body, clauses[clauses.indexOf(body) - 1]].some((one) => one?.statements.length === 0);
}
