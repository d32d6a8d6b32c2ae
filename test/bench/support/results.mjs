const rounded = (number) => String(Number(number.toPrecision(3)));

const compared = (work, ours, baseline, unit) => ({
  work,
  ours: `${rounded(ours)} ${unit}`,
  baseline: `${rounded(baseline)} ${unit}`,
});

/** Ours must be at least `times` times faster than the baseline. */
export const fasterBy = (times, { work, ours, baseline }) => ({
  ...compared(work, ours, baseline, "ms"),
  ratio: `${rounded(baseline / ours)}x faster`,
  budget: `>= ${times}x`,
  held: baseline / ours >= times,
});

/** Ours may cost at most `times` times the baseline. */
export const atMostTimes = (times, { work, ours, baseline, unit = "ms" }) => ({
  ...compared(work, ours, baseline, unit),
  ratio: `${rounded(ours / baseline)}x`,
  budget: `<= ${times}x`,
  held: ours / baseline <= times,
});

export const under = (limit, { work, ours, unit }) => ({
  work,
  ours: `${rounded(ours)} ${unit}`,
  budget: `< ${limit} ${unit}`,
  held: ours < limit,
});

/** A time that has no budget. */
export const noted = ({ work, ours, baseline }) =>
  baseline
    ? { ...compared(work, ours, baseline, "ms"), ratio: `${rounded(baseline / ours)}x faster` }
    : { work, ours: `${rounded(ours)} ms` };
