/** All that decides an experiment's figures, apart from its times. Each field is the command line's flag of that name. */
export interface ExperimentSettings {
  readonly experiment: "viral" | "gamma" | "heights" | "waves";
  readonly runs: number;
  readonly seed: number;
  readonly population?: number;
  readonly generations?: number;
  readonly preset?: string;
}

/** The command that repeats the experiment. */
export function formatExperimentCommand({ experiment, ...flags }: ExperimentSettings): string {
  const args = Object.entries(flags).map(([name, value]) => `--${name} ${value}`);
  return `siegestrain experiment ${experiment} ${args.join(" ")}`;
}
