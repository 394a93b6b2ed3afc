import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { ROOT } from "../cli/run.ts";
import { getSiteUrl } from "../e2e/game-page.ts";

const PACKAGE_IMPORT = /^import (?!type )[^;]*?"((?:@[\w-]+\/)?\w[\w.-]*)[^"]*";/gm;

test("the title page links to the licence of every package that the site uses", async ({ page }) => {
  await page.goto(getSiteUrl());
  await page.getByRole("link", { name: "Licences" }).click();
  await page.waitForURL(/licences\.txt$/);
  const text = await page.locator("body").innerText();
  const notices = new Map(text.split(/^={80}\n/m).map((notice) => [notice.match(/\S+/)[0], notice]));

  // Found without the bundler: what the source imports, workers included, and the font that only CSS names.
  const nodeOnlyPaths = ["cli/**", "charts/figure.ts"];
  const imported = globSync("**/*.{ts,tsx}", { cwd: join(ROOT, "src"), exclude: nodeOnlyPaths })
    .flatMap((path) => [...readFileSync(join(ROOT, "src", path), "utf8").matchAll(PACKAGE_IMPORT)])
    .map(([, name]) => name);
  expect(imported).toEqual(expect.arrayContaining(["phaser", "comlink", "zod"]));
  expect([...imported, "@fontsource/oxanium"].filter((name) => !notices.has(name))).toEqual([]);

  // One has a licence file, and the other only a part of its README.
  for (const name of ["phaser", "seedrandom"])
    expect(notices.get(name)).toMatch(/Copyright[^]*Permission is hereby/);
  const fontLicence = readFileSync(join(ROOT, "node_modules/@fontsource/oxanium/LICENSE"), "utf8");
  expect(text).toContain(fontLicence.trim());
});
