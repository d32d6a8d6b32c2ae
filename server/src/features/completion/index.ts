import { languageOf } from "../../languages";
import { revisionsFor } from "../../model/revisions";
import type { Span } from "../../model/span";
import type { Workspace } from "../../workspace/workspace";
import { type Place, placesIn } from "./places";
import { type Suggestion, suggestionsFor } from "./suggestions";

export type { Suggestion };

export interface Completions {
  /** What a suggestion replaces. */
  readonly word: Span;
  /** Where a comma must be added as well. */
  readonly commaAt?: Span;
  readonly suggestions: readonly Suggestion[];
}

/** A literal nests six deep in a request. More candidates than this are broken ones that ended long before. */
const MOST_CANDIDATES = 12;

/** The model says which part of a request each literal is, and the language says what belongs at the offset in it. */
export async function completionsAt(
  workspace: Workspace,
  { file, start: offset }: Span,
): Promise<Completions | undefined> {
  const analyses = await workspace.analysesReaching(file);
  const source = workspace.documents.source(file);
  const mayHold = ({ literal: { at, open } }: Place): boolean =>
    at.file === file && at.start < offset && (offset <= at.end || open === "unfinished");
  const candidates = analyses
    .flatMap(({ reading }) => reading.requests.flatMap((request) => [...placesIn(request)].filter(mayHold)))
    .sort((a, b) => b.literal.at.start - a.literal.at.start);

  for (const place of candidates.slice(0, MOST_CANDIDATES)) {
    const caret = source && languageOf(source).caretIn(source, place.literal.at, offset);
    if (!caret) continue;
    const revisions = revisionsFor(workspace.configurations.for(file).configuration.revision, place.request.library);
    const comma = caret.followedBy === "member" ? "," : "";
    const suggestions = suggestionsFor(place, caret, revisions).map((one) => ({ ...one, text: one.text + comma }));
    return { word: caret.word, commaAt: caret.commaAt, suggestions };
  }
  return undefined;
}
