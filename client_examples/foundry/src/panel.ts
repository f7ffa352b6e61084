import { type Controller, showPanel } from "@spellclock/tabletop";

/** Adds the panel's button to the token controls. Returns a function that opens it. */
export function registerPanel(controller: () => Controller | undefined): () => void {
  class Panel extends foundry.applications.api.ApplicationV2 {
    static override DEFAULT_OPTIONS = {
      id: "spellclock",
      window: { title: "Spellclock", icon: "fa-solid fa-hourglass-half", resizable: true },
      position: { width: 400, height: 680, left: 110, top: 60 },
    };
    #hide?: () => void;

    protected override async _renderHTML(): Promise<void> {}

    protected override _replaceHTML(_result: unknown, content: HTMLElement): void {
      const ready = controller();
      if (ready) this.#hide ??= showPanel(ready, isolate(content));
    }

    protected override _onClose(): void {
      this.#hide?.();
      this.#hide = undefined;
    }
  }

  let panel: Panel | undefined;
  const open = () => {
    panel ??= new Panel();
    panel.render({ force: true });
  };
  Hooks.on("getSceneControlButtons", ({ tokens }) => {
    if (!tokens) return;
    const order = Object.keys(tokens.tools).length;
    tokens.tools.spellclock = {
      name: "spellclock",
      title: "Spellclock",
      icon: "fa-solid fa-hourglass-half",
      order,
      button: true,
      onChange: open,
    };
  });
  return open;
}

/** A shadow root keeps Foundry's styles and the panel's apart. */
function isolate(content: HTMLElement): HTMLElement {
  const [host, root, style] = [
    document.createElement("div"),
    document.createElement("div"),
    document.createElement("link"),
  ];
  content.style.padding = "0";
  host.style.height = root.style.height = "100%";
  Object.assign(style, { rel: "stylesheet", href: new URL("panel.css", import.meta.url).href });
  host.attachShadow({ mode: "open" }).append(style, root);
  // Foundry cannot see that a field in here has the focus, and would take typing for its own keys.
  host.addEventListener("keydown", (event) => event.stopPropagation());
  content.replaceChildren(host);
  return root;
}
