// Makes sure that the browser tests have a Chromium: one already here, else Debian's, else Playwright's.
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import which from "which";
import { findBrowser } from "./find-browser.js";

const DOWNLOAD_TIMEOUT_MS = 180_000;

function runCommand(command, timeout) {
  const env = { ...process.env, DEBIAN_FRONTEND: "noninteractive" };
  spawnSync(command, { shell: true, stdio: ["ignore", "ignore", "inherit"], env, timeout });
}

// Only root may install system packages. Nothing here asks for more rights than it was given.
const mayInstallPackages = process.getuid?.() === 0 && which.sync("apt-get", { nothrow: true });

if (!findBrowser() && mayInstallPackages) {
  console.error("No Chromium found. Trying Debian's…");
  runCommand("apt-get update && apt-get install -y --no-install-recommends chromium-headless-shell");
}
if (!findBrowser()) {
  console.error("No Chromium found. Trying Playwright's…");
  runCommand(
    `npx playwright install --no-shell ${mayInstallPackages ? "--with-deps " : ""}chromium`,
    DOWNLOAD_TIMEOUT_MS,
  );
}

const browser = findBrowser();
if (!browser || !existsSync(browser)) {
  console.error(
    browser
      ? `CHROMIUM_PATH is ${browser}, and there is no such file.`
      : "The browser tests need Chromium. Install it (on Debian: sudo apt-get install chromium), or set CHROMIUM_PATH.",
  );
  process.exitCode = 1;
}
