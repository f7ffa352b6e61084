import { createContext } from "preact";
import { useContext, useLayoutEffect } from "preact/hooks";

/** True inside another program's page, whose keys are its own. */
export const Keyless = createContext(false);

/** Keys that work anywhere but in a field or a dialog. A key that is held down acts once. */
export function useKeys(keys: Record<string, (() => void) | false | undefined>): void {
  const keyless = useContext(Keyless);
  useLayoutEffect(() => {
    if (keyless) return;
    const press = (event: KeyboardEvent) => {
      const typing = (event.target as Element).closest("input:not([type=checkbox], [type=range]), select, textarea");
      if (event.repeat || event.altKey || typing || document.querySelector("dialog[open]")) return;
      const key = event.key.toLowerCase();
      const shifted = event.shiftKey && key !== event.key.toUpperCase();
      const act = keys[`${event.ctrlKey || event.metaKey ? "ctrl+" : ""}${shifted ? "shift+" : ""}${key}`];
      if (!act) return;
      event.preventDefault();
      act();
    };
    document.addEventListener("keydown", press);
    return () => document.removeEventListener("keydown", press);
  });
}
