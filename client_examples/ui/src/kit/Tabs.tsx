import { Icon, type IconName } from "./Icon";

interface Props<T> {
  label: string;
  class?: string;
  tabs: { value: T; label: string; icon?: IconName }[];
  value: T;
  onChange(value: T): void;
}

export function Tabs<T>({ label, class: name = "tabs", tabs, value, onChange }: Props<T>) {
  return (
    <nav class={name} aria-label={label}>
      {tabs.map((tab) => (
        <button
          key={String(tab.value)}
          type="button"
          aria-current={tab.value === value}
          onClick={() => onChange(tab.value)}
        >
          {tab.icon && <Icon name={tab.icon} />}
          {tab.label}
        </button>
      ))}
    </nav>
  );
}
