import ts from "typescript";
import {
  accessedName,
  heldBy,
  isAccess,
  isAssignment,
  isFunction,
  isPlainAssignment,
  unwrap,
  wrapped,
  writtenName,
} from "../syntax/nodes";
import { type Binding, bindingOf, isExported, rootOf, usesOf } from "../syntax/scopes";
import type { Evaluator } from "./evaluator";
import { positionOf } from "./names";
import type { Expression, Referent } from "./referent";

/** Something that code does to an object after it is made. */
export interface Change {
  /** The keys that lead to what is changed; `undefined` stands for any key. */
  readonly path: readonly (string | undefined)[];
  /** `replace` puts something else there. `grow` adds members to what is there. */
  readonly effect: "replace" | "grow";
  /** For a plain assignment, its two sides. */
  readonly assigns?: { readonly target: ts.Node; readonly value: Expression };
  /** It runs whenever the object is made, and before the object is used. */
  readonly isCertain?: boolean;
}

type Path = Change["path"];

const GROWING = new Set(["push", "unshift"]);
const REWRITING = new Set(["splice", "pop", "shift", "sort", "reverse", "fill", "copyWithin"]);
const MERGING = new Set(["Object.assign", "Object.defineProperty", "Object.defineProperties", "Reflect.set"]);
/** How many aliases and calls are searched for changes. */
const REACH = 4;

/** The changes to what a variable holds, as they stand where it is used. */
export function changesTo(binding: Binding, use: ts.Node, held: Referent, evaluator: Evaluator): Change[] {
  if (held.kind === "syntax" && ts.isLiteralExpression(held.node)) return [];
  const uses = usesOf(binding);
  const statement = ts.findAncestor(binding.declaration, ts.isVariableStatement);
  const changes = changingUses(binding).flatMap((other) =>
    other === use
      ? []
      : changesThrough(other, evaluator).map((change) => {
          const step = change.assigns && wrapped(change.assigns.target).parent.parent;
          return {
            ...change,
            isCertain: step !== undefined && step.parent === statement?.parent && step.end <= use.pos,
          };
        }),
  );
  const isOwn = !ts.isParameter(rootOf(binding.declaration));
  const isHandedOut = isOwn && (isExported(binding) || uses.length > 1) && changes.length === 0;
  return isHandedOut ? mayBeFilled(held) : changes;
}

/** An empty container that other code can reach is there to be filled. */
export function mayBeFilled({ kind, node }: Referent): Change[] {
  const members = ts.isObjectLiteralExpression(node)
    ? node.properties
    : ts.isArrayLiteralExpression(node)
      ? node.elements
      : undefined;
  return kind === "syntax" && members?.length === 0 ? [{ path: [], effect: "grow" }] : [];
}

/** The changes that remain for one member. None where the member itself may be replaced. */
export function changesBelow(changes: readonly Change[] = [], key: string): Change[] | undefined {
  if (changes.some(({ path }) => path.length === 0)) return undefined;
  const below = changes
    .filter(({ path }) => (path[0] ?? key) === key)
    .map((change) => ({ ...change, path: change.path.slice(1) }));
  return below.some(({ path, effect }) => path.length === 0 && effect === "replace") ? undefined : below;
}

/** The expression is assigned to, counted up or down, or deleted. */
export function isWritten(expression: ts.Node): boolean {
  const node = wrapped(expression);
  const { parent } = node;
  if (isAssignment(parent)) return parent.left === node;
  if (ts.isPrefixUnaryExpression(parent) || ts.isPostfixUnaryExpression(parent)) {
    return parent.operator === ts.SyntaxKind.PlusPlusToken || parent.operator === ts.SyntaxKind.MinusMinusToken;
  }
  if (ts.isForOfStatement(parent) || ts.isForInStatement(parent)) return parent.initializer === node;
  if (ts.isArrayLiteralExpression(parent)) return isWritten(parent);
  if (ts.isObjectLiteralElement(parent) || ts.isSpreadElement(parent)) return isWritten(parent.parent);
  return ts.isDeleteExpression(parent);
}

