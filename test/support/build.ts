import { build } from "../../scripts/setup/script.mjs";

/** A suite that tests `dist/` builds it first, so that one of its files can be run alone. */
export default function setup() {
  build();
}
