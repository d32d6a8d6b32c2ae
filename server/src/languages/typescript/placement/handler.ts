import ts from "typescript";
import type { Edit } from "../../../model/intent";
import type { Fragment, Place, ToolHandler } from "../../../model/site";
import { listed, nearest, quote } from "../../../model/words";
import { refuse } from "../../literals/syntax";
import { type ToolDefinition, toolsIn } from "../requests/tools";
import { type FunctionNode, isFunction, within, wrapped } from "../syntax/nodes";
import { outlineOf } from "../syntax/outline";
import { bindingOf, usesOf } from "../syntax/scopes";
import type { Evaluator } from "../values/evaluator";
import type { Styler } from "./restyle";
import { Round } from "./rounds";
import { isLowLevel, registrationsIn } from "./servers";
import { Signature } from "./signature";
import { fill, type Gap, gapAtCursor, offsetOf, openUp, statementsOf } from "./statements";
import { schemaOfListedTool, schemaOfTool } from "./tool-schema";

const INDIRECT =
  "This handler is not passed straight to the MCP SDK, so it may not be given the context that asking takes.";

/** A tool's handler, with the call that registers it. */
export interface Registered {
  readonly name: string | undefined;
  readonly registration: ts.CallExpression;
  readonly handler: FunctionNode;
  /** The handler's body or, in a low-level handler, the part for this tool. */
  readonly body: ts.Node;
}

/** The tool that is named, or that the cursor is in. */
export function toolAt(
  tree: ts.SourceFile,
  { tool, offset = -1 }: Place,
  evaluator: Evaluator,
): Registered | undefined {
  const tools = toolsIn(tree, evaluator);
  const holdsCursor = (node: ts.Node): boolean =>
    node.getSourceFile() === tree && node.getStart() < offset && offset <= node.end;
  const isWhole = ({ body, handler }: ToolDefinition): boolean => body === handler.body;
  const found =
    tool === undefined
      ? tools.findLast(
          (one) =>
            holdsCursor(isWhole(one) ? one.handler : one.body) && !(offset === one.handler.end && ts.isBlock(one.body)),
        )
      : tools.find(({ name }) => name === tool);
  const registrations = registrationsIn(tree);
  if (!found) {
    const opaque = registrations.find(
      ({ arguments: given }) =>
        !isFunction(evaluator.follow(given.at(-1) ?? tree).node) &&
        (tool === undefined ? holdsCursor(given.at(-1) ?? tree) : given[0]?.getText().slice(1, -1) === tool),
    );
    if (opaque) refuse(INDIRECT);
    return tool === undefined ? undefined : refuse(noSuchTool(tool, tools));
  }
  const [registration, another] = registrations.filter(
    (call) => evaluator.follow(call.arguments.at(-1) ?? call).node === found.handler,
  );
  if (!registration) refuse(INDIRECT);
  if (another || isCalledDirectly(found.handler) || isReachedByOtherCases(found.body)) {
    refuse(
      "This handler also serves other callers, which would be changed with it. Give the tool a handler of its own.",
    );
  }
  return { ...found, name: found.name, registration };
}

function noSuchTool(tool: string, tools: readonly ToolDefinition[]): string {
  const names = tools.flatMap(({ name }) => name ?? []);
  const close = nearest(tool, names);
  const advice = close
    ? `Did you mean ${quote(close)}?`
    : names.length > 0
      ? `It has ${listed(names.map(quote), "and")}.`
      : "It registers none by name.";
  return `This file has no tool ${quote(tool)}. ${advice}`;
}

function isCalledDirectly(handler: FunctionNode): boolean {
  const name = ts.getNameOfDeclaration(wrapped(handler).parent as ts.Declaration) ?? handler.name;
  const binding = name && ts.isIdentifier(name) && bindingOf(name);
  return !!binding && usesOf(binding).some((use) => ts.isCallExpression(use.parent) && use.parent.expression === use);
}

function isReachedByOtherCases(body: ts.Node): boolean {
  const clause = ts.isCaseClause(body.parent) ? body.parent : body;
  if (!ts.isCaseClause(clause)) return false;
  const { clauses } = clause.parent;
  return [clause, clauses[clauses.indexOf(clause) - 1]].some((one) => one?.statements.length === 0);
}

