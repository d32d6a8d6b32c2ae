import { writeFileSync } from "node:fs";
import { checkEditing } from "./editing";
import { examples, recorded, ruleExamples } from "./inputs";
import { checkInput } from "./invariants";
import { dice, mutant } from "./mutate";

const REPORT = ".scratch/fuzz/failures.json";

/** One in eight is also typed over the input that it came from, or the reverse. */
async function check(input, roll) {
  await checkInput(input, roll);
  const { original, files, settings } = input;
  if (roll(8) === 0) await checkEditing(roll(2) ? [original, files] : [files, original], settings);
}

/** Keeps the shortest input for each kind of failure. Returns whether there was none. */
export async function longRun(recording, count, seed) {
  const inputs = [...examples(), ...ruleExamples(), ...recorded(recording)];
  const roll = dice(seed);
  const failures = new Map();
  for (let done = 1; done <= count; done++) {
    const input = mutant(inputs, roll);
    await check(input, roll).catch((error) => {
      const kind = error.code === "ERR_ASSERTION" ? error.message : error.stack.split("\n").slice(0, 3).join("\n");
      const { times = 0, input: known } = failures.get(kind) ?? {};
      const isShorter = !known || JSON.stringify(input).length < JSON.stringify(known).length;
      failures.set(kind, { kind, times: times + 1, input: isShorter ? input : known });
    });
    // Weakly held trees are freed only between tasks.
    if (done % 100 === 0) await new Promise(setImmediate);
    if (done % 10_000 > 0 && done < count) continue;
    writeFileSync(REPORT, JSON.stringify([...failures.values()], null, 2));
    console.log(`${done} mutants of ${inputs.length} inputs: ${failures.size} kinds of failure, in ${REPORT}`);
  }
  return failures.size === 0;
}
