import type { Plain } from "@spellclock/client";

/** A spell, by name or as a design, with its system's options for this casting. */
export interface Chosen {
  spell: string | Plain;
  options?: Plain;
}

/** A builder's form holds the cast's options beside the design. */
export function fromDraft({ options, ...spell }: Plain): Chosen {
  return { spell, options: options as Plain | undefined };
}
