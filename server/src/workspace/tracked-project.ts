import type { FolderEntry, Project } from "../languages/language";
import type { Source } from "../model/source";
import type { Documents } from "./documents";

/** Records each path that an analysis reads or misses, so that a change to one can drop the analysis. */
export class TrackedProject implements Project {
  readonly dependencies = new Set<string>();
  /** Held so that the spans of an analysis always refer to text that is still at hand. */
  private readonly sources = new Set<Source>();

  constructor(
    private readonly documents: Documents,
    readonly wrappers: readonly string[],
  ) {}

  source(path: string): Source | undefined {
    const source = this.documents.source(this.track(path));
    if (source) this.sources.add(source);
    return source;
  }

  text(path: string): string | undefined {
    return this.documents.text(this.track(path));
  }

  exists(path: string): boolean {
    return this.documents.exists(this.track(path));
  }

  list(folder: string): readonly FolderEntry[] {
    return this.documents.host.list(this.track(folder));
  }

  realPath(path: string): string {
    return this.documents.host.realPath(path);
  }

  private track(path: string): string {
    this.dependencies.add(path);
    return path;
  }
}
