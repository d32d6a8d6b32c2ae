import ts from "typescript";
import { readForm } from "../../../model/form";
import type { ToolArgument } from "../../../model/site";
import { asString, get } from "../../../model/value";
import { FIELD_KEYWORDS, type FieldKind } from "../../../spec/protocol";
import { calledName, heldBy, propertyNamed, unwrap, writtenName } from "../syntax/nodes";
import { outlineOf } from "../syntax/outline";
import type { Evaluator } from "../values/evaluator";

export type DeclaredArgument = Omit<ToolArgument, "expression" | "isTyped">;

/** What a tool's registration declares. */
export interface ToolSchema {
  /** The handler's first parameter is the arguments, so its context comes second. None where that cannot be told. */
  readonly hasInput: boolean | undefined;
  readonly mayHaveOutput: boolean;
  readonly arguments: readonly DeclaredArgument[];
}

const KINDS = new Map<string, FieldKind>([
  ...["string", "email", "url", "uuid", "date", "datetime"].map((name) => [name, "text"] as const),
  ["number", "number"],
  ["int", "integer"],
  ["boolean", "boolean"],
  ["enum", "choice"],
]);
const CHANGES_TYPE = ["transform", "pipe", "brand", "array", "or", "and", "readonly"];
const MOST_LINKS = 50;

/** `registerTool(name, config, handler)`, or `tool(name, description?, shape?, annotations?, handler)`. */
export function schemaOfTool(registration: ts.CallExpression, evaluator: Evaluator): ToolSchema {
  const between = registration.arguments.slice(1, -1);
  if (writtenName(calledName(registration)) === "tool") {
    const [shape] = between.filter((one, index) => !(index === 0 && isText(one, evaluator, between.length > 1)));
    const literal = shape && literalOf(shape, evaluator);
    const isHint = (one: ts.ObjectLiteralElement): boolean => evaluator.value(heldBy(one)).kind === "scalar";
    const hasInput = shape ? literal && !literal.properties.some(isHint) : false;
    return { hasInput, mayHaveOutput: false, arguments: shape && hasInput ? zodArguments(shape, evaluator) : [] };
  }
  const config = between[0] && literalOf(between[0], evaluator);
  const isOpen = !config || config.properties.some(ts.isSpreadAssignment);
  const input = config && propertyNamed(config, "inputSchema");
  return {
    hasInput: input ? true : isOpen ? undefined : false,
    mayHaveOutput: isOpen || propertyNamed(config, "outputSchema") !== undefined,
    arguments: input ? zodArguments(heldBy(input), evaluator) : [],
  };
}

/** A low-level server describes its tools in JSON Schema, away from their handler. */
export function schemaOfListedTool(tree: ts.SourceFile, name: string | undefined, evaluator: Evaluator): ToolSchema {
  const listing = outlineOf(tree)
    .objects.filter((literal) => propertyNamed(literal, "inputSchema"))
    .map((literal) => evaluator.value(literal))
    .find((tool) => name !== undefined && asString(get(tool, "name")) === name);
  const input = listing && get(listing, "inputSchema");
  const declared = (input ? readForm(input).fields : []).map(({ name, kind, required, choices }): DeclaredArgument => {
    const options = choices?.options.flatMap(({ value }) => asString(value) ?? []);
    return {
      name,
      isOptional: required !== true,
      kind: kind in FIELD_KEYWORDS ? (kind as FieldKind) : undefined,
      options,
    };
  });
  return { hasInput: true, mayHaveOutput: !listing || get(listing, "outputSchema") !== undefined, arguments: declared };
}

function isText(node: ts.Node, evaluator: Evaluator, ifUnknown: boolean): boolean {
  const { kind } = evaluator.value(node);
  return kind === "scalar" || kind === "text" || (ifUnknown && !literalOf(node, evaluator));
}

function literalOf(node: ts.Node, evaluator: Evaluator): ts.ObjectLiteralExpression | undefined {
  const referent = evaluator.follow(node);
  return referent.kind === "syntax" && ts.isObjectLiteralExpression(referent.node) ? referent.node : undefined;
}

/** Of a raw shape, a `z.object(...)` or its `.shape`. */
function zodArguments(node: ts.Node, evaluator: Evaluator): DeclaredArgument[] {
  const bare = unwrap(node);
  const links = chainOf(
    ts.isPropertyAccessExpression(bare) && bare.name.text === "shape" ? bare.expression : bare,
    evaluator,
  );
  const keepsShape = links.every(({ name }) =>
    /^(object|strictObject|looseObject|strict|passthrough|describe|meta|refine)$/.test(name),
  );
  const shape = literalOf((keepsShape && links[0]?.argument) || bare, evaluator);
  return (shape?.properties ?? []).flatMap((property) => {
    const name = writtenName(property.name);
    return name === undefined ? [] : zodArgument(name, heldBy(property), evaluator);
  });
}

function zodArgument(name: string, schema: ts.Node, evaluator: Evaluator): DeclaredArgument {
  const links = chainOf(schema, evaluator);
  const has = (...names: readonly string[]): boolean => links.some((link) => names.includes(link.name));
  const isNullable = has("nullable", "nullish");
  return {
    name,
    isNullable,
    isOptional: isNullable || (has("optional") && !has("default", "prefault", "catch")),
    ...typeOf(links, evaluator),
  };
}

function typeOf(links: readonly Link[], evaluator: Evaluator): Pick<DeclaredArgument, "kind" | "options"> {
  const [base, ...rest] = links;
  if (!base || base.isDateObject || rest.some(({ name }) => CHANGES_TYPE.includes(name))) return {};
  if (base.argument && (base.name === "optional" || base.name === "array")) {
    const inner = typeOf(chainOf(base.argument, evaluator), evaluator);
    return base.name === "optional" ? inner : inner.kind === "choice" ? { ...inner, kind: "multi-choice" } : {};
  }
  const kind = rest.some(({ name }) => name === "int") ? "integer" : KINDS.get(base.name);
  if (kind !== "choice") return { kind };
  const list = base.argument && evaluator.value(base.argument);
  const options = list?.kind === "list" && !list.open ? list.items.map(asString) : [];
  return options.length > 0 && options.every((one) => one !== undefined) ? { kind, options } : {};
}

interface Link {
  readonly name: string;
  readonly argument?: ts.Node;
  /** `z.date()`, as against `z.iso.date()`. */
  readonly isDateObject: boolean;
}

/** The calls of `z.string().min(1).optional()`, the first first. */
function chainOf(node: ts.Node, evaluator: Evaluator): Link[] {
  const links: Link[] = [];
  for (let call = evaluator.follow(node).node; ts.isCallExpression(call) && links.length < MOST_LINKS; ) {
    const callee = unwrap(call.expression);
    if (!ts.isPropertyAccessExpression(callee)) return [];
    const name = callee.name.text;
    links.unshift({
      name,
      argument: call.arguments[0],
      isDateObject: name === "date" && !callee.expression.getText().endsWith("iso"),
    });
    call = evaluator.follow(callee.expression).node;
  }
  return links;
}
