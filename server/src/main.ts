#!/usr/bin/env node
import { join } from "node:path";
import type * as Program from "./cli/program";
import { CodeCache } from "./disk/code-cache";

const cache = new CodeCache(process.argv[2] === "lsp" ? "editor" : "terminal");
const { runProgram } = cache.load(join(__dirname, "program.js")) as typeof Program;

void runProgram(process.argv, (languages) => cache.save(languages));
