import type { ComponentChildren, VNode } from "preact";

interface CheckboxProps {
  isChecked: boolean;
  disabled?: boolean;
  onToggle(isChecked: boolean): void;
  children: ComponentChildren;
}

export function Checkbox({ isChecked, disabled, onToggle, children }: CheckboxProps): VNode {
  return (
    <label class="checkbox">
      <input type="checkbox" checked={isChecked} disabled={disabled} onChange={() => onToggle(!isChecked)} />
      {children}
    </label>
  );
}

interface ButtonGroupProps<Option> {
  label: string;
  options: readonly Option[];
  value: Option;
  renderOption(option: Option): ComponentChildren;
  /** Returns the accessible name and tooltip, for an option that is rendered without text. */
  describeOption?(option: Option): string;
  onPick(option: Option): void;
}

export function ButtonGroup<Option>({
  label,
  options,
  value,
  renderOption,
  describeOption,
  onPick,
}: ButtonGroupProps<Option>): VNode {
  return (
    <div class="toggles" role="group" aria-label={label}>
      {options.map((option) => (
        <button
          type="button"
          aria-pressed={option === value}
          aria-label={describeOption?.(option)}
          title={describeOption?.(option)}
          onClick={() => onPick(option)}
        >
          {renderOption(option)}
        </button>
      ))}
    </div>
  );
}

interface MenuProps<Option> {
  label: string;
  options: readonly Option[];
  value: Option;
  formatOption(option: Option): string;
  onPick(option: Option): void;
}

export function Menu<Option extends string>({
  label,
  options,
  value,
  formatOption,
  onPick,
}: MenuProps<Option>): VNode {
  return (
    <label class="form-field">
      <small>{label}</small>
      <select value={value} onChange={(event) => onPick(event.currentTarget.value as Option)}>
        {options.map((option) => (
          <option key={option} value={option}>
            {formatOption(option)}
          </option>
        ))}
      </select>
    </label>
  );
}
