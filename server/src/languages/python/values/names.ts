import { followImport, libraryNamesOf, starImported } from "../modules/imports";
import type { Node } from "../syntax/node";
import { classAround, isDecorated, type Parameter, parametersOf, subscriptOf, unionOf, unwrap } from "../syntax/nodes";
import { type Binding, isRebound, lookUp, reachingDefinitions, usesOf } from "../syntax/scopes";
import { changesBefore } from "./changes";
import { type Evaluator, type Frame, referentAt } from "./evaluator";
import {
  choice,
  type Expression,
  isSyntax,
  knownName,
  type Outside,
  optionsOf,
  outside,
  type Referent,
  syntax,
} from "./referent";

const IMPORTS = ["import_statement", "import_from_statement"];
const MOST_DEFINITIONS = 32;

export function followName(name: string, at: Expression): Referent {
  const { node, evaluator } = at;
  const binding = lookUp(name, node);
  if (!binding) return starImported(name, node.tree.root, evaluator) ?? outside(at, { names: [name], from: "builtin" });
  const names = libraryNamesOf(binding.definitions[0] as Node);
  if (names && binding.definitions.length === 1)
    return outside(at, { names, from: "import", reason: "unresolved-import" });
  const inner = evaluator.through(node, !parameterOf(binding) && usesOf(binding).length > 1);
  return inner ? followBinding(binding, node, inner) : outside(at, { reason: "limit" });
}

/** With no `use`, it is the value that the name has once its scope has run. */
export function followBinding(binding: Binding, use: Node | undefined, evaluator: Evaluator): Referent {
  const reaching = reachingDefinitions(binding, use);
  const at = { node: use ?? (binding.definitions[0] as Node), evaluator };
  if (reaching.length > MOST_DEFINITIONS || isRebound(binding)) return outside(at, { names: [binding.name] });
  // What stands beside an import is a fallback for when it fails.
  const imported = reaching.find((definition) => definition.closest(...IMPORTS));
  const options = (imported ? [imported] : reaching).flatMap((definition) => {
    const changes = changesBefore(binding, definition, use, evaluator);
    const referents = optionsOf(followDefinition(binding, definition, evaluator));
    return changes.length === 0
      ? referents
      : referents.map((one) => ({ ...one, changes: [...(one.changes ?? []), ...changes] }));
  });
  return choice(at, options);
}

function followDefinition(binding: Binding, name: Node, evaluator: Evaluator): Referent {
  const at = { node: name, evaluator };
  const parameter = name === binding.definitions[0] ? parameterOf(binding) : undefined;
  if (parameter) return followParameter(parameter, binding.scope, evaluator);
  const statement = name.closest(...IMPORTS);
  if (statement) return followImport(name, statement, evaluator);
  const holder = name.parent as Node;
  switch (holder.type) {
    case "function_definition":
    case "class_definition":
    case "augmented_assignment":
      return syntax({ node: holder, evaluator });
    case "named_expression":
      return evaluator.follow(holder);
    case "pattern_list":
      return unpacked(name, evaluator) ?? outside(at, { names: [binding.name] });
    case "type":
      return evaluator.follow(holder.parent?.child("right") ?? holder);
    case "assignment": {
      const [value, annotation] = [holder.child("right"), holder.child("type")];
      const referent = value && evaluator.follow(value);
      if (!referent) return instanceOf(annotation, at);
      const isUnseen = annotation && referent.kind === "outside" && referent.from === "variable";
      return isUnseen ? instanceOf(annotation, at, referent.reason) : referent;
    }
    default:
      return outside(at, { names: [binding.name] });
  }
}

/** In `low, high = 1, 9`, the value opposite a name. */
function unpacked(name: Node, evaluator: Evaluator): Referent | undefined {
  const targets = name.parent?.children ?? [];
  const values = name.parent?.parent?.type === "assignment" ? name.parent.parent.child("right") : undefined;
  if (values?.type !== "expression_list" || values.children.length !== targets.length) return undefined;
  if ([...targets, ...values.children].some(({ type }) => type.includes("splat"))) return undefined;
  return evaluator.follow(values.children[targets.indexOf(name)] as Node);
}

export function parameterOf({ scope, definitions: [first] }: Binding): Parameter | undefined {
  return first && scope.type !== "module" && scope.child("parameters")?.holds(first)
    ? parametersOf(scope).find(({ name }) => name === first)
    : undefined;
}

export function frameOf(callee: Node, evaluator: Evaluator): Frame | undefined {
  let { frame } = evaluator;
  while (frame && frame.callee !== callee) frame = frame.outer;
  return frame;
}

function followParameter(parameter: Parameter, callee: Node, evaluator: Evaluator): Referent {
  const { name, position, annotation, fallback, rest } = parameter;
  const at = { node: name, evaluator };
  const frame = frameOf(callee, evaluator);
  const owner = position === 0 && !isDecorated(callee, "staticmethod") ? classAround(callee) : undefined;
  if (position === 0 && frame?.self) return frame.self;
  if (owner && !frame)
    return { kind: isDecorated(callee, "classmethod") ? "syntax" : "instance", node: owner, evaluator };
  if (!frame) evaluator.noteUnbound(callee);
  if (!frame || rest) return instanceOf(annotation, at, frame ? "run-time" : "parameter");
  const { positional, keywords, isOpen } = frame.given;
  const argument = (position !== undefined && positional[position - (frame.self ? 1 : 0)]) || keywords.get(name.text);
  if (!argument) return fallback && !isOpen ? evaluator.follow(fallback) : instanceOf(annotation, at);
  const given = referentAt(argument);
  const isUntyped = given.kind === "outside" && given.from === "variable" && annotation;
  return isUntyped ? instanceOf(annotation, at, given.reason) : given;
}

/** A value of which only the annotation is known. */
export function instanceOf(annotation: Node | undefined, at: Expression, reason?: Outside["reason"]): Referent {
  const type = annotation && at.evaluator.modules.onlyAsking(() => classIn(annotation, at.evaluator));
  if (type && isSyntax(type, "class_definition"))
    return { kind: "instance", node: type.node, evaluator: type.evaluator };
  const isImported = type?.kind === "outside" && type.from === "import" && knownName(type) !== "Any";
  return outside(at, isImported ? { names: type.names, from: "instance", reason } : { names: [at.node.text], reason });
}

/** The class in `Context`, `"Context"`, `Context[Session, None]`, `Optional[Context]` or `Context | None`. */
function classIn(annotation: Node, evaluator: Evaluator): Referent | undefined {
  const referent = followAnnotation({ node: annotation, evaluator });
  if (referent.kind !== "syntax") return referent;
  const generic = subscriptOf(referent.node);
  const holder = generic && referent.evaluator.follow(generic.holder);
  const isAround = holder && ["Optional", "Annotated", "Union"].includes(knownName(holder) ?? "");
  const [inner] = unionOf(referent.node) ?? (isAround ? generic.items : []);
  return inner ? classIn(inner, referent.evaluator) : (holder ?? referent);
}

/** As `follow`, but a name in quotes is a name. */
export function followAnnotation(at: Expression): Referent {
  const node = unwrap(at.node);
  const quoted = node.type === "string" ? /^["'](\w+)["']$/.exec(node.text)?.[1] : undefined;
  return quoted ? at.evaluator.budget.step(() => followName(quoted, { ...at, node })) : referentAt(at);
}
