// Lets `npm start`, `npm test` and an install from git work on a fresh clone.
// It runs before any package is there to import.
import { spawnSync } from "node:child_process";

/** A global install hands its `--global` down to this script, and `npm pack --dry-run` its `--dry-run`. */
const LOCAL_INSTALL_FLAGS = "--include=dev --global=false --dry-run=false";

const isInstalled = spawnSync(`npm ls ${LOCAL_INSTALL_FLAGS}`, { shell: true, stdio: "ignore" }).status === 0;
if (!isInstalled) {
  console.error("Installing packages…");
  process.exitCode =
    spawnSync(`npm ci ${LOCAL_INSTALL_FLAGS} --ignore-scripts`, { shell: true, stdio: [0, 2, 2] }).status ??
    1;
}
