import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "@playwright/test";
import { ROOT } from "../cli/run.ts";
import { compile, readDocExamples, createEmptyProject, runProgram, runTsc } from "./consumer.ts";
import { checkAntsWash, checkPlaying, copyPicnic, withPicnic } from "./picnic.ts";

const UNTRACKED = [".git", "node_modules", "dist", "test-results", "playwright-report"];

/** Each creates an installable package in `directory`, and returns its npm specifier. */
const SOURCES = {
  "npm pack": (directory) => {
    // `pretest` has just built it.
    const stdout = runProgram(
      ROOT,
      "npm",
      "pack",
      "--ignore-scripts",
      "--json",
      "--pack-destination",
      directory,
    );
    return join(directory, JSON.parse(stdout)[0].filename);
  },
  "a git URL": (directory) => {
    const copy = join(directory, "source");
    cpSync(ROOT, copy, { recursive: true, filter: (path) => !UNTRACKED.includes(basename(path)) });
    runProgram(copy, "git", "init");
    runProgram(copy, "git", "add", ".");
    runProgram(
      copy,
      "git",
      "-c",
      "user.name=test",
      "-c",
      "user.email=test@localhost",
      "commit",
      "-m",
      "Test",
    );
    return `git+${pathToFileURL(copy)}`;
  },
};

for (const [source, prepare] of Object.entries(SOURCES)) {
  test.describe(`installed from ${source}`, () => {
    test.describe.configure({ mode: "serial" });
    let project, program;
    const runCli = (...args) => JSON.parse(runProgram(project, program, ...args, "--json"));
    const runModuleCode = (code) => runProgram(project, process.execPath, "--input-type=module", "-e", code);

    test.beforeAll(() => {
      const scratchDirectory = createEmptyProject();
      project = createEmptyProject();
      program = join(project, "node_modules/.bin/siegestrain");
      runProgram(
        project,
        "npm",
        "install",
        "--prefer-offline",
        "--no-audit",
        "--no-fund",
        prepare(scratchDirectory),
      );
      rmSync(scratchDirectory, { recursive: true });
    });
    test.afterAll(() => rmSync(project, { recursive: true }));

    test("the commands find the shipped levels, genomes and maps, and their workers", () => {
      expect(runCli("simulate", "first-light").outcome).toBe("lost");
      expect(existsSync(join(project, "node_modules/siegestrain/public/level.schema.json"))).toBe(true);
      writeFileSync(join(project, "pond.map"), "type octile\nheight 2\nwidth 3\nmap\n...\n...\n");
      expect(runCli("plan", "sea", "pond.map", "--from", "0,0", "--to", "2,0").length).toBe(2);
      runCli("train", "--runs", "1", "--generations", "1", "--population", "4", "-o", "genome.json");
      expect(JSON.parse(readFileSync(join(project, "genome.json"), "utf8")).preset).toBe("gamma");
    });

    test("the docs' examples type-check and print what they say, without Phaser", () => {
      expect(existsSync(join(project, "node_modules/phaser"))).toBe(false);
      const examples = readDocExamples("ts");
      expect(examples.length).toBeGreaterThan(5);
      examples.forEach(({ code }, index) => writeFileSync(join(project, `${index}.ts`), code));
      compile(
        project,
        examples.map((_, index) => `${index}.ts`),
      );
      expect(examples.map(({ prints }) => prints)).not.toContain("");
      expect(runModuleCode(examples.map((_, index) => `await import("./${index}.js");`).join(""))).toBe(
        examples.map(({ prints }) => prints).join(""),
      );
    });

    test("the single-file module has every export, and loads in Node too", () => {
      const [packageExports, bundleExports] = runModuleCode(
        'for (const path of ["", "/siegestrain.js"]) console.log(Object.keys(await import(`siegestrain${path}`)).join());',
      ).split("\n");
      expect(packageExports).toContain("createCrowd");
      expect(bundleExports).toBe(packageExports);
    });

    test("the example game builds and plays", async ({ page }) => {
      const directory = copyPicnic(project);
      // The rest does not depend on where the package came from, so once is enough.
      const isThorough = source === "npm pack";
      if (isThorough) runTsc(directory);
      await withPicnic(page, directory, async () => {
        await checkAntsWash(page);
        if (isThorough) await checkPlaying(page);
      });
    });

    test("the bare command serves the game", async ({ page }) => {
      const server = spawn(program, { cwd: project });
      try {
        const [stdout] = await once(server.stdout, "data");
        await page.goto(`${String(stdout).match(/http\S+/)[0]}?level=sandbox`);
        await page.waitForFunction(() => window.siegestrain?.session.match.world.creeps.length > 0);
      } finally {
        server.kill();
      }
    });
  });
}
