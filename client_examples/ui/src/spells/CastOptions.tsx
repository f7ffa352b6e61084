import type { Form, Plain } from "@spellclock/client";
import { ChoiceForm } from "../forms/ChoiceForm";
import { withValue } from "../forms/paths";
import { useAnswer } from "../table/session";
import { type Chosen, fromDraft } from "./chosen";

interface Props {
  caster: string;
  chosen: Chosen;
  onChange(chosen: Chosen): void;
}

/** The system's choices for one casting, such as a spell's version or its metamagic. */
export function CastOptions({ caster, chosen, onChange }: Props) {
  const { spell, options } = chosen;
  // Where a builder starts by picking a spell from a list, a name stands for that pick, and all that it opens applies.
  const blank = useAnswer("spell.choices", { caster }).data;
  const pick = blank?.sections[0]?.fields[0];
  const picked = pick?.kind === "one" && pick.choices?.some(({ value }) => value === spell);
  const design = typeof spell !== "string" ? spell : picked ? withValue({}, pick.path, spell) : undefined;
  const form = useAnswer("spell.choices", !!design && { caster, spell: design }).data ?? blank;
  if (!form) return null;
  const listed = pick?.kind === "one" && design && Object.hasOwn(design, pick.path[0] ?? "");
  const open = (path: string[]) => (listed ? String(path) !== String(pick.path) : path[0] === "options");
  const sections: Form["sections"] = form.sections.map((s) => ({ ...s, fields: s.fields.filter((f) => open(f.path)) }));
  const change = (draft: Plain) => onChange(listed ? fromDraft(draft) : { ...fromDraft(draft), spell });
  if (!sections.some(({ fields }) => fields.length)) return null;
  // A spell's own options, such as its version, come unfolded.
  return (
    <details class="folded" open={!!listed}>
      <summary>Options</summary>
      <div class="stack">
        <ChoiceForm form={{ sections }} value={{ ...design, options }} onChange={change} />
      </div>
    </details>
  );
}
