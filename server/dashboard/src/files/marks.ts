import type { Mark, MarkList } from "@spellclock/client";
import { useQuery } from "@spellclock/ui/kit/query.ts";
import { useSession } from "@spellclock/ui/table/session.tsx";
import { useState } from "preact/hooks";

/** The evenings and bookmarks that this seat knows of, and the way to read them again. */
export function useMarks(): [Mark[], () => void] {
  const { client } = useSession();
  const [asked, setAsked] = useState({});
  const { data } = useQuery(() => client.api<MarkList>("GET", "marks"), [client, asked]);
  return [data?.marks ?? [], () => setAsked({})];
}
