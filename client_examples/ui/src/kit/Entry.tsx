import type { ComponentChildren } from "preact";

/** A row of an `entries` list: a name over a remark, and then its buttons. */
export function Entry({ name, note, children }: { name: string; note: string; children: ComponentChildren }) {
  return (
    <li class="row" aria-label={name}>
      <div class="grow">
        <b>{name}</b>
        <small>{note}</small>
      </div>
      {children}
    </li>
  );
}
