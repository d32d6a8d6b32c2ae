import { getSystemErrorMap } from "node:util";

/** The cause alone, such as "permission denied": Node's own message repeats the call and the path. */
export function causeOf(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  const { errno } = error as NodeJS.ErrnoException;
  return (errno && getSystemErrorMap().get(errno)?.[1]) || error.message;
}

export function isMissing(error: unknown): boolean {
  const { code } = error as NodeJS.ErrnoException;
  return code === "ENOENT" || code === "ENOTDIR" || code === "ELOOP";
}
