import type { Form, Plain } from "@spellclock/client";
import { Part } from "../kit/Panel";
import { FieldInput } from "./FieldInput";
import { valueAt, withValue } from "./paths";

interface Props {
  form: Form;
  value: Plain;
  onChange(value: Plain): void;
}

/** The choices that a magic system offers, for a spell or a sheet. It knows no system. */
export function ChoiceForm({ form, value, onChange }: Props) {
  const parts = form.sections.flatMap(({ fields }) => fields.filter(({ kind }) => kind === "parts"));
  const isPart = (path: string[]) => parts.some((field) => String(field.path) === String(path.slice(0, -1)));
  return (
    <>
      {form.sections
        .filter(({ fields }) => fields.length)
        .map(({ title, fields }) => (
          <Part key={title} title={title}>
            <fieldset class="fields" aria-label={title}>
              {fields.map((field) => (
                <FieldInput
                  roomy
                  key={String(field.path)}
                  field={field}
                  value={valueAt(value, field.path)}
                  onChange={(item) => onChange(withValue(value, field.path, item, isPart))}
                />
              ))}
            </fieldset>
          </Part>
        ))}
    </>
  );
}
