/** The median time of `work`, in milliseconds, after some runs that are not counted. Nor is `after(result)`. */
export async function medianTime({ warmUps, runs, after }, work) {
  const times = [];
  for (let run = 0; run < warmUps + runs; run++) {
    const start = performance.now();
    const result = await work(run);
    times.push(performance.now() - start);
    await after?.(result);
  }
  return times.slice(warmUps).sort((a, b) => a - b)[Math.floor(runs / 2)];
}
