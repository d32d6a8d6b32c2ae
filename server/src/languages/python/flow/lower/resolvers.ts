import type { Expression, Routine, Step } from "../../../../model/flow/steps";
import type { Span } from "../../../../model/span";
import type { Resolved } from "../../requests/round-trips";
import { bindingsOf } from "../../syntax/scopes";
import type { Lowering } from "./lowering";
import { branch, constant, hasAction, isPresent, member, not, opaque, read, store, temporary } from "./terms";

/** A function with the round trip that the library makes for one of its parameters spelt out before its body. */
export function withResolver(
  lowering: Lowering,
  { callee, parameter, isBare }: Resolved,
  asksAt: Span,
  key: string,
): Routine {
  const routine = lowering.routineOf(callee);
  const at = parameter.span;
  const variable = lowering.variableOf(parameter, bindingsOf(callee).get(parameter.text)) ?? temporary(at);
  const answer = read(variable, at);
  const holding = (name: string, value: Expression): Expression => ({
    kind: "record",
    at,
    entries: [[constant(at, name), value]],
  });
  const question: Expression = { kind: "call", at: asksAt, target: opaque(at), arguments: [] };
  // The library keeps earlier answers in the request's state.
  const round: Expression = {
    kind: "round",
    at,
    of: {
      kind: "record",
      at,
      entries: [
        [constant(at, "inputRequests"), holding(key, question)],
        [constant(at, "requestState"), opaque(at)],
      ],
    },
  };
  const asking: Step[] = [
    store(variable, member({ kind: "responses", at }, constant(at, key), "bracketed", true)),
    branch(not(isPresent(answer)), [{ kind: "return", at, value: round }]),
  ];
  const unwrapping: Step[] = [
    branch(not(hasAction(answer, "accept", at)), [{ kind: "throw", at, value: opaque(at) }]),
    store(variable, member(answer, constant(at, "data"))),
  ];
  return { ...routine, body: [...asking, ...(isBare ? unwrapping : []), ...routine.body] };
}
