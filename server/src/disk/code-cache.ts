import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { homedir } from "node:os";
import { basename, dirname, join } from "node:path";
import { Script } from "node:vm";
import { crc32 } from "node:zlib";

const KEEP_MS = 14 * 24 * 60 * 60 * 1000;
const CHECKSUM_BYTES = 4;

/** Loads bundles with the code that V8 compiled for them in an earlier run. Any trouble with the cache costs only time. */
export class CodeCache {
  private readonly modules = new Map<string, { exports: unknown }>();
  private readonly unsaved = new Map<string, Script>();

  /** Each `purpose` has entries of its own, since V8 saves only the functions that have run. */
  constructor(private readonly purpose: string) {}

  /** A bundle's own `require` of a sibling bundle comes back here. */
  load(file: string): unknown {
    const loaded = this.modules.get(file);
    if (loaded) return loaded.exports;
    const module = { exports: {} };
    this.modules.set(file, module);
    const folder = dirname(file);
    const native = createRequire(file);
    const require = (id: string): unknown => (id.startsWith("./") ? this.load(join(folder, id)) : native(id));
    this.compile(file).runInThisContext()(module.exports, require, module, file, folder);
    return module.exports;
  }

  /** Call it after real work and before the reply: a process may be ended as soon as it has answered. */
  save(): void {
    for (const [name, script] of this.unsaved) attempt(() => writeEntry(name, script.createCachedData()));
    this.unsaved.clear();
  }

  private compile(file: string): Script {
    const bytes = readFileSync(file);
    const name = [basename(file, ".js"), crc32(bytes), this.purpose, process.versions.v8, process.arch].join("-");
    const cachedData = attempt(() => readEntry(name));
    const code = `(function (exports, require, module, __filename, __dirname) {${bytes.toString()}\n})`;
    const script = new Script(code, { filename: file, cachedData });
    if (!cachedData || script.cachedDataRejected) this.unsaved.set(name, script);
    return script;
  }
}

/** The user's own, never a shared temporary folder: an entry is code that will run. */
function cacheFolder(): string {
  const usual = process.platform === "darwin" ? join(homedir(), "Library", "Caches") : join(homedir(), ".cache");
  return join(process.env.XDG_CACHE_HOME || process.env.LOCALAPPDATA || usual, "mcp-elicit", "code");
}

/** V8 does not check what it is given, and crashes on a damaged entry. */
function readEntry(name: string): Buffer | undefined {
  const entry = readFileSync(join(cacheFolder(), name));
  const data = entry.subarray(0, -CHECKSUM_BYTES);
  return entry.readUInt32LE(data.length) === crc32(data) ? data : undefined;
}

function writeEntry(name: string, data: Buffer): void {
  const folder = cacheFolder();
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const checksum = Buffer.alloc(CHECKSUM_BYTES);
  checksum.writeUInt32LE(crc32(data));
  const temporary = join(folder, `${name}.${process.pid}`);
  writeFileSync(temporary, Buffer.concat([data, checksum]));
  renameSync(temporary, join(folder, name));
  for (const path of readdirSync(folder).map((entry) => join(folder, entry))) {
    if (statSync(path).mtimeMs < Date.now() - KEEP_MS) rmSync(path);
  }
}

function attempt<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}
