// Writes the licence of every package that is bundled into the site or the single-file module. Vite's own
// `build.license` sees only the pages' scripts, so it misses packages that only a worker uses, and fonts.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";

const NOTICES_FILE = "licences.txt";
const SEPARATOR = "=".repeat(80);

const readText = (...path) => readFileSync(join(...path), "utf8").trim();

/** Vite plugins for the pages' build and for the workers'. The workers are built first, and share what they find. */
export function createLicenceNoticePlugins() {
  const directories = [];
  const collectPackages = (bundle) => void directories.push(...findBundledPackages(bundle));
  const name = "licence-notices";
  return {
    worker: { name, generateBundle: (_, bundle) => collectPackages(bundle) },
    pages: {
      name,
      generateBundle(_, bundle) {
        collectPackages(bundle);
        // Static hosts often name no encoding for text, and a byte-order mark settles it.
        this.emitFile({
          type: "asset",
          fileName: NOTICES_FILE,
          source: `\uFEFF${formatNotices(directories)}\n`,
        });
      },
    },
  };
}

/** A Vite plugin that ends each script with the notices, so that a copy of that one file carries them. */
export function createLicenceCommentPlugin() {
  return {
    name: "licence-comment",
    generateBundle(_, bundle) {
      const notices = formatNotices(findBundledPackages(bundle)).replaceAll("*/", "* /");
      for (const chunk of Object.values(bundle)) chunk.code += `\n/*! Licences\n\n${notices}\n*/\n`;
    },
  };
}

function findBundledPackages(bundle) {
  return Object.values(bundle)
    .flatMap(({ moduleIds, originalFileNames }) => moduleIds ?? originalFileNames)
    .flatMap((path) => /^[^\0]*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? [])
    .map((directory) => resolve(directory));
}

function formatNotices(packages) {
  const directories = new Set(packages);
  // A package that ships a bundle of its own, as Phaser does, has its dependencies inside it.
  for (const directory of directories)
    for (const dependency of findDependencyDirectories(directory)) directories.add(dependency);
  return [`Siegestrain\n\n${readText("LICENSE")}`, ...[...directories].map(formatNotice).sort()].join(
    `\n\n${SEPARATOR}\n`,
  );
}

function findDependencyDirectories(directory) {
  const { dependencies = {} } = JSON.parse(readText(directory, "package.json"));
  return Object.keys(dependencies)
    .filter((name) => !name.startsWith("@types/"))
    .map((name) => [join(directory, "node_modules", name), resolve("node_modules", name)].find(existsSync));
}

function formatNotice(directory) {
  const { name, version, license, author } = JSON.parse(readText(directory, "package.json"));
  const credit = author ? `, by ${author.name ?? author}` : "";
  return `${name} ${version} (${license})${credit}\n\n${readLicenceText(directory)}`;
}

/** Its licence files or, failing those, the part of its README under a "License" heading. */
function readLicenceText(directory) {
  const files = readdirSync(directory).filter((file) => /^(licen[cs]e|copying|notice)/i.test(file));
  if (files.length > 0) return files.map((file) => readText(directory, file)).join("\n\n");
  const text = /^#* *licen[cs]e\b.*\n(?:[-=]+\n)?([^]+)/im.exec(readText(directory, "README.md"))?.[1];
  if (!text) throw new Error(`${directory} is bundled, and has no licence text`);
  return text.trim();
}
