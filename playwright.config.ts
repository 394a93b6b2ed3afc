import { defineConfig } from "@playwright/test";
import { findBrowser } from "./scripts/find-browser.js";

export default defineConfig({
  // Installing takes longest, so it goes first, beside the rest.
  projects: [
    { name: "package", testDir: "tests/package", use: { reducedMotion: "reduce" } },
    { name: "page", testDir: "tests/e2e", fullyParallel: true },
  ],
  testMatch: "*.spec.ts",
  // These only end a hang. No test may fail because the machine is slow.
  timeout: 600_000,
  expect: { timeout: 120_000 },
  // Each failure can wait out a timeout, so CI stops at the first few instead of timing out in every test.
  maxFailures: process.env.CI ? 3 : 0,
  globalTimeout: process.env.CI ? 1_500_000 : 0,
  // A test spends part of its time waiting for frames, so two cores need three workers.
  workers: 3,
  // Node strips types faster than Playwright's Babel transform, and no source file needs more.
  build: { external: ["**/src/**/*.ts"] },
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  use: {
    actionTimeout: 120_000,
    viewport: { width: 1280, height: 720 },
    launchOptions: {
      executablePath: findBrowser(),
      args: [
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        "--disable-quic",
        "--no-first-run",
      ],
    },
  },
  // The tests play the built game, served by the real command. Its port reaches them as SIEGESTRAIN_PORT.
  webServer: {
    command: "node dist/node/cli/main.js play --port 0",
    timeout: 180_000,
    wait: { stdout: /127\.0\.0\.1:(?<siegestrain_port>\d+)/ },
  },
});
