import type { LanguageId } from "../model/source";

const EXTENSIONS: Record<LanguageId, readonly string[]> = {
  typescript: ["ts", "tsx", "mts", "cts", "js", "jsx", "mjs", "cjs"],
  json: ["json", "jsonc"],
  markdown: ["md", "mdx", "markdown"],
  python: ["py"],
};

/** The names that editors and Markdown fences use, where they differ from the extension. */
const EXTENSION_BY_NAME = new Map([
  ["typescript", "ts"],
  ["typescriptreact", "tsx"],
  ["javascript", "js"],
  ["javascriptreact", "jsx"],
  ["python", "py"],
]);

export interface FileType {
  readonly language: LanguageId;
  readonly extension: string;
}

const FILE_TYPES = new Map(
  (Object.keys(EXTENSIONS) as LanguageId[]).flatMap((language) =>
    EXTENSIONS[language].map((extension): [string, FileType] => [extension, { language, extension }]),
  ),
);

export function fileTypeOf(path: string): FileType | undefined {
  const dot = path.lastIndexOf(".");
  return dot < 0 ? undefined : FILE_TYPES.get(path.slice(dot + 1).toLowerCase());
}

export function fileTypeNamed(name: string): FileType | undefined {
  return FILE_TYPES.get(EXTENSION_BY_NAME.get(name) ?? name);
}
