import ts from "typescript";
import { asNumber, asString, type UnknownValue, type Value } from "../../../model/value";
import { scalar, text } from "../../evaluation/compose";
import { truthOf } from "./conditions";
import type { Evaluator } from "./evaluator";

const ARITHMETIC = new Map<ts.SyntaxKind, (a: number, b: number) => number | boolean>([
  [ts.SyntaxKind.MinusToken, (a, b) => a - b],
  [ts.SyntaxKind.AsteriskToken, (a, b) => a * b],
  [ts.SyntaxKind.SlashToken, (a, b) => a / b],
  [ts.SyntaxKind.AsteriskAsteriskToken, (a, b) => a ** b],
  [ts.SyntaxKind.LessThanToken, (a, b) => a < b],
  [ts.SyntaxKind.LessThanEqualsToken, (a, b) => a <= b],
  [ts.SyntaxKind.GreaterThanToken, (a, b) => a > b],
  [ts.SyntaxKind.GreaterThanEqualsToken, (a, b) => a >= b],
]);

const EQUALITIES = new Map([
  [ts.SyntaxKind.EqualsEqualsEqualsToken, { isStrict: true, whenEqual: true }],
  [ts.SyntaxKind.ExclamationEqualsEqualsToken, { isStrict: true, whenEqual: false }],
  [ts.SyntaxKind.EqualsEqualsToken, { isStrict: false, whenEqual: true }],
  [ts.SyntaxKind.ExclamationEqualsToken, { isStrict: false, whenEqual: false }],
]);

/** Joining strings is charged by length, so that a string which doubles at each step ends too. */
const CHARACTERS_PER_STEP = 64;

export function evaluateTemplate(template: ts.TemplateExpression, evaluator: Evaluator): Value {
  if (template.templateSpans.at(-1)?.literal.isUnterminated) return evaluator.unknown(template, "unfinished");
  const pieces = template.templateSpans.flatMap(({ expression, literal }) => [
    ...piecesOf(evaluator.value(expression), expression, evaluator),
    literal.text,
  ]);
  return text(evaluator.origin(template), [template.head.text, ...pieces]);
}

/** A value as part of a string. */
export function piecesOf(value: Value, node: ts.Node, evaluator: Evaluator): readonly (string | UnknownValue)[] {
  const pieces =
    value.kind === "text"
      ? value.parts
      : [value.kind === "scalar" ? String(value.value) : value.kind === "unknown" ? value : evaluator.unknown(node)];
  for (const piece of pieces)
    evaluator.budget.spend(typeof piece === "string" ? piece.length / CHARACTERS_PER_STEP : 1);
  return pieces;
}

export function evaluateUnary(node: ts.PrefixUnaryExpression, evaluator: Evaluator): Value | undefined {
  if (node.operator === ts.SyntaxKind.ExclamationToken) {
    const truth = truthOf(evaluator.follow(node.operand));
    return truth === undefined ? undefined : scalar(evaluator.origin(node), !truth);
  }
  const sign = node.operator === ts.SyntaxKind.MinusToken ? -1 : node.operator === ts.SyntaxKind.PlusToken ? 1 : 0;
  const number = sign === 0 ? undefined : asNumber(evaluator.value(node.operand));
  return number === undefined ? undefined : scalar(evaluator.origin(node), sign * number);
}

export function evaluateBinary(node: ts.BinaryExpression, evaluator: Evaluator): Value | undefined {
  const { kind } = node.operatorToken;
  if (kind === ts.SyntaxKind.PlusToken) return evaluateSum(node, evaluator);
  const [arithmetic, equality] = [ARITHMETIC.get(kind), EQUALITIES.get(kind)];
  if (!arithmetic && !equality) return undefined;
  const [left, right] = [evaluator.value(node.left), evaluator.value(node.right)];
  if (equality) {
    const equal = areEqual(left, right, equality.isStrict);
    return equal === undefined ? undefined : scalar(evaluator.origin(node), equal === equality.whenEqual);
  }
  const [a, b] = [asNumber(left), asNumber(right)];
  const result = a === undefined || b === undefined ? undefined : arithmetic?.(a, b);
  return typeof result === "boolean" || Number.isFinite(result) ? scalar(evaluator.origin(node), result) : undefined;
}

function areEqual(left: Value, right: Value, isStrict: boolean): boolean | undefined {
  const isNullish = (value: Value): boolean => value.kind === "scalar" && (value.value ?? null) === null;
  const isOpaque = ({ kind }: Value): boolean => kind === "unknown" || kind === "either";
  if (isOpaque(left) || isOpaque(right)) return undefined;
  if (isStrict && left.kind === "scalar" && right.kind === "scalar") return left.value === right.value;
  return isNullish(left) || isNullish(right) ? isNullish(left) && isNullish(right) : undefined;
}

function evaluateSum(sum: ts.BinaryExpression, evaluator: Evaluator): Value | undefined {
  const terms: ts.Node[] = [];
  let rest: ts.Node = sum;
  for (; ts.isBinaryExpression(rest) && rest.operatorToken.kind === ts.SyntaxKind.PlusToken; rest = rest.left) {
    terms.push(rest.right);
  }
  const operands = [rest, ...terms.reverse()].map((node) => ({ node, value: evaluator.value(node) }));
  const numbers = operands.map(({ value }) => asNumber(value));
  if (numbers.every((number) => number !== undefined))
    return scalar(
      evaluator.origin(sum),
      numbers.reduce((a, b) => a + b),
    );
  const firstString = operands.findIndex(({ value }) => value.kind === "text" || asString(value) !== undefined);
  // Two numbers ahead of the first string would be added, not joined.
  if (firstString < 0 || (firstString > 1 && numbers.slice(0, firstString).some((number) => number !== undefined)))
    return undefined;
  return text(
    evaluator.origin(sum),
    operands.flatMap(({ value, node }) => piecesOf(value, node, evaluator)),
  );
}
