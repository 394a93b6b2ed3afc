import { INTENSITIES, type Intensity, type Mood } from "./mood.ts";
import { ENDINGS, type Theme } from "./themes.ts";

type Drum = "kick" | "snare" | "hat" | "tom";
export type Instrument = Theme["lead"] | Drum | "pad" | "harp" | "bell" | "bass" | "strings";

export interface Note {
  readonly instrument: Instrument;
  /** A MIDI note. A drum has none. */
  readonly pitch?: number;
  /** From the start of its step. */
  readonly delaySeconds: number;
  readonly seconds: number;
}

export interface SequencerStep {
  readonly notes: readonly Note[];
  /** The time until the next step. */
  readonly seconds: number;
}

type MusicLayer = "pad" | "arpeggio" | "bells" | "bass" | "drums" | "melody" | "tremolo" | "warDrums";

const LAYERS: Readonly<Record<Intensity, readonly MusicLayer[]>> = {
  calm: ["pad", "arpeggio", "bells"],
  march: ["pad", "arpeggio", "bass", "drums"],
  battle: ["pad", "arpeggio", "bass", "drums", "melody"],
  danger: ["pad", "bass", "drums", "melody", "tremolo", "warDrums"],
};
const DRUMS: Readonly<Record<string, Drum>> = { k: "kick", s: "snare", h: "hat", t: "tom" };
/**
 * A layer keeps playing for at least this many bars after the mood last required it, so that layers do not toggle
 * rapidly.
 */
const HOLD_BARS = 2;
const OCTAVE = 12;

type Key = Pick<Theme, "tonic" | "mode" | "stepSeconds">;

/** Converts a theme and the game's mood to notes, one step at a time. It uses no clock or audio API. */
export class Sequencer {
  private readonly theme: Theme;
  private readonly melodyBars: readonly string[];
  private stepIndex = 0;
  /** An index into `INTENSITIES`, and the last step at which the mood was at least that intense. */
  private intensityIndex = 0;
  private lastRequestedStep = 0;
  private isOver = true;

  constructor(theme: Theme) {
    this.theme = theme;
    this.melodyBars = theme.melody.split(/\s+/);
  }

  generateStep(mood: Mood): SequencerStep {
    const seconds = this.theme.stepSeconds;
    if (mood === "won" || mood === "lost") {
      // A game that is already finished when it is loaded plays no ending.
      const notes = this.isOver ? [] : createEndingNotes(mood, this.theme.tonic);
      [this.isOver, this.stepIndex, this.intensityIndex] = [true, 0, 0];
      return { notes, seconds };
    }
    this.isOver = false;
    this.updateIntensity(INTENSITIES.indexOf(mood));
    const notes = LAYERS[INTENSITIES[this.intensityIndex]].flatMap((layer) => this.createLayerNotes(layer));
    this.stepIndex++;
    return { notes, seconds };
  }

  /** Intensity rises immediately, and falls only at a bar line. */
  private updateIntensity(intensityIndex: number): void {
    const barSteps = this.theme.bass.length;
    const isHoldExpired =
      this.stepIndex % barSteps === 0 && this.stepIndex - this.lastRequestedStep >= HOLD_BARS * barSteps;
    if (intensityIndex >= this.intensityIndex || isHoldExpired)
      [this.intensityIndex, this.lastRequestedStep] = [intensityIndex, this.stepIndex];
  }

  private createLayerNotes(layer: MusicLayer): Note[] {
    const { theme, melodyBars } = this;
    const barSteps = theme.bass.length;
    const [barIndex, stepInBar] = [Math.floor(this.stepIndex / barSteps), this.stepIndex % barSteps];
    const melody = melodyBars[barIndex % melodyBars.length];
    // The upper chords are played an octave down, so that the accompaniment stays in one register.
    const degree = Number(theme.chords[barIndex % melodyBars.length]) - 1;
    const root = degree > 3 ? degree - 7 : degree;
    const createPartNotes = (
      instrument: Instrument,
      part: string,
      octaves: number,
      rootDegree: number = root,
    ): Note[] =>
      createPitchedNote(
        instrument,
        part,
        stepInBar,
        { ...theme, tonic: theme.tonic + OCTAVE * octaves },
        rootDegree,
      );
    // On every second repetition, the bells are silent when calm, and double the melody in a battle.
    const isRepeat = Math.floor(barIndex / melodyBars.length) % 2 === 1;
    switch (layer) {
      case "pad":
        return ["1", "5", "a"].flatMap((tone) => createPartNotes("pad", tone.padEnd(barSteps, "-"), -1));
      case "arpeggio":
        return createPartNotes("harp", theme.arpeggio, -1);
      case "bells":
        return isRepeat ? [] : createPartNotes("bell", melody, 0, 0);
      case "bass":
        return createPartNotes("bass", theme.bass, theme.tonic < 60 ? -1 : -2);
      case "melody":
        return [
          ...createPartNotes(theme.lead, melody, 0, 0),
          ...(isRepeat ? createPartNotes("bell", melody, 1, 0) : []),
        ];
      case "tremolo":
        return ["8", "5"].flatMap((tone, half) =>
          createPartNotes("strings", tone.repeat(barSteps), 0).map((note) => ({
            ...note,
            delaySeconds: (half * note.seconds) / 2,
            seconds: note.seconds / 2,
          })),
        );
      case "drums":
      case "warDrums":
        return createDrumNote(theme[layer], stepInBar);
    }
  }
}

/**
 * The note that starts at `stepIndex` of `part`, if any. `rootDegree` is the zero-based degree that `part` counts from.
 */
function createPitchedNote(
  instrument: Instrument,
  part: string,
  stepIndex: number,
  key: Key,
  rootDegree: number,
): Note[] {
  const degree = parseInt(part[stepIndex], 16) - 1 + rootDegree;
  if (Number.isNaN(degree)) return [];
  const octaves = Math.floor(degree / key.mode.length);
  const pitch = key.tonic + OCTAVE * octaves + key.mode[degree - octaves * key.mode.length];
  const stepCount = /^.-*/.exec(part.slice(stepIndex))![0].length;
  return [{ instrument, pitch, delaySeconds: 0, seconds: stepCount * key.stepSeconds }];
}

function createDrumNote(part: string, stepIndex: number): Note[] {
  return part[stepIndex] in DRUMS
    ? [{ instrument: DRUMS[part[stepIndex]], delaySeconds: 0, seconds: 0 }]
    : [];
}

function createEndingNotes(outcome: keyof typeof ENDINGS, tonic: number): Note[] {
  const { horns, bass, drums, ...key } = ENDINGS[outcome];
  return [...bass].flatMap((_, stepIndex) =>
    [
      ...horns.flatMap((part) => createPitchedNote("horn", part, stepIndex, { ...key, tonic }, 0)),
      ...createPitchedNote("bass", bass, stepIndex, { ...key, tonic: tonic - 2 * OCTAVE }, 0),
      ...createDrumNote(drums, stepIndex),
    ].map((note) => ({ ...note, delaySeconds: stepIndex * key.stepSeconds })),
  );
}
