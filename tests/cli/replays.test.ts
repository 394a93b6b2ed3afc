import { mkdtempDisposableSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readJson } from "../fixtures/games.ts";
import { runCli } from "./run.ts";

function simulateEdited(sampleName, edit, getFlags = () => []) {
  using directory = mkdtempDisposableSync(join(tmpdir(), "replay-"));
  const [path, file] = [join(directory.path, "edited.json"), readJson(`tests/samples/${sampleName}.json`)];
  edit(file);
  writeFileSync(path, JSON.stringify(file));
  return { file, ...runCli("simulate", path, "--json", ...getFlags(directory.path)) };
}

test("a replay made under other rules opens at its last checkpoint, and says so", () => {
  const { stdout, stderr } = simulateEdited("replay-v1", (file) => {
    file.rules = 0;
    file.checkpoints[1].world.gold += 5000;
  });
  expect(JSON.parse(stdout).gold).toBeGreaterThan(5000);
  expect(stderr).toMatch(/rules 0.*start of wave 2.*may differ/);
});

test("an illegal decision exits with 1, and a message that names it", () => {
  const { status, stdout, stderr } = simulateEdited(
    "replay-v2",
    (file) => (file.decisions[0].squads[0].squad = 99),
  );
  expect([status, stdout]).toEqual([1, ""]);
  expect(stderr).toMatch(/edited.json: decisions\[0\]: at tick \d+, squad 99 does not exist/);
});

test("--trace says when the planners differ from the recording, which still reaches its hash", () => {
  const { file, status, stdout, stderr } = simulateEdited(
    "replay-v2",
    ({ level }) => (level.wavePlanner = "random"),
    (directory) => ["--trace", join(directory, "trace.csv")],
  );
  expect([status, JSON.parse(stdout)]).toMatchObject([0, { hash: file.hash, rollouts: file.rollouts }]);
  expect(stderr).toMatch(/from tick \d+, today's planners decide otherwise/);
});

test("--json gives the hash that playback reached, even where the file records another", () => {
  const { status, stdout } = simulateEdited("replay-v2", (file) => (file.hash = "0".repeat(16)));
  expect([status, JSON.parse(stdout).hash]).toEqual([1, readJson("tests/samples/replay-v2.json").hash]);
});
