import { useRef } from "preact/hooks";
import { CardFace } from "../cards/CardFace";
import { cardName } from "../cards/suits";
import { useKey } from "../device/keys";
import { wasHeld } from "../device/slips";
import type { Card } from "../model";
import { classes } from "../parts/classes";
import { useSize } from "../parts/measuring";
import { useWords } from "../words";
import { allLike, goesAlong, type Held, including, toggled } from "./picking";
import { isSmall } from "./plan";
import { leastHeight, spread } from "./spread";

const FLICK_PX = 45;

interface Props {
  hand: Held[];
  picked: Held[];
  startAt: number;
  /** By the coach. */
  pointed: Card[];
  onPick: (picked: Held[]) => void;
  onLay: (picked: Held[]) => void;
}

/**
 * A hand that cards are picked from. A tap picks one, a long one all of its rank, and a flick
 * upwards lays it at once.
 */
export function Fan({ hand, picked, startAt, pointed, onPick, onLay }: Props) {
  const words = useWords();
  const area = useRef<HTMLElement>(null);
  const landing = useRef<PointerEvent | null>(null);
  const { width, height } = useSize(area);
  const needed = width && leastHeight(hand.length, width);
  const scrolls = needed > height + 1;
  const { card: cardWidth, lies } = spread(hand.length, width, Math.max(height, needed));

  const moveFocus = (step: number) => {
    const cards = Array.from(area.current?.querySelectorAll("button") ?? []);
    const at = cards.indexOf(document.activeElement as HTMLButtonElement);
    cards[at < 0 ? startAt : (at + step + cards.length) % cards.length]?.focus();
  };
  useKey("left", () => moveFocus(-1));
  useKey("right", () => moveFocus(1));
  useKey(picked.length ? "escape" : undefined, () => onPick([]));

  const cards = hand.map((held, index) => {
    const { x = 0, y = 0, degrees = 0 } = lies[index] ?? {};
    const { spot, card } = held;
    const order = picked.indexOf(held) + 1;
    const notes = [spot.fits && words("fits"), spot.new && words("new_card")];
    return (
      <button
        key={held.id}
        type="button"
        class={classes(
          "card",
          !(order || goesAlong(picked, held)) && spot.face,
          spot.new && "new",
          pointed.includes(card) && !order && "pointed",
        )}
        style={{ left: `${x}px`, top: `${y}px`, "--lean": `${degrees}deg` }}
        data-card={card}
        data-means={card}
        aria-pressed={order > 0}
        onClick={(click) => onPick(wasHeld(click) ? allLike(held, hand) : toggled(picked, held))}
        onPointerDown={(event) => {
          landing.current = event;
        }}
        // Only a touch stays with the card that it began on.
        onPointerUp={({ pointerId, pointerType, clientY }) => {
          const start = landing.current;
          const isOwn = start?.pointerId === pointerId && pointerType === "touch";
          if (isOwn && start.clientY - clientY > FLICK_PX) onLay(including(picked, held));
        }}
        onKeyDown={(event) => {
          if (event.key !== "Enter") return;
          event.preventDefault();
          if (!event.repeat) onLay(picked.length ? picked : [held]);
        }}
      >
        <CardFace card={card} small={isSmall(cardWidth)} />
        <span class="unseen">{[cardName(card, words), ...notes].filter(Boolean).join(", ")}</span>
        {order > 0 && picked.length > 1 && <span class="order">{order}</span>}
      </button>
    );
  });
  return (
    <section
      ref={area}
      class={classes("hand fan", scrolls && "scrolls")}
      style={{ "--card": `${cardWidth}px`, "--needed": `${needed}px` }}
      data-zone="hand"
      aria-label={words("hand")}
    >
      {width > 0 && cards}
    </section>
  );
}
