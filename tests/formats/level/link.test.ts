import { deflateSync } from "node:zlib";
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { parseLevel } from "../../../src/formats/level/file.ts";
import { encodeLevelFragment, decodeLevelFragment } from "../../../src/formats/level/link.ts";
import { readJson, loadShippedLevel } from "../../fixtures/games.ts";
import { createLevelLink, createByteSplices } from "../../fixtures/mutations.ts";
import { expectValidOrFormatError, expectFormatError } from "../../fixtures/format-errors.ts";

const sample = readFileSync("tests/samples/link-v1.txt", "utf8").trim();
const sampleLevel = parseLevel(readJson("tests/samples/level-v1-full.json"));

test("a version 1 link unpacks, also with trailing punctuation", () => {
  for (const suffix of ["", ").", ","]) expect(decodeLevelFragment(sample + suffix)).toEqual(sampleLevel);
});

test.each(["first-light", "headlands", "high-passes"])(
  "%s round-trips through a link that needs no escaping",
  (id) => {
    const level = { ...loadShippedLevel(id), name: "<b>Ünï 🏰 & co" };
    const { hash } = new URL(`http://localhost/${encodeLevelFragment(level)}`);
    expect(hash).toMatch(/^#level=[\w.-]+$/);
    expect(decodeLevelFragment(hash)).toEqual(level);
  },
);

test("a truncated link and a link of a newer version are each rejected with the cause", () => {
  for (let length = "#level=".length; length < sample.length; length++)
    expectFormatError(() => decodeLevelFragment(sample.slice(0, length)), "cut off");
  expectFormatError(() => decodeLevelFragment("#level=2.whatever"), "2, is newer");
});

test("a link whose payload is too large, corrupt or not a level is rejected", () => {
  expectFormatError(
    () => decodeLevelFragment(createLevelLink(deflateSync(new Uint8Array(20e6)))),
    "more than the 4 MB",
  );
  expectFormatError(
    () => decodeLevelFragment(createLevelLink([0x78, 0x9c, 255, 255, 255, 255, 255, 255])),
    "cannot be unpacked",
  );
  expectFormatError(
    () => decodeLevelFragment(createLevelLink(deflateSync(Buffer.from('{"version":1}')))),
    "name: missing",
  );
});

test("a link with any characters changed gives the same level or is rejected", async () => {
  const unpackBytes = (bytes) => decodeLevelFragment(Buffer.from(bytes).toString("latin1"));
  await expectValidOrFormatError(createByteSplices(Buffer.from(sample)), unpackBytes, (level) =>
    expect(level).toEqual(sampleLevel),
  );
});

test("a link with corrupt data and a matching checksum gives a valid level or is rejected", async () => {
  const json = Buffer.from(JSON.stringify(sampleLevel));
  const expectValidLevel = (level) => expect(parseLevel(level)).toEqual(level);
  await expectValidOrFormatError(
    createByteSplices(json),
    (bytes) => decodeLevelFragment(createLevelLink(deflateSync(bytes))),
    expectValidLevel,
  );
  await expectValidOrFormatError(
    createByteSplices(Buffer.from(deflateSync(json))),
    (bytes) => decodeLevelFragment(createLevelLink(bytes)),
    expectValidLevel,
  );
});
