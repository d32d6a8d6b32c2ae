import ts from "typescript";
import type { Edit } from "../../../model/intent";
import type { Fragment, Place, Site } from "../../../model/site";
import type { Source } from "../../../model/source";
import type { Project } from "../../language";
import { attempt, refuse, refusing } from "../../literals/syntax";
import { toolsIn } from "../requests/tools";
import { outlineOf } from "../syntax/outline";
import { lookUp } from "../syntax/scopes";
import { sourceOf, treeOf } from "../syntax/tree";
import { syntaxErrorsOf } from "../syntax/unfinished";
import { Evaluator } from "../values/evaluator";
import { HandlerSite, toolAt } from "./handler";
import { addImports, importsOf, usesRequire } from "./imports";
import { isInCommonJsPackage, packagesAround } from "./packages";
import { Styler } from "./restyle";
import { addOption, constructionOf, isInAgent, optionsOf, placeForTool, serverOf } from "./servers";
import { fill, openUp } from "./statements";
import { insertion } from "./text";

export function siteAt(source: Source, place: Place, project: Project): Site | { refused: string } {
  return refusing(() => survey(source, place, project));
}

function survey(given: Source, place: Place, project: Project): Site {
  const evaluator = Evaluator.over(project, given.text.length);
  const registering = soundTree(given);
  const tool = toolAt(registering, place, evaluator);
  const source = tool ? sourceOf(tool.handler) : given;
  const tree = soundTree(source);
  const styler = new Styler(source);
  const handler = tool && new HandlerSite(tool, place.tool === undefined ? place.offset : undefined, evaluator, styler);
  const beside = tool ? undefined : placeForTool(tree, place.offset ?? -1, evaluator);
  if (beside?.isLowLevel) {
    refuse(
      "A low-level Server lists and dispatches its tools by hand. Add the tool there, then scaffold into its branch.",
    );
  }
  const gap = handler?.gap ?? beside?.gap;
  const server = tool && handler ? serverOf(tool.registration, handler.gap.body) : beside;
  const construction = server && constructionOf(server, evaluator);
  const imports = importsOf(tree);
  const isCommonJs =
    !styler.hasTypes &&
    (source.extension === "cjs" ||
      usesRequire(tree) ||
      (source.extension !== "mjs" && !ts.isExternalModule(tree) && isInCommonJsPackage(source, project)));
  const declared = [...outlineOf(tree).names].filter(([name, uses]) =>
    uses.some((use) => lookUp(name, use) || isTypeName(use)),
  );

  function edits({ code, helpers, imports: wanted, needs }: Fragment): Edit[] {
    const option = needs.serverOption;
    const [before, after] = beside ? openUp(beside.gap.body, styler) : [[], []];
    const placed = [
      ...(handler?.place({ code, helpers, imports: wanted, needs }) ?? []),
      ...(beside ? [...before, fill(beside.gap, code, styler), ...after] : []),
      ...(option && construction ? addOption(construction, `${option.name}: ${option.value}`) : []),
      ...atEnd(tree, [...(gap ? [] : [isCommonJs ? exportedByAssignment(code) : code]), ...helpers], styler),
    ];
    const words = new Set(placed.flatMap(({ text }) => text.split(/[^\w$]+/)));
    const used = wanted.filter(({ as, typeOnly }) => !typeOnly || (styler.hasTypes && words.has(as)));
    return [...addImports(tree, used, isCommonJs, styler), ...placed];
  }

  return {
    source,
    isEmpty: tree.statements.length === 0,
    imports,
    registeringImports: importsOf(registering),
    packages: packagesAround(source, project),
    server: server && {
      expression: server.expression,
      isLowLevel: server.isLowLevel,
      options: optionsOf(construction),
    },
    agent: gap && isInAgent(gap.body, evaluator) ? "this" : undefined,
    handler: handler?.facts,
    toolNames: toolsIn(tree, evaluator).flatMap(({ name }) => name ?? []),
    namesInFile: new Set([...declared.map(([name]) => name), ...(handler?.namesInUse ?? [])]),
    namesInUse: new Set([
      ...(handler?.namesInUse ?? []),
      ...imports.map(({ as }) => as),
      ...(server?.expression.split(".", 1) ?? []),
    ]),
    has: (declaration) =>
      tree.statements.some(
        (one) => ts.isFunctionDeclaration(one) && essence(one.getText()) === essence(styler.statements(declaration)),
      ),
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

function isTypeName({ parent }: ts.Node): boolean {
  return ts.isTypeAliasDeclaration(parent) || ts.isInterfaceDeclaration(parent);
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
