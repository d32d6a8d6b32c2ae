import { printIntents } from "./features/edits";
import { findingsIn } from "./features/findings";
import { type FixedFiles, fixAll } from "./features/fix-all";
import type { Finding } from "./model/finding";
import type { Intent, Printed } from "./model/intent";
import type { Request } from "./model/request";
import type { Source } from "./model/source";
import type { ConfigurationProblem } from "./workspace/configuration";
import type { Environment } from "./workspace/configurations";
import type { OpenDocument } from "./workspace/documents";
import type { Host } from "./workspace/host";
import { Workspace } from "./workspace/workspace";

/** The one facade. The language server, the command line and the tests all come through here. It does no I/O. */
export class Service {
  private readonly workspace: Workspace;

  constructor(host: Host, environment: Environment = {}) {
    this.workspace = new Workspace(host, environment);
  }

  /** Like `open`, `close` and `changedOnDisk`, returns the files whose findings may now differ. */
  configure(environment: Environment): string[] {
    return this.workspace.configure(environment);
  }

  open(document: OpenDocument): string[] {
    return this.workspace.open(document);
  }

  close(path: string): string[] {
    return this.workspace.close(path);
  }

  changedOnDisk(path: string): string[] {
    return this.workspace.changedOnDisk(path);
  }

  source(path: string): Source | undefined {
    return this.workspace.documents.source(path);
  }

  configurationProblems(path: string): readonly ConfigurationProblem[] {
    return this.workspace.configurations.for(path).problems;
  }

  async requests(path: string): Promise<readonly Request[]> {
    const analysis = await this.workspace.analyse(path);
    if (analysis?.failure) throw analysis.failure;
    return analysis?.reading.requests ?? [];
  }

  findings(path: string): Promise<Finding[]> {
    return findingsIn(this.workspace, path);
  }

  print(intents: readonly Intent[]): Printed {
    return printIntents(this.workspace, intents);
  }

  /** Applies the safe fixes of one file's findings. */
  fixAll(path: string): Promise<FixedFiles> {
    return fixAll(this.workspace, (draft) => findingsIn(draft, path), false);
  }
}
