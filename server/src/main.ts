#!/usr/bin/env node
import { join } from "node:path";
import type * as V8 from "node:v8";
import type * as Program from "./cli/program";
import { CodeCache } from "./disk/code-cache";

/** By default V8 lets the heap grow to four times what is live, which a server that runs all day then keeps. */
function keepHeapSmall(): void {
  // Once a flag has changed, Node compiles its own modules afresh, so those that the server needs come first.
  for (const name of ["node:child_process", "node:crypto", "node:net", "node:timers/promises"]) require(name);
  (require("node:v8") as typeof V8).setFlagsFromString("--heap-growing-percent=75");
}

const isServer = process.argv[2] === "lsp";
if (isServer) keepHeapSmall();

const cache = new CodeCache(isServer ? "editor" : "terminal");
const { runProgram } = cache.load(join(__dirname, "program.js")) as typeof Program;

void runProgram(process.argv, (languages) => cache.save(languages));