/** Describes a handler to the targets, and puts their fragment into it. */
export class HandlerSite {
  readonly facts: ToolHandler;
  readonly namesInUse: Set<string>;
  readonly gap: Gap;
  private readonly body: ts.Node;
  private readonly signature: Signature;
  private readonly round: Round;

  constructor(
    { name, registration, handler, body }: Registered,
    offset: number | undefined,
    evaluator: Evaluator,
    private readonly styler: Styler,
  ) {
    const isRaw = isLowLevel(registration);
    const schema = isRaw
      ? schemaOfListedTool(registration.getSourceFile(), name, evaluator)
      : schemaOfTool(registration, evaluator);
    const hasInput = schema.hasInput ?? takesArguments(handler);
    const [only, second] = statementsOf(body);
    this.body = only && !second && ts.isBlock(only) ? only : body;
    this.gap = offset === undefined ? { body: this.body, index: 0 } : gapAtCursor(this.body, offset);
    this.signature = new Signature(handler, hasInput, styler.hasTypes);
    this.round = new Round(this.body);
    this.namesInUse = namesIn(handler);
    const freeName = (wanted: string): string => (this.namesInUse.has(wanted) ? freeName(`${wanted}_`) : wanted);
    const given = schema.arguments.flatMap((one) =>
      isRaw ? this.signature.rawArgument(one) : this.signature.argument(one, freeName),
    );
    for (const { expression } of given) this.namesInUse.add(expression);
    this.facts = {
      toolName: name,
      context: this.signature.context,
      arguments: given,
      isStructured: schema.mayHaveOutput,
      worksAbove: worksAbove(this.gap, handler),
      asks: this.round.asked,
    };
  }

  place({ code, needs }: Fragment): Edit[] {
    const { edits, statements } = this.signature.meet(needs);
    const { join } = needs;
    const end = join && this.round.end();
    const gap = end && offsetOf(end) > offsetOf(this.gap) ? end : this.gap;
    const opening = [...statements, ...(join ? [join.statements] : [])];
    const isAtTop = gap.body === this.body && gap.index === 0;
    const fillings: [Gap, string[]][] = isAtTop
      ? [[gap, [...opening, code]]]
      : [
          [{ body: this.body, index: 0 }, opening],
          [gap, [code]],
        ];
    return [
      ...edits,
      ...fillings.flatMap(([where, parts]) =>
        parts.length > 0 ? this.fill(where, parts.join("\n"), where === gap) : [],
      ),
      ...(join ? this.round.join(join.entries) : []),
    ];
  }

  private fill(gap: Gap, code: string, opens: boolean): Edit[] {
    const [before, after] = opens ? openUp(gap.body, this.styler) : [[], []];
    return [...before, fill(gap, code, this.styler), ...after];
  }
}

/** For a tool whose configuration is out of sight. A lone parameter may be the arguments or the context. */
function takesArguments({ parameters: [first, second] }: FunctionNode): boolean {
  const name = first?.name.getText() ?? "";
  if (second || /^(_?(args|input|params)$|\{)/.test(name)) return true;
  if (/^_?(extra|ctx|context)$/.test(name)) return false;
  return refuse(
    "Whether this tool takes arguments cannot be read from its registration, so neither can the place of its context.",
  );
}

/** Variables and the keys of `inputRequests`, but no other keys and no members, which cannot collide. */
function namesIn(handler: ts.Node): Set<string> {
  const collides = (name: ts.Node): boolean => {
    const { parent } = name;
    if (ts.isPropertyAccessExpression(parent)) return parent.expression === name;
    return (
      !ts.isPropertyAssignment(parent) ||
      parent.name !== name ||
      parent.parent.parent.getText().startsWith("inputRequests")
    );
  };
  const outline = outlineOf(handler);
  const names = [...outline.names].filter(([, uses]) => within(uses, handler).some(collides)).map(([name]) => name);
  const keys = within(outline.calls, handler).flatMap((call) => call.arguments?.filter(ts.isStringLiteralLike) ?? []);
  return new Set([...names, ...keys.map(({ text }) => text)]);
}

/** Of the calls above the gap, those in another tool's branch do not count. */
function worksAbove(gap: Gap, handler: FunctionNode): boolean {
  const offset = offsetOf(gap);
  return within(outlineOf(handler).calls, handler.body).some((call) => {
    const branch = ts.findAncestor(call, (node) => ts.isCaseClause(node) || node === handler);
    return call.end <= offset && !!branch && offset <= branch.end;
  });
}
