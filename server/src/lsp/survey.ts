import { pacer } from "../disk/pacing";
import type { Check } from "../features/check";
import type { Session } from "./session";

/** Lets the open files be answered first, and a burst of changes on disk pass. */
const DELAY_MS = 250;

export interface Surveyed extends Check {
  readonly paths: readonly string[];
}

/**
 * Reads the whole workspace in the background, giving way to keystrokes. Without it, a schema opened alone would not
 * know the closed file that sends it.
 */
export class Survey {
  private walked: Promise<string[]> | undefined;
  private timer: NodeJS.Timeout | undefined;

  constructor(private readonly session: Session) {
    session.onChange(({ cause }) => {
      if (cause === "layout") this.walked = undefined;
      if (cause === "layout" || cause === "disk") this.schedule();
    });
  }

  /** `observe` may end the work by throwing. */
  async run(observe?: (done: number, total: number) => void): Promise<Surveyed> {
    await this.session.configured;
    this.walked ??= this.walk();
    const paths = await this.walked;
    const pause = pacer();
    const check = await this.session.service.check(paths, (done) => pause()?.then(() => observe?.(done, paths.length)));
    return { ...check, paths };
  }

  private async walk(): Promise<string[]> {
    const paths = new Set<string>();
    const pause = pacer();
    for (const path of this.session.service.workspaceFiles()) {
      paths.add(path);
      await pause();
    }
    return [...paths];
  }

  private schedule(): void {
    const { session } = this;
    clearTimeout(this.timer);
    this.timer = setTimeout(async () => {
      await this.run();
      session.announce({ cause: "survey", affected: [...session.openUris.keys()] });
    }, DELAY_MS);
  }
}
