import coerce from "semver/functions/coerce";
import { REVISIONS, type Revision } from "../spec/revisions";
import type { LibraryInUse } from "./request";

/** The configured revision alone or, under `auto`, each that the library and its installed version can send. */
export function revisionsFor(configured: Revision | "auto", inUse: LibraryInUse | undefined): readonly Revision[] {
  if (configured !== "auto") return [configured];
  if (!inUse) return REVISIONS;
  const installed = coerce(inUse.version);
  return inUse.library.revisions.filter((revision) => {
    const since = inUse.library.since?.[revision];
    return !installed || !since || installed.compare(since) >= 0;
  });
}
