/**
 * A copy of some of the model in which `change` has had its turn at each object, innermost first. What is shared
 * stays shared, and what holds no change keeps its identity.
 */
export function transform<T>(root: T, change: (node: object) => object): T {
  const done = new Map<object, object>();

  function visit(node: unknown): unknown {
    if (typeof node !== "object" || node === null) return node;
    if (!done.has(node)) {
      done.set(node, node);
      done.set(node, change(rebuild(node)));
    }
    return done.get(node);
  }

  function rebuild(node: object): object {
    if (node instanceof Set) return new Set([...node].map(visit));
    if (node instanceof Map) return new Map([...node].map(([key, value]) => [visit(key), visit(value)]));
    const before = Object.values(node);
    const after = before.map(visit);
    if (after.every((value, index) => value === before[index])) return node;
    if (Array.isArray(node)) return after;
    const copy = Object.create(Object.getPrototypeOf(node));
    for (const [index, key] of Object.keys(node).entries()) copy[key] = after[index];
    return copy;
  }

  return visit(root) as T;
}
