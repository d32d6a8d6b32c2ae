import { fileTypeNamed, fileTypeOf } from "../languages/file-types";
import type { Source } from "../model/source";
import type { Host } from "./host";

export interface OpenDocument {
  readonly path: string;
  readonly text: string;
  readonly version: number;
  /** The editor's name for its language, used where the path has no known extension. */
  readonly languageName?: string;
}

/** The current text of every file: its open buffer, or else the disk. */
export class Documents {
  private readonly buffers = new Map<string, Source>();
  /** Weak, so that a closed file's text and tree last only while an analysis holds them. */
  private readonly saved = new Map<string, WeakRef<Source>>();

  constructor(readonly host: Host) {}

  open({ path, text, version, languageName }: OpenDocument): void {
    const type = fileTypeOf(path) ?? fileTypeNamed(languageName ?? "");
    if (type) this.replace({ path, text, version, isEdited: this.isOpen(path), ...type });
  }

  replace(source: Source): void {
    this.buffers.set(source.path, source);
  }

  openSources(): Source[] {
    return [...this.buffers.values()];
  }

  close(path: string): void {
    this.buffers.delete(path);
    this.forgetSaved(path);
  }

  forgetSaved(path: string): void {
    this.saved.delete(path);
  }

  isOpen(path: string): boolean {
    return this.buffers.has(path);
  }

  source(path: string): Source | undefined {
    const known = this.buffers.get(path) ?? this.saved.get(path)?.deref();
    if (known) return known;
    const type = fileTypeOf(path);
    const text = type && this.host.read(path);
    if (!type || text === undefined) return undefined;
    const source = { path, text, ...type };
    this.saved.set(path, new WeakRef(source));
    return source;
  }

  text(path: string): string | undefined {
    return fileTypeOf(path) ? this.source(path)?.text : this.host.read(path);
  }

  exists(path: string): boolean {
    return this.buffers.has(path) || this.host.exists(path);
  }
}
