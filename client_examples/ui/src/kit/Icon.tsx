const PATHS = {
  area: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18M12 8v8M8 12h8",
  back: "M15 5l-7 7 7 7",
  bolt: "M13 3L5 14h6l-1 7 8-11h-6z",
  check: "M5 13l4 4 10-10",
  clock: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18M12 7v5l3 2",
  close: "M6 6l12 12M18 6L6 18",
  command: "M5 7l5 5-5 5M13 17h6",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  die: "M12 3l8 4.5v9L12 21l-8-4.5v-9zM12 8l4 7H8z",
  door: "M6 21V3h12v18M3 21h18M14 12h.01",
  edit: "M4 20l1-4L16 5l3 3L8 19zM14 7l3 3",
  eye: "M2 12s4-7 10-7 10 7 10 7-4 7-10 7S2 12 2 12M12 9a3 3 0 1 0 0 6 3 3 0 0 0 0-6",
  fit: "M4 9V4h5M20 9V4h-5M4 15v5h5M20 15v5h-5",
  forward: "M9 5l7 7-7 7",
  help: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18M9.5 9.5a2.5 2.5 0 1 1 2.5 2.5v1.5M12 17h.01",
  hidden: "M3 9s3 6 9 6 9-6 9-6M12 15v3M6 13l-2 3M18 13l2 3",
  list: "M9 6h11M9 12h11M9 18h11M4 6h.01M4 12h.01M4 18h.01",
  log: "M6 3h12v18H6zM9 8h6M9 12h6M9 16h3",
  map: "M3 6l6-2 6 2 6-2v14l-6 2-6-2-6 2zM9 4v14M15 6v14",
  minus: "M5 12h14",
  moon: "M20 14A8 8 0 1 1 10 4a7 7 0 0 0 10 10",
  next: "M5 5l9 7-9 7zM19 5v14",
  pause: "M8 5v14M16 5v14",
  person: "M12 4a4 4 0 1 0 0 8 4 4 0 0 0 0-8M4 21a8 7 0 0 1 16 0",
  play: "M7 4l13 8-13 8z",
  plus: "M12 5v14M5 12h14",
  previous: "M19 5l-9 7 9 7zM5 5v14",
  redo: "M15 5l5 5-5 5M20 10H9a5 5 0 0 0 0 10h3",
  spark: "M11 4l2 6 6 2-6 2-2 6-2-6-6-2 6-2zM19 3v4M17 5h4",
  sun: "M12 8a4 4 0 1 0 0 8 4 4 0 0 0 0-8M12 2v2M12 20v2M2 12h2M20 12h2M5 5l1 1M18 18l1 1M5 19l1-1M18 6l1-1",
  sword: "M20 4h-4L7 13l4 4 9-9zM5 11l8 8M8 16l-4 4",
  undo: "M9 5l-5 5 5 5M4 10h11a5 5 0 0 1 0 10h-3",
  upload: "M12 16V4M7 9l5-5 5 5M4 16v4h16v-4",
  wall: "M3 5h18v14H3zM3 12h18M12 5v7M8 12v7M16 12v7",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
