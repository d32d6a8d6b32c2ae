import type { Fix } from "../model/finding";
import type { Field } from "../model/form";
import { questionsOf } from "../model/question";
import { revisionsFor } from "../model/revisions";
import { overlaps, type Span } from "../model/span";
import { quote } from "../model/words";
import { unsafeFix } from "../rules/fixes";
import { asTitledOptions } from "../rules/options";
import { anyRevisionHas } from "../spec/revisions";
import type { Workspace } from "../workspace/workspace";

/** The rewrites of correct code that are on offer in a span. */
export async function refactoringsAt(workspace: Workspace, span: Span): Promise<Fix[]> {
  const { revision } = workspace.configurations.for(span.file).configuration;
  const analyses = await workspace.analysesReaching(span.file);
  const fixes = analyses
    .flatMap(({ reading }) => reading.requests)
    .filter(({ library }) => anyRevisionHas(revisionsFor(revision, library), "titled-options"))
    .flatMap(questionsOf)
    .flatMap(({ form }) => form?.fields ?? [])
    .filter(({ entry, schema }) => overlaps(entry.at, span) || overlaps(schema.at, span))
    .flatMap(titledOptions);
  return [...new Map(fixes.map((fix) => [fix.title, fix])).values()];
}

function titledOptions(field: Field): Fix[] {
  const intents = asTitledOptions(field);
  return intents ? [unsafeFix(`Convert the "enumNames" of ${quote(field.name)} to titled options`, ...intents)] : [];
}
