import { isPlain, type Plain } from "@spellclock/client";

export function valueAt(map: unknown, path: string[]): unknown {
  return path.reduce((inner, key) => (isPlain(inner) && Object.hasOwn(inner, key) ? inner[key] : undefined), map);
}

/** A copy with this value at the path. Undefined removes it, and any map that this leaves empty but those to `keep`. */
export function withValue(map: Plain, path: string[], value: unknown, keep?: (path: string[]) => boolean): Plain {
  const put = (outer: Plain, depth: number): Plain => {
    const key = path[depth] as string;
    let item = value;
    if (depth < path.length - 1) {
      const inner = put(isPlain(outer[key]) ? outer[key] : {}, depth + 1);
      item = Object.keys(inner).length || keep?.(path.slice(0, depth + 1)) ? inner : undefined;
    }
    const { [key]: _, ...others } = outer;
    return item === undefined ? others : { ...outer, [key]: item };
  };
  return put(map, 0);
}

/** Without the rows that were added to a list and left blank. */
export function tidied<T>(value: T): T {
  if (Array.isArray(value)) return value.filter((item) => item !== undefined).map(tidied) as T;
  if (!isPlain(value)) return value;
  const filled = Object.entries(value).filter(([, item]) => item !== undefined);
  return Object.fromEntries(filled.map(([key, item]) => [key, tidied(item)])) as T;
}
