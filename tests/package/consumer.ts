// Someone else's project, outside the checkout, with the package installed in it.
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { ROOT } from "../cli/run.ts";

/** As a user's shell has it: without the settings that `npm runProgram` and Playwright hand down. */
const SHELL_ENV = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^(npm_|FORCE_COLOR$)/.test(name)),
);

export function runProgram(cwd, program, ...args) {
  const { status, stdout, stderr, error } = spawnSync(program, args, {
    cwd,
    env: SHELL_ENV,
    encoding: "utf8",
  });
  if (status !== 0) throw new Error(`${program} ${args.join(" ")}: ${error ?? stdout + stderr}`);
  return stdout;
}

export function createEmptyProject() {
  const directory = mkdtempSync(join(tmpdir(), "siegestrain user "));
  writeFileSync(join(directory, "package.json"), JSON.stringify({ private: true, type: "module" }));
  return directory;
}

export const runTsc = (directory) =>
  runProgram(directory, process.execPath, join(ROOT, "node_modules/typescript/bin/tsc"));

/** Compiles strictly, the package's own declarations included, with no types from Node or the DOM. */
export function compile(directory, files) {
  const compilerOptions = {
    strict: true,
    module: "NodeNext",
    lib: ["ES2022"],
    types: [],
    skipDefaultLibCheck: true,
  };
  const host = "declare const console: { log(value: unknown): void }, performance: { now(): number };";
  writeFileSync(join(directory, "host.d.ts"), host);
  writeFileSync(
    join(directory, "tsconfig.json"),
    JSON.stringify({ compilerOptions, files: [...files, "host.d.ts"] }),
  );
  runTsc(directory);
}

/** The examples of docs/library.md in one language, each with what its comments say that it prints. */
export function readDocExamples(language) {
  const markdown = readFileSync(join(ROOT, "docs/library.md"), "utf8").replaceAll("\r", "");
  return [...markdown.matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, "gms"))].map(([, code]) => ({
    code,
    prints: [...code.matchAll(/^console\.log.*\/\/ (.*\n)/gm)].map((match) => match[1]).join(""),
  }));
}
