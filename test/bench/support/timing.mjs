/** The median time of `work`, in milliseconds, after some runs that are not counted. */
export async function medianTime({ warmUps, runs }, work) {
  const times = [];
  for (let run = 0; run < warmUps + runs; run++) {
    const start = performance.now();
    await work(run);
    times.push(performance.now() - start);
  }
  return times.slice(warmUps).sort((a, b) => a - b)[Math.floor(runs / 2)];
}
