// Lists what programs outside the project can depend on, as flat names that a test can compare.
import { mkdtempDisposableSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { encode } from "fast-png";
import { getCombinedModifierFlags } from "typescript/ast/utils";
import { API, ModifierFlags, ModuleKind } from "typescript/sync";
import { runCliJson, ROOT, runCli } from "../cli/run.ts";

/** Each export of the built package, such as `Governor`, and its public members, such as `Governor.quota`. */
export function listExportedNames() {
  const entry = `${ROOT}dist/node/index.d.ts`;
  using api = new API({ cwd: ROOT });
  const program = api.createProgram([entry], {
    module: ModuleKind.NodeNext,
    lib: ["lib.es5.d.ts"],
    types: [],
  });
  const { checker } = program.getProject();
  const isOwnAndPublic = ({ declarations: [handle] }) => {
    const declaration = handle?.resolve();
    return (
      declaration &&
      !program.isSourceFileDefaultLibrary(declaration.getSourceFile()) &&
      !(getCombinedModifierFlags(declaration) & ModifierFlags.NonPublicAccessibilityModifier)
    );
  };
  return checker
    .getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(entry)))
    .flatMap((alias) => {
      const type = checker.getDeclaredTypeOfSymbol(checker.getAliasedSymbol(alias));
      const members = checker.getPropertiesOfType(type).filter(isOwnAndPublic);
      return [alias.name, ...members.map((member) => `${alias.name}.${member.name}`)];
    });
}

/** Each command, flag and choice that `--help` shows, such as `simulate --bot herder`. */
export function listCommandNames(path = []) {
  const help = runCli(...path, "--help").stdout;
  const subcommands = help.split(/^Commands:$/m)[1]?.match(/(?<=^ {2})(?!help )\w+/gm) ?? [];
  return [
    ...parseFlags(help).map((flag) => [...path, flag].join(" ")),
    ...subcommands.flatMap((name) => listCommandNames([...path, name])),
  ];
}

function parseFlags(help) {
  const [, options] = help.split(/^(?:Options|Commands):$/m);
  return options.split(/^ {2}(?=-)/m).flatMap((option) => {
    const names = option.split(/ {2}/)[0].match(/(?<![\w-])--?[\w-]+/g) ?? [];
    const choices =
      option
        .split("choices:")[1]
        ?.split("default:")[0]
        .match(/[\w-]+/g) ?? [];
    return [...names, ...choices.map((choice) => `${names.at(-1)} ${choice}`)];
  });
}

/** The fields that each command prints under `--json`, such as `simulate: hash`. */
export function listJsonFields() {
  using directory = mkdtempDisposableSync(join(tmpdir(), "interface-"));
  const [heightmap, level, map] = ["slope.png", "level.json", "map.tmj"].map((name) =>
    join(directory.path, name),
  );
  const slope = Uint8Array.from({ length: 32 * 32 }, (_, index) => index >> 2);
  writeFileSync(heightmap, encode({ width: 32, height: 32, channels: 1, data: slope }));
  const smallRunArgs = ["--runs", 1, "--threads", 1, "--population", 4];
  const runs = {
    simulate: ["first-light", "--ticks", 1],
    sweep: ["first-light", "--ticks", 1, "--seeds", 2, "--threads", 1],
    "plan lanes": ["first-light"],
    "plan sea": ["assets/maps/train-astern.png"],
    "plan heights": [heightmap, "--from", "1,1", "--to", "30,30"],
    import: ["levels/first-light.json", "-o", level],
    export: ["first-light", "-o", map],
    check: ["first-light"],
    train: [...smallRunArgs, "--generations", 1, "--coasts", 0],
    "experiment viral": ["--runs", 2, "--threads", 1, "--generations", 2],
    "experiment gamma": [...smallRunArgs, "--generations", 1],
    "experiment heights": smallRunArgs,
  };
  return Object.entries(runs).flatMap(([command, args]) =>
    [...new Set(listKeyPaths(runCliJson(...command.split(" "), ...args)))].map(
      (path) => `${command}: ${path}`,
    ),
  );
}

function listKeyPaths(value, prefix = "") {
  if (Array.isArray(value)) return value.flatMap((item) => listKeyPaths(item, prefix));
  if (typeof value !== "object" || value === null) return [];
  return Object.entries(value).flatMap(([key, field]) => [
    prefix + key,
    ...listKeyPaths(field, `${prefix}${key}.`),
  ]);
}
