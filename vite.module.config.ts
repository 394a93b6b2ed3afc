// Builds the library as one file, which a page can import with no bundler.
import { defineConfig } from "vite";
import { createLicenceCommentPlugin } from "./scripts/licence-notices.js";
import site from "./vite.config.ts";

export default defineConfig({
  plugins: [createLicenceCommentPlugin()],
  publicDir: false,
  logLevel: "warn",
  build: {
    target: site.build?.target,
    outDir: "dist",
    emptyOutDir: false,
    lib: { entry: "src/index.ts", formats: ["es"], fileName: "siegestrain" },
    // A stack trace or a flame chart should name the planners' functions.
    minify: false,
  },
});
