/** `wanted`, or else the first of `wanted2`, `wanted3`… that is not taken. */
export function unusedName(wanted: string, isTaken: (name: string) => unknown, separator = ""): string {
  let name = wanted;
  for (let number = 2; isTaken(name); number++) name = `${wanted}${separator}${number}`;
  return name;
}

export function capitalized(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** `["departure", "date"]` as `departureDate`. */
export function camelJoined(words: readonly string[]): string {
  return words.map((word, index) => (index === 0 ? word : capitalized(word))).join("");
}
