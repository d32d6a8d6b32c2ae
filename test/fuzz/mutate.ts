const INTRUDERS = [
  ..."{}[]()\"'`,:;.?!=<>*#@\\\n\t",
  ...["\r\n", "...", "${", "/*", "*/", "//", '"""', "=>", "🌙", "泊", "\u2028", " /* why */ ", " // why\n", " # why\n"],
  ...[
    "null",
    "undefined",
    "None",
    "true",
    "-1",
    "1e999",
    "0.5",
    '""',
    "[]",
    "{}",
    "__proto__",
    '"constructor"',
    "this",
  ],
];

/** A seeded source of whole numbers below a bound. */
export function dice(seed) {
  let state = seed;
  return (bound) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * bound);
  };
}

export const pick = (roll, items) => items[roll(items.length)];

const TOKEN = /"[^"\n]*"|'[^'\n]*'|\w+|\s+|\.\.\.|=>|./gsu;
const ATOM = /"[^"\n]*"|'[^'\n]*'|\w+/g;
const kindOf = ([first]) =>
  first === '"' || first === "'" ? "string" : first >= "0" && first <= "9" ? "number" : "word";

const splicing = (split, glue) => (text, roll, removed, added) => {
  const parts = split(text);
  return parts.toSpliced(roll(parts.length), removed, ...added).join(glue);
};
const linesOf = (text) => text.split("\n");
const spliceLines = splicing(linesOf, "\n");
const spliceTokens = splicing((text) => text.match(TOKEN) ?? [], "");

/** Most keep the text valid, since a syntax error silences the rules and fixes that are the harder to get right. */
const MUTATIONS = [
  swapLikeForLike,
  swapLikeForLike,
  swapLikeForLike,
  (text, roll) => spliceLines(text, roll, 1, []),
  (text, roll) => spliceLines(text, roll, 0, [pick(roll, linesOf(text))]),
  (text, roll, donor) => spliceLines(text, roll, roll(2), [pick(roll, linesOf(donor))]),
  (text, roll) => spliceTokens(text, roll, 1 + roll(6), []),
  (text, roll) => spliceTokens(text, roll, roll(2), [pick(roll, INTRUDERS)]),
];

function swapLikeForLike(text, roll, donor) {
  let countdown = roll(text.match(ATOM)?.length ?? 0);
  const alike = (atom) => (donor.match(ATOM) ?? []).filter((other) => kindOf(other) === kindOf(atom));
  return text.replace(ATOM, (atom) => (countdown-- === 0 ? (pick(roll, alike(atom)) ?? atom) : atom));
}

const sizeOf = ({ files }) => Object.values(files).reduce((sum, text) => sum + text.length, 0);

/** One of the inputs, more often a short one, with up to three changes in one file. Some borrow from another input. */
export function mutant(inputs, roll) {
  const [one, other] = [pick(roll, inputs), pick(roll, inputs)];
  const { files, settings } = sizeOf(one) < sizeOf(other) ? one : other;
  const name = roll(3) ? Object.keys(files)[0] : pick(roll, Object.keys(files));
  const [donor = ""] = Object.values(roll(2) ? files : pick(roll, inputs).files);
  let text = files[name] ?? "";
  for (let count = 1 + roll(3); count > 0; count--) text = pick(roll, MUTATIONS)(text, roll, donor);
  return text === (files[name] ?? "")
    ? mutant(inputs, roll)
    : { files: { ...files, [name]: text }, settings, original: files };
}
