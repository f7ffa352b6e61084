import { useState } from "preact/hooks";

interface Props {
  label: string;
  value: string;
  onCommit(text: string): void;
}

/** A value that is changed in place: Enter or leaving it commits, and Escape gives up. */
export function Editable({ label, value, onCommit, class: name }: Props & { class?: string }) {
  const [typed, setTyped] = useState<string>();
  const commit = () => {
    if (typed?.trim() && typed !== value) onCommit(typed.trim());
    setTyped(undefined);
  };
  return (
    <input
      class={name}
      aria-label={label}
      title={label}
      autocomplete="off"
      value={typed ?? value}
      onFocus={({ currentTarget }) => currentTarget.select()}
      onInput={({ currentTarget }) => setTyped(currentTarget.value)}
      onBlur={commit}
      onKeyDown={({ key, currentTarget }) => {
        if (key === "Enter") currentTarget.blur();
        if (key === "Escape") setTyped(undefined);
      }}
    />
  );
}

/** What is not a number goes to the server as it is, to be refused in words. */
export function EditableNumber(props: { label: string; value: number; onCommit(value: number): void }) {
  const commit = (text: string) => {
    const number = Number(text.replace("−", "-"));
    props.onCommit(Number.isFinite(number) ? number : (text as never));
  };
  return <Editable class="figure" label={props.label} value={String(props.value)} onCommit={commit} />;
}
