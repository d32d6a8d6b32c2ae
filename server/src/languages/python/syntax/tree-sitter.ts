import grammar from "@vscode/tree-sitter-wasm/wasm/tree-sitter-python.wasm";
import { Language, Parser } from "web-tree-sitter";
import wasmBinary from "web-tree-sitter/web-tree-sitter.wasm";

export { Edit } from "web-tree-sitter";

/** The build makes a bundle of this file alone, so that the WebAssembly costs nothing until a Python file needs it. */
export async function createParser(): Promise<Parser> {
  await Parser.init({ wasmBinary });
  return new Parser().setLanguage(await Language.load(grammar));
}
