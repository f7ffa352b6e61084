import { createContext } from "preact";
import { useContext, useEffect } from "preact/hooks";
import { useQuery } from "../kit/query";
import { useSession, useView } from "../table/session";
import { UNIT } from "./Token";

/** In a replay, the cursor of the moment on show. */
export const PastCursor = createContext<number | undefined>(undefined);

/** An imported map's background. It is fetched by hand, since an image's address cannot carry the token. A file's replay has none. */
export function Picture({ map }: { map: string }) {
  const [{ client }, cursor] = [useSession(), useContext(PastCursor)];
  const { picture, size } = useView().maps[map] ?? {};
  const digest = picture?.digest;
  const load = async () => {
    const route = `maps/${encodeURIComponent(map)}/picture${cursor === undefined ? "" : `?cursor=${cursor}`}`;
    const response = await client.link.fetch("GET", `/api/tables/${client.tableId}/${route}`);
    return { digest, url: URL.createObjectURL(await response.blob()) };
  };
  const { data } = useQuery(client && picture && load, [digest]);
  useEffect(() => () => data && URL.revokeObjectURL(data.url), [data]);
  if (!size || !data || data.digest !== digest) return null;
  return <image href={data.url} width={size[0] * UNIT} height={size[1] * UNIT} preserveAspectRatio="none" />;
}
