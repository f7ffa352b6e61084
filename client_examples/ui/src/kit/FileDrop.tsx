import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { classes } from "./Button";

interface Props {
  accept?: string;
  onFiles(files: File[]): void;
  children: ComponentChildren;
}

/** A place to drop files on, or to click and choose them. */
export function FileDrop({ accept, onFiles, children }: Props) {
  const [over, setOver] = useState(false);
  const drag = (inside: boolean) => (event: DragEvent) => {
    event.preventDefault();
    setOver(inside);
    if (event.type === "drop") onFiles([...(event.dataTransfer?.files ?? [])]);
  };
  return (
    <label
      class={classes("drop", over && "over")}
      onDragOver={drag(true)}
      onDragLeave={drag(false)}
      onDrop={drag(false)}
    >
      {children}
      <input
        class="unseen"
        type="file"
        multiple
        accept={accept}
        onChange={({ currentTarget }) => {
          onFiles([...(currentTarget.files ?? [])]);
          currentTarget.value = "";
        }}
      />
    </label>
  );
}
