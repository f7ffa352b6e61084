import type { Told, ToldRoll } from "@spellclock/client";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { Icon } from "../kit/Icon";
import { memo } from "../kit/memo";
import { Empty, Panel } from "../kit/Panel";
import type { Events } from "../table/events";

const NEAR_THE_END = 40;

/** The latest events. It follows new ones, unless the reader has scrolled back. */
export function Log({ log }: { log: Events }) {
  const box = useRef<HTMLDivElement>(null);
  const following = useRef(true);
  const follow = () => following.current && box.current?.scrollTo(0, box.current.scrollHeight);
  useLayoutEffect(() => void follow(), [log]);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(follow);
    observer.observe(box.current as Element);
    return () => observer.disconnect();
  }, []);
  const lines = useMemo(
    () => log.events.map((event, index) => <Line key={log.dropped + index} event={event} />),
    [log],
  );
  return (
    <Panel title="Log" class="log">
      <div
        ref={box}
        class="scroller"
        role="log"
        aria-label="Events"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls by keyboard.
        tabIndex={0}
        onScroll={({ currentTarget: { scrollHeight, scrollTop, clientHeight } }) => {
          following.current = scrollHeight - scrollTop - clientHeight < NEAR_THE_END;
        }}
      >
        {log.dropped > 0 && <p class="event muted">Earlier events are in the replay.</p>}
        {lines}
        {!lines.length && <Empty icon="log">What happens is told here, with every roll.</Empty>}
      </div>
    </Panel>
  );
}

export const Line = memo(({ event }: { event: Told }) => {
  const { type, text, rolls } = event;
  if (!rolls) {
    return (
      <p class="event" data-type={type}>
        {text}
      </p>
    );
  }
  return (
    <details class="event" data-type={type}>
      <summary>
        {text} <Icon name="die" />
      </summary>
      {rolls.map((roll, index) => (
        <Arithmetic key={index} roll={roll} />
      ))}
    </details>
  );
});

function Arithmetic({ roll: { why, formula, dice, total, typed } }: { roll: ToldRoll }) {
  return (
    <div class="roll">
      <span class="muted">{why}:</span> {formula}
      {dice.map(([sides, face], index) => (
        <span key={index} class="die" title={`d${sides}`}>
          {face}
        </span>
      ))}
      = <b>{total}</b> {typed && <span class="muted">(real dice)</span>}
    </div>
  );
}
