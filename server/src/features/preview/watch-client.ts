import { posix } from "node:path";
import { readJson } from "../../languages/json/values";
import type { Intent, Printed } from "../../model/intent";
import { pointAt } from "../../model/span";
import { asList, get } from "../../model/value";
import type { ClientId } from "../../spec/clients";
import { CONFIGURATION_FILE } from "../../workspace/configuration";
import type { Workspace } from "../../workspace/workspace";
import { printIntents } from "../edits";

/** Adds a client to the configuration file that is in force for `path`. With none, the edit is to a file to be made. */
export function watchClient(workspace: Workspace, path: string, client: ClientId): Printed {
  const { configuration, file, root } = workspace.configurations.for(path);
  if (configuration.clients.includes(client)) return { edits: [] };
  // The file's list takes the place of the editor's setting, so it starts with what that names.
  const clients = [...configuration.clients, client];
  const target = file ?? posix.join(root ?? posix.dirname(path), CONFIGURATION_FILE);
  const source = workspace.documents.source(target);
  const { root: settings, syntaxErrors = [] } = source ? readJson(source) : {};
  if (syntaxErrors.length > 0 || (file && !source) || (settings && settings.kind !== "record")) {
    return { refused: `${CONFIGURATION_FILE} is not valid. Mend that first.` };
  }
  if (!settings) return { edits: [{ at: pointAt(target, 0), text: `${JSON.stringify({ clients }, null, 2)}\n` }] };
  const list = asList(get(settings, "clients"));
  const intent: Intent = list
    ? { kind: "append", in: list, value: client }
    : { kind: "set", in: settings, key: "clients", value: clients };
  return printIntents(workspace, [intent]);
}
