// The sample lists the names of release 0.1.0. Removing one needs an upgrade step in CHANGELOG.md.
import { expect, test } from "vitest";
import { readJson } from "../fixtures/games.ts";
import { listCommandNames, listExportedNames, listJsonFields } from "./interface.ts";

const RELEASED = readJson("tests/samples/interface-v1.json");
/** Exports that CHANGELOG.md tells users to replace. Their members are exempt too. */
const REMOVED_EXPORTS = new Set(["Passage", "PassageOptions", "Sailing", "Trek"]);

test.each([
  ["exports", listExportedNames],
  ["commands", listCommandNames],
  ["jsonFields", listJsonFields],
])("the released %s are all still there", (part, listNames) => {
  const presentNames = new Set(listNames());
  expect(RELEASED[part].length).toBeGreaterThan(50);
  const expectedNames = RELEASED[part].filter((name) => !REMOVED_EXPORTS.has(name.split(".")[0]));
  expect(expectedNames.filter((name) => !presentNames.has(name))).toEqual([]);
});
