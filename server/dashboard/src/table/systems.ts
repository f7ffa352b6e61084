import type { Link, SystemInfo, SystemList } from "@spellclock/client";
import { useQuery } from "@spellclock/ui/kit/query.ts";

/** The magic systems that the server has. */
export function useSystems(link: Link): SystemInfo[] {
  return useQuery(() => link.api<SystemList>("GET", "/api/systems"), [link]).data?.systems ?? [];
}