/** What is done to an object through one expression that refers to it. */
export function changesThrough(reference: ts.Node, evaluator: Evaluator, reach = REACH): Change[] {
  evaluator.budget.spend(1);
  const { node, path } = outermostAccess(reference);
  const { parent } = node;
  if (path.length > 0 && isWritten(node)) {
    const assigns = isPlainAssignment(parent) ? { target: node, value: { node: parent.right, evaluator } } : undefined;
    return [{ path, effect: "replace", assigns }];
  }
  if (ts.isCallExpression(parent) && parent.expression === node) return changesByMethod(path);
  if (reach === 0 || evaluator.budget.isSpent) return [];
  const below = ts.isCallExpression(parent)
    ? changesByCallee(parent, node, evaluator, reach)
    : ts.isVariableDeclaration(parent)
      ? changesByAlias(parent.name, evaluator, reach)
      : ts.isForOfStatement(parent) && ts.isVariableDeclarationList(parent.initializer)
        ? parent.initializer.declarations.flatMap(({ name }) =>
            under([undefined], changesByAlias(name, evaluator, reach)),
          )
        : [];
  return under(path, below);
}

const knownChangingUses = new WeakMap<Binding, readonly ts.Node[]>();

/** Most uses only read, and a constant may have thousands. */
function changingUses(binding: Binding): readonly ts.Node[] {
  const mayChange = (use: ts.Node): boolean => {
    const { node, path } = outermostAccess(use);
    const { parent } = node;
    if (ts.isCallExpression(parent)) return parent.expression !== node || changesByMethod(path).length > 0;
    return isWritten(node) || ts.isVariableDeclaration(parent) || ts.isForOfStatement(parent);
  };
  const uses = knownChangingUses.get(binding) ?? usesOf(binding).filter(mayChange);
  knownChangingUses.set(binding, uses);
  return uses;
}

function outermostAccess(reference: ts.Node): { node: ts.Node; path: Path } {
  const path: (string | undefined)[] = [];
  let node = wrapped(reference);
  while (isAccess(node.parent) && node.parent.expression === node) {
    path.push(accessedName(node.parent));
    node = wrapped(node.parent);
  }
  return { node, path };
}

function changesByMethod(path: Path): Change[] {
  const method = path.at(-1) ?? "";
  if (GROWING.has(method)) return [{ path: path.slice(0, -1), effect: "grow" }];
  return REWRITING.has(method) ? [{ path: path.slice(0, -1), effect: "replace" }] : [];
}

function changesByCallee(call: ts.CallExpression, argument: ts.Node, evaluator: Evaluator, reach: number): Change[] {
  const position = call.arguments.indexOf(argument as ts.Expression);
  const callee = evaluator.follow(call.expression);
  if (callee.kind === "outside")
    return position === 0 && MERGING.has(callee.names.join(".")) ? changesByMerge(call) : [];
  const parameter = isFunction(callee.node) && callee.node.parameters.find((one) => positionOf(one) === position);
  return parameter ? changesByAlias(parameter.name, evaluator, reach) : [];
}

function changesByMerge(call: ts.CallExpression): Change[] {
  const properties = call.arguments
    .map(unwrap)
    .filter(ts.isObjectLiteralExpression)
    .flatMap((literal) => [...literal.properties]);
  const replaced = properties.flatMap((property): Change[] => {
    const key = writtenName(property.name);
    return key === undefined || heldBy(property) === property ? [] : [{ path: [key], effect: "replace" }];
  });
  return [...replaced, { path: [], effect: "grow" }];
}

/** The values assigned through an alias are left unread, since they belong to another frame. */
function changesByAlias(name: ts.BindingName, evaluator: Evaluator, reach: number): Change[] {
  if (!ts.isIdentifier(name)) {
    return [...name.elements].filter(ts.isBindingElement).flatMap((element) => {
      const key = ts.isObjectBindingPattern(name) ? writtenName(element.propertyName ?? element.name) : undefined;
      return under([key], changesByAlias(element.name, evaluator, reach));
    });
  }
  const alias = bindingOf(name);
  const changes = alias ? changingUses(alias).flatMap((use) => changesThrough(use, evaluator, reach - 1)) : [];
  return changes.map(({ path, effect }) => ({ path, effect }));
}

function under(prefix: Path, changes: readonly Change[]): Change[] {
  return changes.map((change) => ({ ...change, path: [...prefix, ...change.path] }));
}
