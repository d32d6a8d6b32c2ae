/** What may have happened on the way to a point in a handler. Where that point is not reached, there is no path. */
export interface Path {
  /** Code ran that may have asked a person. */
  readonly asked: boolean;
  /** A setting or some state decided that it comes this way, and a person may have chosen that. */
  readonly guarded: boolean;
}

export const START: Path = { asked: false, guarded: false };

export function isUnattended(path: Path | undefined): boolean {
  return path !== undefined && !path.asked && !path.guarded;
}

export function joined(a: Path | undefined, b: Path | undefined): Path | undefined {
  return a && b ? { asked: a.asked || b.asked, guarded: a.guarded || b.guarded } : (a ?? b);
}
