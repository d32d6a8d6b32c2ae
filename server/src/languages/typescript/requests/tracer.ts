import { extentOf } from "../../evaluation/shapes";
import { type Call, type FunctionNode, isFunction, within } from "../syntax/nodes";
import { outlineOf } from "../syntax/outline";
import { enter, type Invocation, invocationsOf } from "../values/calls";
import type { Evaluator } from "../values/evaluator";
import { sentByConfigured } from "./opaque";
import { directSite, type Site } from "./site";
import { sentByLibraryCall } from "./spellings";

const LONGEST_CHAIN = 8;
/** How deep a chain of the project's functions is searched for one that asks. */
const DEEPEST_SEARCH = 64;

/** Finds what a call asks, going through the project's own functions down to the library's. */
export class Tracer {
  private readonly byCall = new Map<Call, readonly Site[]>();
  private readonly byFunction = new Map<FunctionNode, readonly Site[]>();
  private depth = 0;

  constructor(private readonly evaluator: Evaluator) {}

  /** What a call asks as it is written, with nothing known of the parameters around it. */
  sitesAt(call: Call): readonly Site[] {
    const sites = this.byCall.get(call) ?? this.trace(call, this.evaluator, LONGEST_CHAIN);
    this.byCall.set(call, sites);
    return sites;
  }

  /** The sites that make a function a wrapper: what they ask for depends on its parameters. */
  private openSitesIn(callee: FunctionNode): readonly Site[] {
    const known = this.byFunction.get(callee);
    if (known || callee.parameters.length === 0 || this.depth > DEEPEST_SEARCH) return known ?? [];
    this.byFunction.set(callee, []);
    this.depth++;
    const sites = within(outlineOf(callee).calls, callee.body).flatMap((call) => this.sitesAt(call));
    this.depth--;
    const open = sites.filter((site) => site.unbound.has(callee) && extentOf(site.params).isOpen);
    this.byFunction.set(callee, open);
    return open;
  }

  private trace(call: Call, evaluator: Evaluator, hopsLeft: number): Site[] {
    for (const invocation of evaluator.modules.onlyAsking(() => invocationsOf(call, evaluator))) {
      const { callee, given } = invocation;
      const sites =
        callee.kind === "outside"
          ? sentByLibraryCall(call, evaluator, callee, given).map(directSite)
          : this.traceInto(invocation, call, evaluator, hopsLeft);
      if (sites.length > 0) return sites;
    }
    return sentByConfigured(call, evaluator).map(directSite);
  }

  private traceInto(invocation: Invocation, call: Call, evaluator: Evaluator, hopsLeft: number): Site[] {
    const callee = invocation.callee.node;
    if (hopsLeft === 0 || invocation.given.length === 0 || !isFunction(callee)) return [];
    const open = this.openSitesIn(callee);
    const inner = open.length > 0 && enter(invocation, call, evaluator);
    if (!inner) return [];
    const hop = { call, evaluator, callee, inner };
    // A wrapper may send one request in several ways, as a fallback or a retry. The first stands for them all.
    for (const general of open) {
      const before = extentOf(general.params);
      const supplied = this.trace(general.node as Call, inner, hopsLeft - 1).filter(({ params }) => {
        const after = extentOf(params);
        return before.isHandedOn || after.seen > before.seen || !after.isOpen;
      });
      if (supplied.length > 0)
        return supplied.map((site) => ({ ...site, node: call, evaluator, hops: [hop, ...site.hops] }));
    }
    return [];
  }
}
