import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { CardBack, CardFace } from "../cards/CardFace";
import { cardName } from "../cards/suits";
import { useController, verbOf } from "../controller";
import { keyCap } from "../device/keys";
import { pressedAt } from "../device/slips";
import type { Offer, Spot, Zone } from "../model";
import { classes } from "../parts/classes";
import { useSize } from "../parts/measuring";
import { memo } from "../parts/memo";
import { useWords } from "../words";
import { Place } from "./place";
import { GAP, isSmall, LEAST_PX, TALLNESS } from "./plan";

interface Props {
  zone: Zone;
  /** Of each card. */
  width: number;
  onUse: (offer: Offer) => void;
}

/** A row of places. Each keeps its element, and so the focus, while cards come and go. */
export function Spots({ zone, width, onUse }: Props) {
  const controller = useController();
  const { offers = [], pointed_cards: pointed = [] } = controller.seat.screen ?? {};
  const spots = (zone.spots ?? []).map((spot, index) => {
    const own = offers.find(({ id }) => id === verbOf(spot.offer));
    return (
      <SpotView
        key={index}
        spot={spot}
        caption={[own?.label, zone.caption].filter(Boolean).join(", ")}
        use={own && (own.available === false ? "refused" : "available")}
        small={isSmall(width)}
        isRace={zone.kind === "table"}
        pointed={zone.kind !== "pile" && pointed.some((card) => card === spot.card)}
        pending={controller.awaits(spot.offer)}
        onUse={onUse}
      />
    );
  });
  return <div class="spots">{spots}</div>;
}

/** A hand in which each card has a fixed place. */
export function SlottedHand({ zone, onUse }: Omit<Props, "width">) {
  const area = useRef<HTMLElement>(null);
  const { width, height } = useSize(area);
  const across = width / ((zone.spots?.length ?? 1) * (1 + GAP));
  const card = Math.max(LEAST_PX, Math.floor(Math.min(across, (height * 0.92) / TALLNESS)));
  return (
    <section
      ref={area}
      class={classes("hand slots", zone.stressed && "stressed")}
      style={{ "--card": `${card}px` }}
      data-zone="hand"
      aria-label={useWords()("hand")}
    >
      <Spots zone={zone} width={card} onUse={onUse} />
    </section>
  );
}

interface SpotProps {
  spot: Spot;
  caption: string;
  /** None for someone who only watches. */
  use: "available" | "refused" | undefined;
  pointed: boolean;
  small: boolean;
  /** A place that has just been emptied is still raced for. */
  isRace: boolean;
  pending: boolean;
  onUse: (offer: Offer) => void;
}

const SpotView = memo((props: SpotProps) => {
  const { spot, caption, use, pointed, small, isRace, pending, onUse } = props;
  const [controller, words] = [useController(), useWords()];
  const { card, offer, face } = spot;
  const [place] = useState(() => new Place());
  useLayoutEffect(() => place.show(offer, performance.now()), [place, offer]);
  const reach = (click: Event) => {
    const meant = place.meant(pressedAt(click));
    if (typeof meant === "string") controller.say(meant);
    else onUse(meant);
  };

  const isEmpty = !card && face !== "back";
  const name = card ? cardName(card, words) : isEmpty && words("empty");
  const label = [caption, name].filter(Boolean).join(", ");
  const look = classes(
    isEmpty ? "card vacant" : "card",
    face !== "back" && face,
    spot.new && "new",
    pointed && "pointed",
    pending && "pending",
  );
  const picture = card ? <CardFace card={card} small={small} /> : !isEmpty && <CardBack />;
  if (!offer || !use) {
    return (
      <span class={look} role="img" aria-label={label} data-card={card ?? undefined}>
        {picture}
      </span>
    );
  }
  return (
    <button
      type="button"
      class={classes(look, use)}
      data-card={card ?? undefined}
      data-do={verbOf(offer)}
      data-key={keyCap(offer.kind === "cards" ? offer.key : undefined)}
      data-means={isRace ? offer.id : JSON.stringify(offer.action)}
      data-race={isRace || undefined}
      data-repeats={offer.repeats || undefined}
      onClick={reach}
    >
      {picture}
      <span class="unseen">{label}</span>
    </button>
  );
});
