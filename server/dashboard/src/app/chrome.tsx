import { Button } from "@spellclock/ui/kit/Button.tsx";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { keep, recall } from "./storage";

/** The bar at the top of each page. */
export function Header({ title, children }: { title: string; children?: ComponentChildren }) {
  useLayoutEffect(() => {
    document.title = title === "Spellclock" ? title : `${title} · Spellclock`;
  }, [title]);
  return (
    <header class="top">
      <a href="#home" aria-label="All tables">
        <img src="assets/icon.svg" alt="" width={28} height={28} />
      </a>
      <h1>{title}</h1>
      {children}
      <ThemeButton />
    </header>
  );
}

function ThemeButton() {
  const [theme, setTheme] = useState(recall("theme"));
  useLayoutEffect(() => {
    if (theme) document.documentElement.dataset.theme = theme;
  }, [theme]);
  const dark = theme ? theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  const other = dark ? "light" : "dark";
  const change = () => {
    keep("theme", other);
    setTheme(other);
  };
  return <Button icon={dark ? "sun" : "moon"} label={`Use the ${other} theme`} look="quiet" onClick={change} />;
}
