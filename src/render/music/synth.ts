import type { Instrument, Note } from "./sequencer.ts";

interface Patch {
  readonly wave: OscillatorType | "noise";
  readonly gain: number;
  readonly attackSeconds: number;
  /** The fraction of `gain` that a held note decays to. At 0 the note is percussive, and its duration is ignored. */
  readonly sustain: number;
  /** The time in which it fades by 99%. */
  readonly releaseSeconds: number;
  readonly filter: readonly [BiquadFilterType, hertz: number];
  /** From -1 (left) to 1 (right). */
  readonly pan: number;
  /** Whether it is sent to the echo. */
  readonly echoes?: true;
  /** One oscillator for each entry, detuned by that many cents. */
  readonly detunes?: readonly number[];
  /** The start and end frequency of a drum's pitch sweep. */
  readonly sweepHertz?: readonly [number, number];
}

// prettier-ignore
const PATCHES: Readonly<Record<Instrument, Patch>> = {
  pad: { wave: "sawtooth", gain: 0.02, attackSeconds: 0.5, sustain: 0.8, releaseSeconds: 1.2, filter: ["lowpass", 750], pan: 0, detunes: [-6, 6] },
  harp: { wave: "triangle", gain: 0.14, attackSeconds: 0.006, sustain: 0, releaseSeconds: 1.1, filter: ["lowpass", 2600], pan: -0.35, echoes: true },
  bell: { wave: "sine", gain: 0.06, attackSeconds: 0.008, sustain: 0, releaseSeconds: 1.9, filter: ["lowpass", 5000], pan: 0.3, echoes: true, detunes: [0, 1203] },
  bass: { wave: "sawtooth", gain: 0.11, attackSeconds: 0.012, sustain: 0.55, releaseSeconds: 0.18, filter: ["lowpass", 480], pan: 0 },
  flute: { wave: "triangle", gain: 0.085, attackSeconds: 0.04, sustain: 0.75, releaseSeconds: 0.22, filter: ["lowpass", 3200], pan: 0.15, echoes: true, detunes: [0, 1200] },
  reed: { wave: "square", gain: 0.055, attackSeconds: 0.035, sustain: 0.7, releaseSeconds: 0.18, filter: ["lowpass", 1500], pan: 0.15, echoes: true },
  horn: { wave: "sawtooth", gain: 0.058, attackSeconds: 0.045, sustain: 0.75, releaseSeconds: 0.35, filter: ["lowpass", 1400], pan: 0.1, echoes: true, detunes: [-4, 4] },
  strings: { wave: "sawtooth", gain: 0.065, attackSeconds: 0.012, sustain: 0.4, releaseSeconds: 0.1, filter: ["lowpass", 2200], pan: -0.4 },
  kick: { wave: "sine", gain: 0.3, attackSeconds: 0.003, sustain: 0, releaseSeconds: 0.32, filter: ["lowpass", 900], pan: 0, sweepHertz: [150, 48] },
  tom: { wave: "triangle", gain: 0.28, attackSeconds: 0.003, sustain: 0, releaseSeconds: 0.5, filter: ["lowpass", 1200], pan: 0.25, sweepHertz: [210, 85] },
  snare: { wave: "noise", gain: 0.26, attackSeconds: 0.002, sustain: 0, releaseSeconds: 0.22, filter: ["bandpass", 1900], pan: -0.1 },
  hat: { wave: "noise", gain: 0.04, attackSeconds: 0.002, sustain: 0, releaseSeconds: 0.07, filter: ["highpass", 7000], pan: 0.35 },
};
const ECHO = { seconds: 0.39, gain: 0.28 };
const DECAY_SECONDS = 0.2;
const SWEEP_SECONDS = 0.12;
/** `setTargetAtTime` gets 99% of the way to its target in this many time constants. */
const TIME_CONSTANTS = 4.6;

/**
 * Plays notes with oscillators and noise. The main thread only schedules them, and the browser's audio thread renders
 * them.
 */
export class Synth {
  private readonly context: BaseAudioContext;
  private readonly noise: AudioBuffer;
  /** Each instrument's input node. All of its notes share one filter and one stereo panner. */
  private readonly inputs = new Map<string, AudioNode>();

  constructor(output: AudioNode) {
    const context = (this.context = output.context);
    const { sampleRate } = context;
    this.noise = new AudioBuffer({ length: Math.ceil(sampleRate / 4), sampleRate });
    this.noise.copyToChannel(
      Float32Array.from({ length: this.noise.length }, () => 2 * Math.random() - 1),
      0,
    );
    const echo = new DelayNode(context, { delayTime: ECHO.seconds });
    echo.connect(new GainNode(context, { gain: ECHO.gain })).connect(output);
    for (const [instrument, { filter, pan, echoes }] of Object.entries(PATCHES)) {
      const input = new BiquadFilterNode(context, { type: filter[0], frequency: filter[1] });
      input.connect(new StereoPannerNode(context, { pan })).connect(output);
      if (echoes) input.connect(echo);
      this.inputs.set(instrument, input);
    }
  }

  /** @param stepAtSeconds When the note's step begins, on the audio context's clock. */
  playNote(note: Note, stepAtSeconds: number): void {
    const patch = PATCHES[note.instrument];
    const startSeconds = stepAtSeconds + note.delaySeconds;
    const peakSeconds = startSeconds + patch.attackSeconds;
    const releaseAtSeconds =
      patch.sustain > 0 ? Math.max(peakSeconds, startSeconds + note.seconds) : peakSeconds;
    const envelope = new GainNode(this.context, { gain: 0 });
    envelope.gain.setValueAtTime(0, startSeconds).linearRampToValueAtTime(patch.gain, peakSeconds);
    if (releaseAtSeconds > peakSeconds)
      envelope.gain.setTargetAtTime(patch.gain * patch.sustain, peakSeconds, DECAY_SECONDS);
    envelope.gain.setTargetAtTime(0, releaseAtSeconds, patch.releaseSeconds / TIME_CONSTANTS);
    // The browser frees these nodes by itself once their sources have stopped.
    envelope.connect(this.inputs.get(note.instrument)!);
    for (const detune of patch.detunes ?? [0]) {
      const source = this.createSource(patch, note, detune, startSeconds);
      source.connect(envelope);
      source.start(startSeconds);
      source.stop(releaseAtSeconds + patch.releaseSeconds);
    }
  }

  private createSource(
    patch: Patch,
    { pitch = 0 }: Note,
    detune: number,
    startSeconds: number,
  ): AudioScheduledSourceNode {
    const { wave, sweepHertz } = patch;
    if (wave === "noise") return new AudioBufferSourceNode(this.context, { buffer: this.noise });
    const frequency = sweepHertz?.[0] ?? 440 * 2 ** ((pitch - 69) / 12);
    const oscillator = new OscillatorNode(this.context, { type: wave, frequency, detune });
    if (sweepHertz)
      oscillator.frequency
        .setValueAtTime(frequency, startSeconds)
        .exponentialRampToValueAtTime(sweepHertz[1], startSeconds + SWEEP_SECONDS);
    return oscillator;
  }
}
