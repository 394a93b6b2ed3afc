import type { Command } from "commander";
import { printDiagnostic } from "../io/terminal.ts";

/** Maps an option's attribute name to the choices, such as planners, that read it. */
export type FlagUsers<Choice extends string> = Readonly<Record<string, readonly Choice[]>>;

/** Warns on standard error of each given flag that has no effect on `chosen`. */
export function warnOfIgnoredFlags<Choice extends string>(
  command: Command,
  chosen: Choice,
  flagUsers: FlagUsers<Choice>,
): void {
  for (const [name, users] of Object.entries(flagUsers)) {
    if (command.getOptionValueSource(name) !== "cli" || users.includes(chosen)) continue;
    const { long } = command.options.find((option) => option.attributeName() === name)!;
    printDiagnostic(`${chosen} ignores ${long}, which is for ${new Intl.ListFormat("en-GB").format(users)}`);
  }
}
