/**
 * The median time of each work, in milliseconds, after some runs that are not counted. Nor is `after(result)`. The works
 * take turns of `turn` runs, so that a change in the machine's speed falls on all alike.
 */
export async function medianTimes({ warmUps, runs, turn = 1, after }, works) {
  const times = works.map(() => []);
  for (let first = 0; first < warmUps + runs; first += turn) {
    for (const [index, work] of works.entries()) {
      for (let run = first; run < Math.min(first + turn, warmUps + runs); run++) {
        const start = performance.now();
        const result = await work(run);
        times[index].push(performance.now() - start);
        await after?.(result);
      }
    }
  }
  return times.map((all) => all.slice(warmUps).sort((a, b) => a - b)[Math.floor(runs / 2)]);
}

export const medianTime = async (plan, work) => (await medianTimes(plan, [work]))[0];
