export { Board, type Grid, type Pixel, type Ruling } from "./board";
export { type Action, Controller, type Gesture, type PanelController, type Status } from "./controller";
export { digest, same } from "./links";
export type { Badge, Marks, Patch } from "./marks";
export { outline, type Ring } from "./outline";
export { Interrupted } from "./sync/pass";
export type * from "./tabletop";
export { showPanel } from "./ui/TabletopPanel";
