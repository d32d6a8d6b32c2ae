import ts from "typescript";
import type { Edit } from "../../../model/intent";
import type { Fragment, Place, Site } from "../../../model/site";
import type { Source } from "../../../model/source";
import type { Project } from "../../language";
import { attempt, refuse, refusing } from "../../literals/syntax";
import { isInAgent } from "../flow/transports";
import { toolsIn } from "../requests/tools";
import { outlineOf } from "../syntax/outline";
import { lookUp } from "../syntax/scopes";
import { sourceOf, treeOf } from "../syntax/tree";
import { syntaxErrorsOf } from "../syntax/unfinished";
import { Evaluator } from "../values/evaluator";
import { toolAt } from "./find-tool";
import { HandlerSite } from "./handler";
import { addImports, importsOf } from "./imports";
import { addListing, dispatchIn } from "./low-level";
import { loadsWithRequire, packagesAround } from "./packages";
import { Styler } from "./restyle";
import {
  addOption,
  constructionOf,
  librarySpeltBy,
  optionsOf,
  placeForTool,
  registrationsIn,
  serverOf,
} from "./servers";
import { openAndFill } from "./statements";
import { insertion } from "./text";

export function siteAt(source: Source, place: Place, project: Project): Site | { refused: string } {
  return refusing(() => survey(source, place, project));
}

function survey(given: Source, place: Place, project: Project): Site {
  const evaluator = Evaluator.over(project, given.text.length);
  const registering = soundTree(given);
  const existing = toolAt(registering, place, evaluator);
  const nearby = existing ? undefined : placeForTool(registering, place.offset ?? -1, evaluator);
  const dispatch = nearby?.isLowLevel ? dispatchIn(registering, evaluator) : undefined;
  const beside = dispatch ? undefined : nearby;
  const tool = existing ?? dispatch;

  const source = tool ? sourceOf(tool.handler) : given;
  const tree = soundTree(source);
  const styler = new Styler(source);
  const handler =
    tool && new HandlerSite(tool, existing && place.tool === undefined ? place.offset : undefined, evaluator, styler);
  const gap = handler?.gap ?? beside?.gap;
  const server = tool && gap ? serverOf(tool.registration, gap.body) : beside;
  const construction = server && constructionOf(server, evaluator);
  const imports = importsOf(tree).filter(({ as }) => !gap || lookUp(as, gap.body)?.scope === tree);
  const isCommonJs = !styler.hasTypes && loadsWithRequire(tree, project);

  function edits(fragment: Fragment): Edit[] {
    const {
      code,
      helpers,
      needs: { serverOption, listing },
    } = fragment;
    const placed = [
      ...(handler?.place(fragment) ?? []),
      ...(beside ? openAndFill(beside.gap, code, styler) : []),
      ...(dispatch && listing ? addListing(dispatch, listing, styler) : []),
      ...(serverOption && construction ? addOption(construction, `${serverOption.name}: ${serverOption.value}`) : []),
      ...atEnd(tree, [...(gap ? [] : [isCommonJs ? exportedByAssignment(code) : code]), ...helpers], styler),
    ];
    const words = new Set(placed.flatMap(({ text }) => text.split(/[^\w$]+/)));
    const used = fragment.imports.filter(({ as, typeOnly }) => !typeOnly || (styler.hasTypes && words.has(as)));
    return [...addImports(tree, used, isCommonJs, styler), ...placed];
  }

  const inHandler = handler?.namesInUse ?? [];
  return {
    source,
    isEmpty: tree.statements.length === 0,
    imports,
    registeringImports: importsOf(registering),
    library: registrationsIn(registering).map(librarySpeltBy).find(Boolean),
    packages: packagesAround(source, project),
    server: server && {
      expression: server.expression,
      isLowLevel: server.isLowLevel,
      options: optionsOf(construction),
    },
    agent: gap && isInAgent(gap.body) ? "this" : undefined,
    handler: existing && handler?.facts,
    dispatch: dispatch && { calledName: dispatch.calledName, context: handler?.facts.context },
    toolNames: toolsIn(tree, evaluator).flatMap(({ name }) => name ?? []),
    namesInFile: new Set([...declaredNames(tree), ...inHandler]),
    namesInUse: new Set([...inHandler, ...imports.map(({ as }) => as), ...(server?.expression.split(".", 1) ?? [])]),
    has: (declaration) =>
      tree.statements
        .filter(ts.isFunctionDeclaration)
        .some((one) => essence(one.getText()) === essence(styler.statements(declaration))),
    place: (fragment) => attempt(() => edits(fragment)),
  };
}

function soundTree(source: Source): ts.SourceFile {
  const tree = treeOf(source);
  const [error] = syntaxErrorsOf(tree);
  if (error === undefined) return tree;
  return refuse(
    `There is a syntax error on line ${tree.getLineAndCharacterOfPosition(error).line + 1}. Mend that first.`,
  );
}

/** In any scope. */
function declaredNames(tree: ts.SourceFile): string[] {
  const isType = ({ parent }: ts.Node): boolean =>
    ts.isTypeAliasDeclaration(parent) || ts.isInterfaceDeclaration(parent);
  return [...outlineOf(tree).names]
    .filter(([name, uses]) => uses.some((use) => lookUp(name, use) || isType(use)))
    .map(([name]) => name);
}

/** What is left of code once all that a formatter may change is gone. */
function essence(code: string): string {
  return code.replace(/^\/\*.*?\*\//s, "").replace(/[\s,;"'(){}]/g, "");
}

function exportedByAssignment(code: string): string {
  const name = /^export function (\w+)/.exec(code)?.[1];
  return name ? `${code.slice("export ".length)}\n\nmodule.exports.${name} = ${name};` : code;
}

function atEnd(tree: ts.SourceFile, declarations: readonly string[], styler: Styler): Edit[] {
  if (declarations.length === 0) return [];
  const { eol } = styler.style;
  const lineEnds = tree.text.slice(tree.text.trimEnd().length).split("\n").length - 1;
  const space = tree.statements.length === 0 ? eol : eol.repeat(Math.max(0, 2 - lineEnds));
  return [insertion(tree, tree.text.length, space + styler.statements(declarations.join("\n\n")) + eol)];
}
