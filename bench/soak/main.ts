import { Command } from "commander";
import { createIntegerParser } from "../../src/cli/commands/arguments.ts";
import { startProgress } from "../../src/cli/io/progress.ts";
import { fuzzFile } from "./fuzz.ts";
import { SoakGame } from "./game.ts";
import { runWithTimeout } from "./timeout.ts";

const options = new Command("npm run soak --")
  .description(
    "Plays random games, and feeds damaged files to the readers. Exits with 1 if any finds a fault.",
  )
  .option("--games <N>", "random games to play", createIntegerParser(0), 500)
  .option("--files <N>", "damaged files to read (default: as many as games)", createIntegerParser(0))
  .option(
    "--seed <S>",
    "the seed of the first game and the first file; the rest count up",
    createIntegerParser(0),
    1,
  )
  .option("--seconds <S>", "begin no more games, or files, after this long", createIntegerParser(1))
  .option("--json", "print one JSON value")
  .parse()
  .opts();

/** By group and name, such as `command` and `build`. */
const counts: Record<string, Record<string, number>> = {};
const totals = new Map<string, number>();
const countEvent = (eventName: string): void => void totals.set(eventName, (totals.get(eventName) ?? 0) + 1);
const failures: { repeat: string; message: string }[] = [];

async function runSoak(unit: string, total: number, repeatFlags: string, run: (seed: number) => unknown) {
  if (total === 0) return { count: 0, cpuSeconds: 0 };
  const start = process.cpuUsage();
  const bar = startProgress(total, unit);
  const endMs = performance.now() + 1000 * (options.seconds ?? Infinity);
  let completedCount = 0;
  for (; completedCount < total && performance.now() < endMs; completedCount++) {
    const seed = options.seed + completedCount;
    try {
      await run(seed);
    } catch (error) {
      const repeat = `npm run soak -- ${repeatFlags} --seed ${seed}`;
      failures.push({ repeat, message: error.message });
      console.error(`\nFAILED. To repeat it: ${repeat}\n`, total === 1 ? error : error.message);
    }
    bar.increment();
  }
  bar.stop();
  const { user, system } = process.cpuUsage(start);
  return { count: completedCount, cpuSeconds: Math.round((user + system) / 1e6) };
}

const games = await runSoak("games", options.games, "--games 1 --files 0", (seed) =>
  runWithTimeout(() => new SoakGame(seed, countEvent).play()),
);
const files = await runSoak("files", options.files ?? options.games, "--games 0 --files 1", (seed) =>
  fuzzFile(seed, countEvent),
);

for (const eventName of [...totals.keys()].sort()) {
  const [, group, name] = /^(.*) (\S+)$/.exec(eventName);
  (counts[group] ??= {})[name] = totals.get(eventName);
}
if (options.json) console.log(JSON.stringify({ games, files, failures, counts }));
else {
  for (const [group, names] of Object.entries(counts))
    console.log(
      `${group}: ${Object.entries(names)
        .map((entry) => entry.join(" "))
        .join(", ")}`,
    );
  console.log(
    `\n${games.count} games in ${games.cpuSeconds} s of CPU, ${files.count} files in ${files.cpuSeconds} s; ${failures.length} failed`,
  );
}
process.exitCode = failures.length > 0 ? 1 : 0;
