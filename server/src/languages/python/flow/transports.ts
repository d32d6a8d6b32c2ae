import type { Transport } from "../../../model/request";
import { asBoolean, asString } from "../../../model/value";
import { SERVER_CLASSES } from "../../../spec/python/libraries";
import type { Node } from "../syntax/node";
import { argumentAt, argumentsOf, calledName, receiverOf } from "../syntax/nodes";
import { outlineOf } from "../syntax/outline";
import type { Evaluator } from "../values/evaluator";

const SERVES_HTTP = new Set(["http_app", "streamable_http_app", "run_http_async", "run_streamable_http_async"]);

/** Only a stateless server changes what can be asked. It is one if it says so and the file serves it over nothing but HTTP. */
export function transportOf(root: Node, evaluator: Evaluator): Transport | undefined {
  const { names, calls } = outlineOf(root);
  const settings = (names.get("stateless_http") ?? []).flatMap(
    ({ parent }) => (parent?.type === "keyword_argument" && parent.child("value")) || [],
  );
  if (settings.length === 0 || !settings.every((setting) => asBoolean(evaluator.value(setting)))) return undefined;
  if (calls.filter((call) => SERVER_CLASSES.has(calledName(call).text)).length !== 1) return undefined;
  const overHttp = calls.flatMap((call) => {
    const name = calledName(call).text;
    const receiver = name === "run" ? receiverOf(call) : undefined;
    const server = receiver && evaluator.follow(receiver).node;
    if (server?.type !== "call" || !SERVER_CLASSES.has(calledName(server).text)) return SERVES_HTTP.has(name) || [];
    const transport = argumentAt(argumentsOf(call), 0, "transport");
    return Boolean(transport && asString(evaluator.value(transport))?.includes("http"));
  });
  return overHttp.length > 0 && overHttp.every(Boolean) ? "stateless" : undefined;
}
