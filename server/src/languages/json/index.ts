import type { Language } from "../language";
import { requestsIn } from "./requests";
import { readJson } from "./values";

export const json: Language = {
  read(source) {
    const { root, tooDeep } = readJson(source);
    return { requests: requestsIn(root), limits: tooDeep ? [{ at: tooDeep, limit: "nesting" }] : [] };
  },
  schemas: () => [],
  comments: () => [],
  print: () => ({ refused: "JSON cannot be edited." }),
};
