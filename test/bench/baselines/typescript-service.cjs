const assert = require("node:assert/strict");
const { dirname } = require("node:path");
const ts = require("typescript");

const options = {
  target: ts.ScriptTarget.ES2023,
  module: ts.ModuleKind.NodeNext,
  strict: true,
  skipLibCheck: true,
  types: [],
};

/** Returns a function that gives TypeScript's language service a file's new text, and waits for its diagnostics. */
function typeScriptChecker(file) {
  const path = file.replaceAll("\\", "/");
  let [version, current] = [0, ""];
  const service = ts.createLanguageService({
    ...ts.sys,
    useCaseSensitiveFileNames: () => ts.sys.useCaseSensitiveFileNames,
    getCurrentDirectory: () => dirname(path),
    getCompilationSettings: () => options,
    getDefaultLibFileName: ts.getDefaultLibFilePath,
    getScriptFileNames: () => [path],
    getScriptVersion: (name) => String(name === path ? version : 0),
    getScriptSnapshot: (name) => ts.ScriptSnapshot.fromString(name === path ? current : ts.sys.readFile(name)),
  });
  return (text) => {
    [version, current] = [version + 1, text];
    assert.deepEqual(
      service.getSemanticDiagnostics(path).map(({ messageText }) => messageText),
      [],
    );
  };
}

module.exports = { typeScriptChecker };

if (require.main === module) typeScriptChecker(process.argv[2])(ts.sys.readFile(process.argv[2]));
