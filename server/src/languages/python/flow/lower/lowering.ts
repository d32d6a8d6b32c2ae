import { namesContext } from "../../../../model/flow/names";
import type { Parameter, Routine, Variable } from "../../../../model/flow/steps";
import type { Node } from "../../syntax/node";
import { calleeOf, classAround, isDecorated, isFunction, parametersOf } from "../../syntax/nodes";
import { type Binding, bindingOf, bindingsOf } from "../../syntax/scopes";
import type { Evaluator } from "../../values/evaluator";
import { lower } from "./expressions";
import { withRest } from "./rest";
import { lowerBlock } from "./statements";

/** The routines of one reading, each lowered once, when the walker first asks for it. */
export class Lowering {
  /** Calls whose function is already known, such as one that arrives as an argument. */
  readonly knownCallees = new Map<Node, Node>();
  /** Constants of the module that hold a request. Each use of one stands for the expression that makes it. */
  readonly questions = new Map<Binding, Node>();
  /** What a `break` or a `continue` of each loop leaves. */
  readonly labels = new Map<Node, { readonly end: symbol; readonly pass: symbol }>();
  private readonly routines = new Map<Node, Routine>();
  private readonly variables = new Map<Binding, Variable>();

  constructor(readonly evaluator: Evaluator) {}

  routineOf(node: Node): Routine {
    const routine = this.routines.get(node) ?? this.lowerRoutine(node);
    this.routines.set(node, routine);
    return routine;
  }

  /** None for a name that the file does not define. */
  variableOf(name: Node, binding = bindingOf(name)): Variable | undefined {
    if (!binding) return undefined;
    const variable = this.variables.get(binding) ?? { name: binding.name, at: (binding.definitions[0] ?? name).span };
    this.variables.set(binding, variable);
    return variable;
  }

  /** The project's own function that a call is of. */
  functionAt(call: Node): Routine | undefined {
    const { kind, node } = this.evaluator.follow(calleeOf(call));
    const callee = this.knownCallees.get(call) ?? (kind === "syntax" && isFunction(node) ? node : undefined);
    return callee && !callee.isBroken && !isGenerator(callee)
      ? withRest(this.routineOf(callee), callee, call)
      : undefined;
  }

  private lowerRoutine(node: Node): Routine {
    const at = node.span;
    const body = node.child("body") ?? node;
    const isMethod = node.type === "function_definition" && classAround(node) && !isDecorated(node, "staticmethod");
    const parameters = parametersOf(node)
      .slice(isMethod ? 1 : 0)
      .flatMap(({ name, fallback, rest }): Parameter | [] => {
        const variable = rest ? undefined : this.variableOf(name, bindingsOf(node).get(name.text));
        return variable
          ? { variable, fallback: fallback && lower(this, fallback), isContext: namesContext(name.text) }
          : [];
      });
    if (node.type !== "lambda") return { at, parameters, body: lowerBlock(this, body) };
    return { at, parameters, body: [{ kind: "return", at: body.span, value: lower(this, body) }] };
  }
}

function isGenerator(callee: Node): boolean {
  let yields = false;
  callee.walk(({ type }) => {
    yields ||= type === "yield";
  });
  return yields;
}
