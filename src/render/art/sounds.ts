import sounds from "../../../assets/sounds.json" with { type: "json" };

/** Each sound's parameters for the zzfx synthesiser, and its minimum repeat interval. */
export const SOUNDS = sounds;
export type SoundName = keyof typeof SOUNDS;
