import { defineConfig } from "vitest/config";
import { createLicenceNoticePlugins } from "./scripts/licence-notices.js";
import { SlowestFirstSequencer } from "./scripts/slowest-first-sequencer.js";

const notices = createLicenceNoticePlugins();

export default defineConfig({
  plugins: [notices.pages],
  worker: { plugins: () => [notices.worker] },
  // Relative addresses let the built site live under any path.
  base: "./",
  // Phaser alone is 1.3 MB.
  build: {
    // The first versions with `Map.prototype.getOrInsert`, the newest built-in that the page uses.
    target: ["chrome145", "edge145", "firefox144", "safari26.2", "ios26.2"],
    outDir: "dist/site",
    chunkSizeWarningLimit: 2000,
    rolldownOptions: { input: ["index.html", "lab.html"] },
  },
  server: {
    // Browser storage is scoped to the origin, so a fallback port would hide the saves.
    strictPort: true,
    headers: { "Cross-Origin-Opener-Policy": "same-origin", "Cross-Origin-Embedder-Policy": "require-corp" },
  },
  test: {
    testTimeout: 600_000,
    hookTimeout: 600_000,
    maxWorkers: "100%",
    sequence: { sequencer: SlowestFirstSequencer },
    // No test changes a module or a global, so the files share their workers' compiled code.
    isolate: false,
    projects: [
      {
        extends: true,
        test: {
          name: "node",
          include: ["tests/**/*.test.ts"],
          exclude: ["tests/ui/**"],
          // Vite's module runner reads every import through a getter, which slows the simulation's hot loops.
          experimental: { viteModuleRunner: false, nodeLoader: false },
        },
      },
      // Components need Vite, for JSX and asset imports.
      { extends: true, test: { name: "ui", include: ["tests/ui/**/*.test.ts"] } },
    ],
  },
});
