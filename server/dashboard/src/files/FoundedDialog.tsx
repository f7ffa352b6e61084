import { type Founded, Link } from "@spellclock/client";
import { CopyBox } from "@spellclock/ui/kit/CopyBox.tsx";
import { Dialog } from "@spellclock/ui/kit/Dialog.tsx";
import { Field } from "@spellclock/ui/kit/Field.tsx";
import { count } from "@spellclock/ui/table/words.ts";

interface Props {
  table: Founded;
  server: string;
  /** The address for the others' links, if it is not the one in use here. */
  shared?: string;
  onClose(): void;
}

/** The links of a table that an import or a fork has just made. */
export function FoundedDialog({ table, server, shared = server, onClose }: Props) {
  const open = () => location.assign(new Link(server, table.token).href);
  return (
    <Dialog title={table.name} onClose={onClose} onSubmit={open} verb="Open it">
      <p>A new table, with {count(table.commits, "step")} of history. Its seats have new links, shown only now.</p>
      {table.seats.map(({ id, name, token }) => (
        <Field key={id} label={name}>
          <CopyBox label={`${name}'s link`} text={new Link(shared, token).href} />
        </Field>
      ))}
    </Dialog>
  );
}
