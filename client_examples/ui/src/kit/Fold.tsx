import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Icon } from "./Icon";

interface Props {
  title: string;
  count: number;
  tools?: ComponentChildren;
  /** Called only while it is open, so that a long list costs nothing until then. */
  children(): ComponentChildren;
}

/** A part of a list that is shut until it is asked for. With nothing in it, it is not shown. */
export function Fold({ title, count, tools, children }: Props) {
  const [open, setOpen] = useState(false);
  if (!count) return null;
  return (
    <>
      <div class="fold">
        <button type="button" aria-expanded={open} onClick={() => setOpen(!open)}>
          <Icon name="forward" />
          {title} ({count.toLocaleString("en")})
        </button>
        {tools}
      </div>
      {open && children()}
    </>
  );
}
