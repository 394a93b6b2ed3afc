// Reading `--vary`. A value is parsed by the flag's own definition, so a sweep takes exactly what `simulate` takes.
import { InvalidArgumentError, type Option } from "commander";
import type { SettingValue, Sweep, SweepGame, VariedSetting } from "../../../experiments/sweep/sweep.ts";
import { escapeControlCharacters } from "../../../formats/reading.ts";
import { UserError } from "../../io/files.ts";
import { createGameOptions, type GameOptions } from "../game-options.ts";

export const DEFAULT_SEEDS = 5;
export const MAX_GAMES = 100_000;

const OPTIONS = new Map(createGameOptions().map((option) => [option.name(), option]));
export const SETTING_NAMES = ["level", ...OPTIONS.keys()];

const BOOLEAN_VALUES = new Map([
  ...["true", "on", "yes", "1"].map((token) => [token, true] as const),
  ...["false", "off", "no", "0"].map((token) => [token, false] as const),
]);

export interface SweepSettings extends GameOptions {
  vary?: string[];
  seeds?: number;
}

/** The field of `GameOptions` that a setting is kept in. */
export function getOptionField(name: string): keyof GameOptions {
  return OPTIONS.get(name)!.attributeName() as keyof GameOptions;
}

/** The sweep that a command line asks for. It reads no file. */
export function parseSweep(levelArguments: readonly string[], settings: SweepSettings): Sweep {
  const parsedSettings = (settings.vary ?? []).map(parseVaried);
  const fixedNames = [...OPTIONS.keys()].filter((name) => settings[getOptionField(name)] !== undefined);
  const duplicate = findDuplicate(parsedSettings.map(({ name }) => name));
  if (duplicate) throw new UserError(`--vary ${duplicate} is given twice; list all its values in one`);
  const conflict = parsedSettings.find(({ name }) => fixedNames.includes(name));
  if (conflict)
    throw new UserError(`--${conflict.name} sets what --vary ${conflict.name} varies; leave out one of them`);

  const findValues = <Value>(settingName: string): readonly Value[] | undefined =>
    parsedSettings.find(({ name }) => name === settingName)?.values as Value[] | undefined;
  const levels = [...levelArguments, ...(findValues<string>("level") ?? [])];
  if (levels.length === 0) throw new UserError("name a level to play, such as open-field");
  const duplicateLevel = findDuplicate(levels);
  if (duplicateLevel)
    throw new UserError(escapeControlCharacters(`the level ${duplicateLevel} is named twice`));
  if (findValues("seed") && settings.seeds)
    throw new UserError("--seeds counts the seeds that --vary seed lists; leave out one of them");
  const { seed: firstSeed = 1, seeds: length = DEFAULT_SEEDS } = settings;
  if (firstSeed > Number.MAX_SAFE_INTEGER - (length - 1))
    throw new UserError(`${length} seeds from ${firstSeed} go past the last, ${Number.MAX_SAFE_INTEGER}`);
  const seeds = findValues<number>("seed") ?? Array.from({ length }, (_, index) => firstSeed + index);

  const varied = parsedSettings.filter(({ name }) => name !== "level" && name !== "seed");
  const gameCount = varied.reduce((count, { values }) => count * values.length, levels.length * seeds.length);
  if (gameCount > MAX_GAMES)
    throw new UserError(`that makes ${gameCount} games, and a sweep plays at most ${MAX_GAMES}`);
  const fixed = fixedNames
    .filter((name) => name !== "seed")
    .map((name) => [name, settings[getOptionField(name)]!] as const);
  return { levels, varied, seeds, fixed };
}

/** What `simulate` would be given for one game. */
export function buildGameOptions({ fixed, varied }: Sweep, { variant, seed }: SweepGame): GameOptions {
  const settings = [...fixed, ...varied.map(({ name }, index) => [name, variant.values[index]] as const)];
  return { ...Object.fromEntries(settings.map(([name, value]) => [getOptionField(name), value])), seed };
}

/** Parses `NAME=A,B,C`, or a bare `NAME` for all of a setting's choices. */
function parseVaried(text: string): VariedSetting {
  const throwUsageError = (cause: string): never => {
    throw new UserError(escapeControlCharacters(`--vary ${text}: ${cause}`));
  };
  const [head, list] = text.split(/=(.*)/s);
  const name = head.trim().replace(/^--/, "");
  if (!SETTING_NAMES.includes(name))
    throwUsageError(`no such setting of a game; there are ${SETTING_NAMES.join(", ")}`);
  const option = OPTIONS.get(name);
  const tokens =
    list?.split(",").map((token) => token.trim()) ??
    (option?.isBoolean() ? ["false", "true"] : option?.argChoices) ??
    throwUsageError(`list its values, as in ${name}=A,B`);
  const values = tokens.map((token) => {
    if (token === "") throwUsageError("a value is missing");
    try {
      return parseValue(token, option);
    } catch (error) {
      if (!(error instanceof InvalidArgumentError)) throw error;
      return throwUsageError(`'${token}' is invalid. ${error.message}`);
    }
  });
  const duplicate = findDuplicate(values);
  if (duplicate !== undefined) throwUsageError(`${duplicate} is listed twice`);
  return { name, values };
}

function parseValue(token: string, option?: Option): SettingValue {
  if (option?.isBoolean()) {
    const isOn = BOOLEAN_VALUES.get(token.toLowerCase());
    if (isOn === undefined) throw new InvalidArgumentError("Expected true or false.");
    return isOn;
  }
  const value = option?.parseArg?.<SettingValue>(token, "") ?? token;
  // "80,000" would otherwise be played as 80 and 0.
  if (typeof value === "number" && /^0\d\d$/.test(token))
    throw new InvalidArgumentError("Commas separate values, so write 80000 and not 80,000.");
  return value;
}

function findDuplicate<Value>(values: readonly Value[]): Value | undefined {
  const seen = new Set<Value>();
  return values.find((value) => seen.has(value) || !seen.add(value));
}
