import type { Language } from "../language";
import { print } from "./edits";
import { withFlow } from "./flow";
import { exportedWrappers, findRequests } from "./requests";
import { schemasIn, serverNameIn } from "./schemas";
import { commentsOf } from "./syntax/tokens";
import { loadParser, treeOf } from "./syntax/tree";
import { Evaluator } from "./values/evaluator";

export async function loadPython(): Promise<Language> {
  await loadParser();
  return python;
}

const python: Language = {
  read(source, project) {
    const root = treeOf(source);
    const evaluator = Evaluator.over(project, source.text.length);
    const { found, handlers } = findRequests(root, evaluator);
    const asking = found.filter(({ site }) => !site.isFilling);
    return {
      requests: withFlow(asking, root, handlers, evaluator),
      fillings: found.filter(({ site }) => site.isFilling).map(({ request }) => request),
      limits: evaluator.budget.limitsReachedIn(source.path),
      exportedWrappers: exportedWrappers(root, found),
    };
  },
  schemas: (source, project) => schemasIn(treeOf(source), Evaluator.over(project, source.text.length)),
  serverName: (source, project) => serverNameIn(treeOf(source), Evaluator.over(project)),
  comments: commentsOf,
  caretIn: () => undefined,
  print,
};
