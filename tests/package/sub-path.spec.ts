import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { ROOT } from "../cli/run.ts";
import { serveDirectory } from "../fixtures/static-host.ts";

test("the built site works from a sub-path of a plain static host", async ({ page }) => {
  const host = await serveDirectory(join(ROOT, "dist/site"), "/some/deep/folder/");
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  try {
    await page.goto(`${host.url}?level=sandbox`);
    await page.waitForFunction(() => window.siegestrain?.session.match.world.creeps.length > 0);

    await page.goto(host.url);
    await page.getByRole("link", { name: "The lab" }).click();
    await page.getByRole("link", { name: "Viral" }).click();
    await page.getByLabel("Generations").first().selectOption("400");
    await page.getByRole("button", { name: "Run", exact: true }).click();
    // A first result shows that the workers were found. The lab's own tests run an experiment to its end.
    await expect(page.getByRole("heading", { name: /on the runs so far/ })).toBeVisible();

    expect({ faults: errors, missed: host.missed }).toEqual({ faults: [], missed: [] });
  } finally {
    host.close();
  }
});
