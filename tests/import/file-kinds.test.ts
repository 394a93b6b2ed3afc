import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { QuestionError } from "../../src/import/questions.ts";
import { expectFormatError } from "../fixtures/format-errors.ts";
import { importTestFile, createObjectLayer, createPointObject, createTmj } from "../fixtures/tiled-maps.ts";

const readFixture = (name) => readFileSync(`tests/fixtures/file-kinds/${name}`);
const importFixture = (name, answers = {}) => importTestFile(readFixture(name), { answers });
const getLaneEnds = ({ level }) => level.lanes.map(({ start, goal }) => `${start} to ${goal}`);
const getRoadRows = ({ level }) => level.terrain.map((row) => row.replace(/[^=]/g, "."));
const BENT_ROAD = [
  "................",
  "................",
  "=====...........",
  "....=...........",
  "....=.....======",
  "....=.....=.....",
  "....=======.....",
  "................",
  "................",
];
const BENT_CELLS = BENT_ROAD.map((row) => [...row].map((symbol) => (symbol === "=" ? 2 : 1)));
const formatCsv = (rows) => rows.map((row) => row.join()).join("\n");

function getQuestion(file, answers = {}) {
  try {
    importTestFile(file, { answers });
  } catch (error) {
    if (error instanceof QuestionError) return error.question;
    throw error;
  }
}

describe("a file that is not a map is rejected", () => {
  const repeatLine = (formatLine) =>
    Array.from({ length: 12 }, (_, index) => formatLine(index + 1)).join("\n");

  test.each([
    ["TOML", readFixture("settings.toml")],
    ["YAML", `waves:\n${repeatLine((n) => `  - hp: ${10 * n}`)}`],
    ["INI", `[waves]\n${repeatLine((n) => `w${n}=${10 * n}`)}`],
    ["a log", repeatLine((n) => `12:00:${10 + n} INFO tick ${n} ok`)],
    ["dates", repeatLine((n) => `2024-01-${10 + n}`)],
    ["records of numbers", repeatLine((n) => `${n},${10 + n},${20 * n},1.${n},500`)],
    ["records with words", repeatLine((n) => `${n},spawn,${5 * n},slicer,1000`)],
    [
      "small numbers under a header",
      `wave,rats,bats,oxen,elks\n${repeatLine((n) => [1, 2, 3, 4, 5].map((k) => (n * k) % 3))}`,
    ],
    ["a palette", `const PALETTE = [${repeatLine((n) => `[${20 * n}, 0, 255],`)}];`],
    ["source code", repeatLine((n) => `function step${n}() {\n  if (done) {\n    return next;\n  }\n}`)],
    ["a licence", readFileSync("LICENSE")],
    ["JSON of another kind", { width: 800, layers: ["sky", "hills"], waves: [{ delay: 10 }] }],
  ])("%s", (_, file) => expectFormatError(() => importTestFile(file), /^this is not a map: it has no grid/));

  test.each([
    ["JSON objects", readFixture("waypoint-list.json")],
    ["CSV", readFixture("waypoint-list.csv")],
    ["JSON pairs", "[[0, 2], [4, 2], [4, 6], [10, 6]]"],
    ["pixels under a title", `Zigzag\n${repeatLine((n) => `${100 * n} ${n % 2 ? 100 : 500}`)}`],
    ["three coordinates", repeatLine((n) => `${n},0,${n % 3}`)],
  ])("points as %s", (_, file) =>
    expectFormatError(() => importTestFile(file), "a list of points is not a map"),
  );

  test("unless the user declares its content", () => {
    const file = "1,2,3\n2,5,4\n1,3,2";
    expectFormatError(() => importTestFile(file), "this is not a map");
    expect(importTestFile(file, { picture: "heights" }).level.heights[1]).toEqual([0.25, 1, 0.75]);
  });
});

test.each(["windows-1252.csv", "utf-16.txt"])(
  "%s is rejected, and the error names the encoding to use",
  (name) => {
    expectFormatError(() => importFixture(name), '"CSV UTF-8"');
    expect(getLaneEnds(importFixture("utf-8-control.csv"))).toEqual(["15.5,7.5 to 0.5,2.5"]);
  },
);

test("Tiled's JavaScript export is read as its JSON, and its Lua export is rejected by name", () => {
  expect(importFixture("script-export.js").level).toEqual(importFixture("script-export-control.tmj").level);
  expectFormatError(() => importFixture("script-export.lua"), "a Tiled map exported as Lua");
});

test.each(["leading-comment.tmj", "leading-comment-level.json"])(
  "%s imports the same with and without a leading comment",
  (name) => {
    const body = String(readFixture(name)).replace(/.*\n/, "");
    expect(importFixture(name)).toEqual(importTestFile(body));
    expect(importTestFile(`# one\n/* two\nthree */ ${body}`)).toEqual(importTestFile(body));
    expect(importTestFile(`\`\`\`json\n${body}\n\`\`\`\n`)).toEqual(importTestFile(body));
  },
);

