/** The first of sorted items to have reached some point, or their count. */
export function firstIndex<T>(items: readonly T[], hasReached: (item: T) => boolean): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (hasReached(items[middle] as T)) high = middle;
    else low = middle + 1;
  }
  return low;
}
