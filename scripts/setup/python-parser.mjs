/** How esbuild takes in Python's parser. The ES module of web-tree-sitter cannot be part of a plain script. */
export const PYTHON_PARSER = {
  loader: { ".wasm": "binary" },
  alias: {
    "web-tree-sitter": "./node_modules/web-tree-sitter/web-tree-sitter.cjs",
    "web-tree-sitter/web-tree-sitter.wasm": "./node_modules/web-tree-sitter/web-tree-sitter.wasm",
  },
};
