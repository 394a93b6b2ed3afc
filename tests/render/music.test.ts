import { describe, expect, test } from "vitest";
import { Match } from "../../src/match/loop/match.ts";
import { INTENSITIES, computeMood } from "../../src/render/music/mood.ts";
import { Sequencer } from "../../src/render/music/sequencer.ts";
import { THEMES } from "../../src/render/music/themes.ts";
import { createLandLevel } from "../fixtures/games.ts";
import { repeatWhile } from "../fixtures/loops.ts";

const playSteps = (sequencer, mood, stepCount) =>
  Array.from({ length: stepCount }, () => sequencer.generateStep(mood).notes);
const listInstruments = (steps) => [...new Set(steps.flat().map(({ instrument }) => instrument))].sort();
const getPitches = (notes, targetInstrument) =>
  notes.filter(({ instrument }) => instrument === targetInstrument).map(({ pitch }) => pitch);

describe.each(Object.entries(THEMES))("the %s theme", (_, theme) => {
  const barSteps = theme.bass.length;
  const stepCount = barSteps * theme.chords.length;

  test("has a bar of melody for each chord, and parts that each fill a bar", () => {
    const bars = theme.melody.split(/\s+/);
    expect(bars).toHaveLength(theme.chords.length);
    for (const part of [...bars, theme.arpeggio, theme.drums, theme.warDrums])
      expect(part).toHaveLength(barSteps);
  });

  test("stays in its mode and in pitches 33 to 96, and has more notes at each higher intensity", () => {
    const noteCounts = INTENSITIES.map((mood) => {
      const notes = playSteps(new Sequencer(theme), mood, 2 * stepCount).flat();
      const pitches = [...new Set(notes.flatMap(({ pitch }) => pitch ?? []))];
      const isInvalidPitch = (pitch) =>
        pitch < 33 || pitch > 96 || !theme.mode.includes((pitch - theme.tonic + 48) % 12);
      expect(pitches.filter(isInvalidPitch)).toEqual([]);
      return notes.length;
    });
    expect(noteCounts).toEqual([...new Set(noteCounts)].sort((a, b) => a - b));
  });

  test("starts every bar of its melody on a note of the chord", () => {
    const downbeats = playSteps(new Sequencer(theme), "battle", stepCount).filter(
      (_, index) => index % barSteps === 0,
    );
    for (const notes of downbeats)
      expect(getPitches(notes, "pad").map((pitch) => pitch % 12)).toContain(
        getPitches(notes, theme.lead)[0] % 12,
      );
  });
});

test("layers enter at once, and leave at a bar line after two bars", () => {
  const sequencer = new Sequencer(THEMES.meadow);
  expect(listInstruments(playSteps(sequencer, "calm", 11))).toEqual(["bell", "harp", "pad"]);
  expect(listInstruments(playSteps(sequencer, "danger", 1))).toEqual(
    expect.arrayContaining(["strings", "tom"]),
  );
  const hasStrings = playSteps(sequencer, "calm", 28).map((notes) => getPitches(notes, "strings").length > 0);
  expect(hasStrings).toEqual([...Array(20).fill(true), ...Array(8).fill(false)]);
});

test.each([
  ["won", 4, 3],
  ["lost", 3, 4],
])(
  "a game that is %s gets its ending once, and a rewind brings the theme back",
  (outcome, third, otherThird) => {
    const sequencer = new Sequencer(THEMES.coast);
    expect(playSteps(sequencer, outcome, 3).flat()).toEqual([]);
    const opening = playSteps(sequencer, "calm", 5);
    const [ending, ...laterSteps] = playSteps(sequencer, outcome, 40);
    const intervals = getPitches(ending, "horn").map((pitch) => (pitch - THEMES.coast.tonic) % 12);
    expect([intervals.includes(third), intervals.includes(otherThird), laterSteps.flat()]).toEqual([
      true,
      false,
      [],
    ]);
    expect(playSteps(sequencer, "calm", 5)).toEqual(opening);
  },
);

test("the mood goes from calm through march, battle and danger to won during a wave", () => {
  const waves = [{ groups: [{ creep: "brute", count: 1, toughness: 5 }] }];
  const match = new Match(
    createLandLevel({ lives: 1000, waves, towers: [{ type: "gun", cell: [8, 4] }] }),
    1,
  );
  const { level, world } = match.sim;
  const moods = new Set([computeMood(level, world, false)]);
  match.issue({ type: "startWave" });
  expect(computeMood(level, world, true)).toBe("calm");
  repeatWhile(
    () => world.outcome === "unfinished",
    () => {
      match.tick();
      const mood = computeMood(level, world, false);
      moods.add(mood);
      if (mood === "battle") expect(computeMood(level, { ...world, lives: 250 }, false)).toBe("danger");
    },
  );
  expect([...moods]).toEqual(["calm", "march", "battle", "danger", "won"]);
});
