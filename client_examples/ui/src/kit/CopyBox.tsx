import { useRef, useState } from "preact/hooks";
import { Button } from "./Button";

export function CopyBox({ label, text }: { label: string; text: string }) {
  const box = useRef<HTMLInputElement>(null);
  const [copied, setCopied] = useState<string>();
  // navigator.clipboard is missing from plain-HTTP pages, which is how a LAN reaches the server.
  const copy = () => {
    box.current?.select();
    if (document.execCommand("copy")) setCopied(text);
  };
  return (
    <div class="row">
      <input ref={box} class="grow" readOnly aria-label={label} value={text} />
      <Button icon={copied === text ? "check" : "copy"} onClick={copy}>
        {copied === text ? "Copied" : "Copy"}
      </Button>
    </div>
  );
}
