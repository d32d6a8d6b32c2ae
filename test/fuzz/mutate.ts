const TOKEN = /"[^"\n]*"|'[^'\n]*'|\w+|\s+|\.\.\.|=>|./gsu;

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
export const tokensOf = (text) => text.match(TOKEN) ?? [];
const kindOf = (token) => (/^["']/.test(token) ? "string" : /^\d/.test(token) ? "number" : /^\w/.test(token) && "word");

/** Most keep the text valid, since a syntax error silences the rules and fixes that are the harder to get right. */
const MUTATIONS = [
  swapLikeForLike,
  swapLikeForLike,
  swapLikeForLike,
  (tokens, _, roll) => editLines(tokens, (lines) => lines.toSpliced(roll(lines.length), 1)),
  (tokens, _, roll) => editLines(tokens, (lines) => lines.toSpliced(roll(lines.length), 0, pick(roll, lines))),
  (tokens, donor, roll) =>
    editLines(tokens, (lines) => lines.toSpliced(roll(lines.length), roll(2), pick(roll, donor.join("").split("\n")))),
  (tokens, _, roll) => tokens.toSpliced(roll(tokens.length), 1 + roll(6)),
  (tokens, _, roll) => tokens.toSpliced(roll(tokens.length), roll(2), pick(roll, INTRUDERS)),
];

function swapLikeForLike(tokens, donor, roll) {
  const index = pick(
    roll,
    tokens.flatMap((token, at) => (kindOf(token) ? at : [])),
  );
  const alike = donor.filter((token) => kindOf(token) === kindOf(tokens[index] ?? ""));
  return alike.length > 0 && index !== undefined ? tokens.with(index, pick(roll, alike)) : tokens;
}

const editLines = (tokens, edit) => tokensOf(edit(tokens.join("").split("\n")).join("\n"));

/** One of the inputs, with up to three changes in one of its files. Some borrow from another input. */
export function mutant(inputs, roll) {
  const { files, settings } = pick(roll, inputs);
  const name = roll(3) ? Object.keys(files)[0] : pick(roll, Object.keys(files));
  const donor = tokensOf(Object.values(roll(2) ? files : pick(roll, inputs).files)[0] ?? "");
  let tokens = tokensOf(files[name] ?? "");
  for (let count = 1 + roll(3); count > 0; count--) tokens = pick(roll, MUTATIONS)(tokens, donor, roll);
  return { files: { ...files, [name]: tokens.join("") }, settings };
}
