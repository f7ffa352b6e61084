import type { ComponentChildren } from "preact";
import { classes } from "./Button";
import { Icon, type IconName } from "./Icon";

interface Props {
  title: string;
  class?: string;
  tools?: ComponentChildren;
  children: ComponentChildren;
}

export function Panel({ title, tools, children, ...rest }: Props) {
  return (
    <section class={classes("panel", rest.class)} aria-label={title}>
      <div class="panel-head">
        <h2>{title}</h2>
        {tools}
      </div>
      {children}
    </section>
  );
}

/** A part of a panel that scrolls, by keyboard too. */
export function Scroller({ class: name, children }: { class?: string; children: ComponentChildren }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: Safari scrolls by keyboard only what can take the focus.
    <div class={classes("scroller", name)} tabIndex={0}>
      {children}
    </div>
  );
}

export function Part({ title, tools, children }: Props) {
  return (
    <div class="part">
      <div class="part-head">
        <h3>{title}</h3>
        {tools}
      </div>
      {children}
    </div>
  );
}

/** A part that lists remarks, if there are any. */
export function Remarks({ title, lines = [] }: { title: string; lines?: string[] }) {
  if (!lines.length) return null;
  return (
    <Part title={title}>
      {lines.map((line) => (
        <small key={line}>{line}</small>
      ))}
    </Part>
  );
}

export function Empty({ icon, children }: { icon?: IconName; children: ComponentChildren }) {
  return (
    <div class="empty">
      {icon && <Icon name={icon} />}
      {children}
    </div>
  );
}
