import type { Finding } from "../../model/finding";
import { positionAt, type Source } from "../../model/source";
import type { Span } from "../../model/span";

/** One rule id in one comment. */
export interface Suppression {
  /** The id, or the directive where it names none. */
  readonly at: Span;
  readonly rule: string | undefined;
  /** The line that it silences; none for the whole file. */
  readonly line: number | undefined;
}

const DIRECTIVE = /^[\s/*#<!{-]*(mcp-elicit-disable-(next-line|file))(?![\w-])/;

export function mentionsSuppression(source: Source): boolean {
  return source.text.includes("mcp-elicit-disable-");
}

export function readSuppressions(source: Source, comments: readonly Span[]): Suppression[] {
  return comments.flatMap((comment): Suppression[] => {
    const text = source.text.slice(comment.start, comment.end);
    const [lead, directive = "", scope] = DIRECTIVE.exec(text) ?? [];
    if (!lead) return [];
    const line = scope === "file" ? undefined : positionAt(source, comment.end).line + 1;
    const start = comment.start + lead.length;
    const spanOf = (offset: number, word: string): Span => ({ ...comment, start: offset, end: offset + word.length });
    const ids = [...(text.slice(lead.length).split("--", 1)[0] ?? "").matchAll(/[^\s,*/]+/g)];
    if (ids.length === 0) return [{ at: spanOf(start - directive.length, directive), rule: undefined, line }];
    return ids.map((id) => ({ at: spanOf(start + id.index, id[0]), rule: id[0], line }));
  });
}

/**
 * A comment above a field covers that field's findings, however many lines the field takes; above a request,
 * the findings about the request as a whole.
 */
export function silences(suppression: Suppression, finding: Finding, about: Span, source: Source): boolean {
  if (suppression.rule !== finding.rule) return false;
  const isOnLine = (span: Span): boolean =>
    span.file === source.path && positionAt(source, span.start).line === suppression.line;
  return suppression.line === undefined || isOnLine(finding.at) || isOnLine(about);
}
