import type { Square } from "@spellclock/client";
import { useRef } from "preact/hooks";
import type { Point } from "./aimer";

const SLIP_PIXELS = 5;

/** What lay under the pointer when it went down. */
export interface Hit {
  creature?: string;
  wall?: string;
}

interface Handlers {
  canDrag(creature: string): boolean;
  /** The token is held this many pixels from where it was picked up. Undefined lets go of it. */
  drag(creature: string, by?: Point): void;
  drop(creature: string, by: Point): void;
  pan(by: Point): void;
  zoom(factor: number, pixel: Point): void;
  hover(pixel: Point): void;
  click(pixel: Point, hit: Hit, additive: boolean): void;
}

const between = (from: Point, to: Point): Square => [to[0] - from[0], to[1] - from[1]];

export function pixelOf(event: MouseEvent): Point {
  const { left, top } = (event.currentTarget as Element).getBoundingClientRect();
  return [event.clientX - left, event.clientY - top];
}

/** The token or wall that lies on top, below the glass. */
function drawnUnder({ clientX, clientY }: MouseEvent): SVGElement | null | undefined {
  return document.elementsFromPoint(clientX, clientY)[1]?.closest<SVGElement>("[data-creature], [data-wall]");
}

/** The glass takes on the tooltip and the cursor of what it covers. */
function reflect(glass: HTMLElement, drawn?: SVGElement | null) {
  glass.title = drawn?.querySelector("title")?.textContent ?? "";
  glass.toggleAttribute("data-over", !!drawn);
}

/**
 * Turns mouse, pen and touch into clicks, drags, pans and pinches. The handlers are for an empty element, the glass,
 * that lies over the drawing. Around it, they would make the browser chart each shape as a touch target in every frame.
 */
export function useGestures(on: Handlers) {
  const pointers = useRef(new Map<number, Point>()).current;
  const press = useRef<{ start: Point; hit: Hit; held?: string; moved?: boolean } | undefined>(undefined);

  function letGo() {
    if (press.current?.held) on.drag(press.current.held);
    press.current = undefined;
  }

  return {
    onPointerDown(event: PointerEvent) {
      if (event.button === 2) return;
      const start = pixelOf(event);
      const hit: Hit = { ...drawnUnder(event)?.dataset };
      (event.currentTarget as Element).setPointerCapture(event.pointerId);
      pointers.set(event.pointerId, start);
      letGo();
      if (pointers.size > 1) return;
      press.current = { start, hit, held: hit.creature && on.canDrag(hit.creature) ? hit.creature : undefined };
    },
    onPointerMove(event: PointerEvent) {
      const [last, pixel] = [pointers.get(event.pointerId), pixelOf(event)];
      if (!last) {
        reflect(event.currentTarget as HTMLElement, drawnUnder(event));
        return on.hover(pixel);
      }
      pointers.set(event.pointerId, pixel);
      const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
      if (other)
        return on.zoom(Math.hypot(...between(other, pixel)) / (Math.hypot(...between(other, last)) || 1), other);
      const now = press.current;
      if (now) now.moved ||= Math.hypot(...between(now.start, pixel)) > SLIP_PIXELS;
      if (now?.moved && now.held) on.drag(now.held, between(now.start, pixel));
      else if (!now || now.moved) on.pan(between(last, pixel));
    },
    onPointerUp(event: PointerEvent) {
      const [now, pixel] = [press.current, pixelOf(event)];
      pointers.delete(event.pointerId);
      letGo();
      if (now && !now.moved) on.click(pixel, now.hit, event.shiftKey || event.ctrlKey || event.metaKey);
      else if (now?.held) on.drop(now.held, between(now.start, pixel));
    },
    onPointerCancel(event: PointerEvent) {
      pointers.delete(event.pointerId);
      letGo();
    },
    // A tap may close the map, and the click that follows it would then press whatever lay below.
    onTouchEnd(event: TouchEvent) {
      if (event.cancelable) event.preventDefault();
    },
    onWheel(event: WheelEvent) {
      event.preventDefault();
      on.zoom(Math.exp(-Math.max(-100, Math.min(100, event.deltaY)) / 400), pixelOf(event));
    },
  };
}
