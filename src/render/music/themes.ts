// The score: one theme for each land. Every part is written as text, with one character for each step of a bar.
import type { Land } from "../../sim/world/level.ts";

/**
 * In a part, `-` holds the last note and `.` is a rest. A hexadecimal digit is a degree of the mode: 1 is the
 * tonic, 8 its octave, and 0 the note below it. The melody counts from the key, and other parts from the bar's chord.
 */
export interface Theme {
  /** The key's MIDI note, in the melody's octave. */
  readonly tonic: number;
  /** Each degree's semitones above the tonic. */
  readonly mode: readonly number[];
  readonly stepSeconds: number;
  readonly lead: "flute" | "reed" | "horn";
  /** For each bar, the root degree of its triad. */
  readonly chords: string;
  /** Its bars, with white space between them. */
  readonly melody: string;
  readonly arpeggio: string;
  readonly bass: string;
  /** `k` is a kick drum, `s` a snare, `h` a hi-hat and `t` a tom. */
  readonly drums: string;
  readonly warDrums: string;
}

export const THEMES: Readonly<Record<Land, Theme>> = {
  // A march in D major.
  meadow: {
    tonic: 62,
    mode: [0, 2, 4, 5, 7, 9, 11],
    stepSeconds: 0.28,
    lead: "flute",
    chords: "1564142545364151",
    melody: `1-3-5--3 2-5-7-5- 6--58-6- 6-5-4--- 3-5-8--7 6-8-6-4- 2-4-6-54 5-----..
             8--64-6- 9--75-7- 7-a-7-5- 8-7-6--- 4-6-8-9- a--85-8- 9-7-5-7- 8-----..`,
    arpeggio: "1.58a.85",
    bass: "1-.15-1.",
    drums: "khshkksh",
    warDrums: "t..t..tt",
  },
  // A slow, limping tune in A Dorian.
  marsh: {
    tonic: 57,
    mode: [0, 2, 3, 5, 7, 9, 10],
    stepSeconds: 0.33,
    lead: "reed",
    chords: "1417345137413471",
    melody: `5--3-21- 4--6--4- 5-78-75- 4--2--.. 3--5-7-5 6--8-6-4 5--7--5- 1-----..
             a--9-7-- 9--7-4-- 8--6-46- 5-----.. 7--5-35- 6--4-68- 7--4-2-- 3-21--..`,
    arpeggio: "8..c..a.",
    bass: "1--1--5-",
    drums: "k.hk.hsh",
    warDrums: ".tt.tt.t",
  },
  // A shanty in G Mixolydian, in six-eight time.
  coast: {
    tonic: 67,
    mode: [0, 2, 4, 5, 7, 9, 10],
    stepSeconds: 0.25,
    lead: "reed",
    chords: "1741175141754171",
    melody: `1-35-3 7-42-4 4-68-6 5--3-- 5-8a-8 9-74-7 5-79-7 8----.
             8-64-6 5-31-3 4-79-7 9--5-- 6-8b-8 a-85-8 7-97-4 8----.`,
    arpeggio: "158a85",
    bass: "1-.5-1",
    drums: "khhshh",
    warDrums: "t.tt.t",
  },
  // E Phrygian in seven-eight time, so that it sounds unresolved.
  blight: {
    tonic: 64,
    mode: [0, 1, 3, 5, 7, 8, 10],
    stepSeconds: 0.26,
    lead: "horn",
    chords: "1217124167126421",
    melody: `1-1-321 2-4-2-- 5-5-653 4-2-0-- 1-3-5-8 9-6-4-- 4-6-865 5-----.
             8-6-8-a 9-7-4-- 8-5-865 6-4-2-- 6-8-a98 8-6-4-- 4-2-432 1-----.`,
    arpeggio: "1.5.853",
    bass: "1.1.1-1",
    drums: "khkhshh",
    warDrums: "t.t.ttt",
  },
};

/** Played once, in the key of the theme that it ends. All of its parts count from that key. */
export const ENDINGS = {
  won: {
    mode: THEMES.meadow.mode,
    stepSeconds: 0.15,
    horns: ["135.58--6--7--8-----------", "..3.35--4--5--5-----------", "..1.13--1--2--3-----------"],
    bass: "1----1--4--5--1-----------",
    drums: "s.s.sk..k..kssk",
  },
  lost: {
    mode: [0, 2, 3, 5, 7, 8, 10],
    stepSeconds: 0.3,
    horns: ["8--7-6--5-3-2-1-------", "5--5-4--3-1-0-........"],
    bass: "1----4--6---5-1-------",
    drums: "t....t..t.....t",
  },
} as const;
