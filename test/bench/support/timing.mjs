/**
 * The median time of each work, in milliseconds, after some runs that are not counted. Nor is `after(result)`. The works
 * take `runs` turns, so that a change in the machine's speed falls on all alike. `perTurn` is each work's runs in a turn.
 */
export async function medianTimes({ warmUps, runs, perTurn = [], after }, works) {
  const times = works.map(() => []);
  async function takeTurns(countOf) {
    for (const [index, work] of works.entries()) {
      for (let left = countOf(index); left > 0; left--) {
        const start = performance.now();
        const result = await work(times[index].length);
        times[index].push(performance.now() - start);
        await after?.(result);
      }
    }
  }
  await takeTurns(() => warmUps);
  for (let turn = 0; turn < runs; turn++) await takeTurns((index) => perTurn[index] ?? 1);
  return times.map((all) => median(all.slice(warmUps)));
}

export const medianTime = async (plan, work) => (await medianTimes(plan, [work]))[0];

const median = (times) => times.sort((a, b) => a - b)[Math.floor(times.length / 2)];
