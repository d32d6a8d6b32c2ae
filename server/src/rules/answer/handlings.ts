import type { Fix } from "../../model/finding";
import { type FlowChange, flowIntent } from "../../model/flow/change";
import type { Flow, Handling } from "../../model/flow/flow";
import { tracesOf } from "../../model/flow/uses";
import type { Request } from "../../model/request";
import type { Span } from "../../model/span";
import { asString } from "../../model/value";
import type { Report } from "../rule";

/** Makes a rule's `request` from a judgement of one function that leads to the request. */
export function eachHandling(
  judge: (handling: Handling, flow: Flow, request: Request) => Report | undefined,
): (request: Request) => Report[] {
  return (request) => {
    const { flow } = request;
    return flow?.handlings.flatMap((handling) => judge(handling, flow, request) ?? []) ?? [];
  };
}

/** A change to control flow is never safe: it changes what the handler does. */
export function flowFix(title: string, at: Span | undefined, change: FlowChange): Fix[] {
  return at ? [{ title, safe: false, intents: [flowIntent(at, change)] }] : [];
}

/** Where the code gets the result: the library's call or, in a round trip, the first read under the request's key. */
export function receivedAt(request: Request, handling: Handling): Span | undefined {
  if (request.delivery === "push") return request.wrapper?.sendsAt ?? request.at;
  const key = asString(request.key);
  return tracesOf(handling)
    .flatMap((trace) => trace.keyReads)
    .find(({ name }) => name === key)?.at;
}
