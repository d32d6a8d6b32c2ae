/** `items.flatMap(expand)` for the code that runs on each keystroke: V8's own is several times slower. */
export function flatMap<T, U>(items: readonly T[], expand: (item: T) => readonly U[]): U[] {
  const all: U[] = [];
  for (const item of items) for (const one of expand(item)) all.push(one);
  return all;
}
