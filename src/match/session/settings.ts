/** The player's preferences, which are not part of a replay. The page loads them from storage. */
export interface Settings {
  /** Of the sound effects, from 0 to 1. */
  volume: number;
  musicVolume: number;
  /** Null uses the system's setting. */
  reducesMotion: boolean | null;
}

export const DEFAULT_SETTINGS: Readonly<Settings> = { volume: 0.5, musicVolume: 0.5, reducesMotion: null };

export const VOLUMES = [
  { field: "volume", label: "Volume" },
  { field: "musicVolume", label: "Music" },
] as const;
