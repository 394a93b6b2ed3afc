import { existsSync } from "node:fs";
import { chromium } from "@playwright/test";
import which from "which";

// The shell comes first: the whole browser spends a second on its own address bar for each test.
const BROWSER_NAMES = [
  "chromium-headless-shell",
  "chromium",
  "chromium-browser",
  "google-chrome",
  "google-chrome-stable",
];

/** The path of a Chromium for the browser tests, or undefined. */
export function findBrowser() {
  const onPath = BROWSER_NAMES.map((name) => which.sync(name, { nothrow: true }));
  return (
    process.env.CHROMIUM_PATH ||
    [...onPath, chromium.executablePath()].find((path) => path && existsSync(path))
  );
}
