import type { VNode } from "preact";
import { SEED_RULE } from "../controls/field-rules.ts";
import { NumberField } from "../controls/fields.tsx";

interface ChoiceProps<Value> {
  label: string;
  value: Value;
  options: readonly (readonly [value: Value, name: string])[];
  onChange(value: Value): void;
}

export function Choice<Value>({ label, value, options, onChange }: ChoiceProps<Value>): VNode {
  return (
    <label class="setting">
      <small>{label}</small>
      <select
        aria-label={label}
        onChange={(event) => onChange(options[event.currentTarget.selectedIndex][0])}
      >
        {options.map(([optionValue, name]) => (
          <option key={name} selected={optionValue === value}>
            {name}
          </option>
        ))}
      </select>
    </label>
  );
}

/** Builds `Choice` options from `values`, and labels the one equal to `paperValue`. */
export function createCountOptions(values: readonly number[], paperValue?: number): [number, string][] {
  return values.map((value) => [
    value,
    `${value.toLocaleString("en")}${value === paperValue ? " (the paper)" : ""}`,
  ]);
}

export function SeedField({ seed, onChange }: { seed: number; onChange(seed: number): void }): VNode {
  return <NumberField class="setting" label="Seed" value={seed} {...SEED_RULE} onCommit={onChange} />;
}
