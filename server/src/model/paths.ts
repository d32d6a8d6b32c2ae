import { posix } from "node:path";

/** The core's spelling of a path: forward slashes, and a lower-case drive letter. */
export function normalizePath(path: string): string {
  const windows = /^([a-z]:[\\/]|\\\\)/i.test(path);
  return windows ? path.replaceAll("\\", "/").replace(/^[A-Z]:/, (drive) => drive.toLowerCase()) : path;
}

/** The folders above a path, nearest first. */
export function foldersAbove(path: string): string[] {
  const folders: string[] = [];
  for (let folder = posix.dirname(path); folder !== "." && folder !== folders.at(-1); folder = posix.dirname(folder)) {
    folders.push(folder);
  }
  return folders;
}

export function isInside(folder: string, path: string): boolean {
  return path.startsWith(folder.endsWith("/") ? folder : `${folder}/`);
}

/** Tests hold bad requests on purpose. `path` is relative to the project, whose own location says nothing. */
export function isTestFile(path: string): boolean {
  return /(^|\/)(test|tests|__tests__)\/|\.(test|spec|stories)\.[^/]*$|(^|\/)test_[^/]*\.py$|_test\.py$/.test(path);
}
