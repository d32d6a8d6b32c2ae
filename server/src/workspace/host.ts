import type { FolderEntry } from "../languages/language";

/** The core's only way to the disk. Paths are absolute and have forward slashes. */
export interface Host {
  /** The decoded text with no byte-order mark, or `undefined` where there is no readable text file. */
  read(path: string): string | undefined;
  /** A file or a folder is there. */
  exists(path: string): boolean;
  list(folder: string): readonly FolderEntry[];
  realPath(path: string): string;
  /** Long work awaits this between files, so that keystrokes, signals and the collector get their turn. */
  pause?(): Promise<void> | undefined;
}
