import { InvalidArgumentError, Option } from "commander";
import { CLIENT_IDS, type ClientId } from "../spec/clients";
import { REVISIONS } from "../spec/revisions";

export function formatOption(formats: readonly string[]): Option {
  return new Option("--format <format>", "how to print the result").choices(formats).default(formats[0]);
}

export function revisionOption(): Option {
  return new Option("--revision <revision>", "the protocol revision to hold to").choices(["auto", ...REVISIONS]);
}

/** Repeatable rather than variadic, which would swallow the paths after it. */
export function clientOption(): Option {
  const ids = CLIENT_IDS.join(", ");
  return new Option("--client <id>", `a client that forms must work in; repeatable (${ids})`).argParser(
    (value, earlier: readonly ClientId[] = []) => {
      const id = CLIENT_IDS.find((known) => known === value);
      if (!id) throw new InvalidArgumentError(`Allowed choices are ${ids}.`);
      return [...earlier, id];
    },
  );
}

export function wholeNumber(value: string): number {
  if (!/^\d+$/.test(value)) throw new InvalidArgumentError("Give a whole number, 0 or more.");
  return Number(value);
}