describe("a text grid", () => {
  const blankGround = String(readFixture("blank-ground.txt"));

  test.each([
    ["spaces for ground", blankGround, {}],
    ["spaces for ground and trimmed lines", blankGround.replace(/ +$/gm, ""), {}],
    ["a row of only spaces", blankGround.replace(/.*/, " ".repeat(16)), {}],
    ["a zero-padded answer", readFixture("padded-numbers.txt"), { road: ["07"] }],
    ["an answer without the padding", readFixture("padded-numbers.txt"), { road: ["7"] }],
    ["another game's JSON layers", { layers: { ground: BENT_CELLS } }, {}],
  ])("with %s gives the road", (_, file, answers) => {
    expect(getRoadRows(importTestFile(file, { answers }))).toEqual(BENT_ROAD);
  });

  const sumValues = (values) => values.reduce((total, value) => total + value);
  const appendTotals = (rows) => [...rows, rows[0].map((_, x) => sumValues(rows.map((row) => row[x])))];
  const totals = appendTotals(BENT_CELLS).at(-1);

  test.each([
    ["a Total row", [...BENT_CELLS, ["Total", ...totals.slice(1)]]],
    ["a Total row under row labels", [...BENT_CELLS.map((row, y) => [y + 1, ...row]), ["Total", ...totals]]],
    ["a row of sums in another language", [...BENT_CELLS, ["Yhteensä", ...totals.slice(1)]]],
    ["unlabelled sums of rows and columns", appendTotals(BENT_CELLS.map((row) => [...row, sumValues(row)]))],
  ])("is read without %s", (_, rows) => {
    const result = importTestFile(formatCsv(rows));
    expect(getRoadRows(result)).toEqual(BENT_ROAD);
    expect(result.leftOut.join()).toContain("the totals on line 10");
  });

  test("asks whether a lone E is the entrance, and obeys either answer", () => {
    const file = readFixture("e-is-the-entrance.txt");
    const { asks, view } = getQuestion(file, { road: ["#"] });
    expect([asks, view.ends.map(String).sort()]).toEqual(["starts", ["0,2", "14,4"]]);
    const getEnds = (start) =>
      getLaneEnds(importTestFile(file, { answers: { road: ["#"], starts: [start] } }));
    expect([getEnds([0, 2]), getEnds([14, 4])]).toEqual([["0.5,2.5 to 14.5,4.5"], ["14.5,4.5 to 0.5,2.5"]]);
  });

  test("does not take a symbol beside or on the road for its goal", () => {
    const rows = BENT_ROAD.with(3, "....=T..........").with(6, "....===?===.....").join("\n");
    const result = importTestFile(rows, { answers: { road: ["="], starts: [[0, 2]] } });
    expect(getLaneEnds(result)).toEqual(["0.5,2.5 to 15.5,4.5"]);
  });

  test("does not take scattered X for the goals of E", () => {
    const rows = BENT_ROAD.with(2, "E====..X........")
      .with(4, "....=..X..=====@")
      .with(7, "..X.........X...");
    expect(getQuestion(rows.join("\n"), { road: ["="] }).asks).toBe("starts");
  });

  test("takes arrows for road, and asks for its direction", () => {
    const rows = ["........", "v<<<<<<<", "v.......", "v...>>>>", "v...^...", ">>>>^...", "........"];
    expect(getQuestion(rows.join("\n")).asks).toBe("starts");
    const result = importTestFile(rows.join("\n"), { answers: { starts: [[7, 1]] } });
    expect(getLaneEnds(result)).toEqual(["7.5,1.5 to 7.5,3.5"]);
  });
});

test("LDtk tiles that are stacked on a road do not hide it", () => {
  const rows = getRoadRows(importFixture("stacked-tiles.ldtk"));
  expect(rows).toEqual(getRoadRows(importFixture("stacked-tiles-control.ldtk")));
  expect(rows.join("").match(/=/g)).toHaveLength(19);
  const untagged = String(readFixture("stacked-tiles.ldtk")).replace('"Road"', '"Brown"');
  expect(getRoadRows(importTestFile(untagged, { answers: { road: ["1"] } }))).toEqual(rows);
});

describe("a Tiled list of object references", () => {
  const createList = (...ids) => [
    { name: "route", type: "list", value: ids.map((value) => ({ type: "object", value })) },
  ];
  const createPoints = (...cells) => cells.map((cell, index) => createPointObject(cell, { id: index + 1 }));
  const points = createPoints([19, 6], [1, 2], [10, 6], [1, 10]);

  test("is a path from the object that has it", () => {
    expect(getLaneEnds(importFixture("list-property.tmx"))).toEqual(["0.5,4.5 to 15.5,4.5"]);
  });

  test("may belong to the map or a layer, and lists may share points", () => {
    const layer = { ...createObjectLayer("waypoints", ...points), properties: createList(4, 3, 1) };
    const result = importTestFile(createTmj([layer], { properties: createList(2, 3, 1) }));
    expect(getLaneEnds(result)).toEqual(["1,2 to 19,6", "1,10 to 19,6"]);
  });
});

test("a Tiled capsule has rounded ends and straight sides", () => {
  const { terrain } = importFixture("capsule.tmx").level;
  expect(terrain.slice(3).map((row) => row.match(/~/g).length)).toEqual([10, 12, 12, 12, 12, 10]);
});
