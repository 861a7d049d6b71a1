import { useEffect } from "preact/hooks";
import { SmallCards } from "../cards/SmallCards";
import { Suited } from "../cards/suits";
import { useController } from "../controller";
import { useKey } from "../device/keys";
import type { Round, Screen, SeatCard } from "../model";
import { Avatar } from "../parts/Avatar";
import { classes } from "../parts/classes";
import { OfferButton } from "../parts/OfferButton";
import { Scroller } from "../parts/Scroller";
import { useNotice } from "../parts/Status";
import { Spots } from "../round/Spots";

const CARD_PX = 56;

/** A step of a round, on the table with all hands open. The controls stay put below it. */
export function ReplayStage({ screen, round }: { screen: Screen; round: Round }) {
  const [{ tv, seat, use }, notice] = [useController(), useNotice(screen)];
  const { seats = [], zones, story = [] } = round;
  const hands = seats.map((one, number) => <OpenHand key={number} seat={one} />);
  const far = Math.ceil(seats.length / 2);
  useKey("escape", () => seat.dismiss());
  useEffect(() => {
    document.querySelector(".open-hand.turn")?.scrollIntoView({ block: "nearest" });
  }, [round]);
  return (
    <main class="stage replay">
      <Scroller class="scroller" hasButton={!tv}>
        <div class="cloth" style={{ "--card": `${CARD_PX}px` }}>
          <ul>{hands.slice(0, far)}</ul>
          {zones.map((zone) => (
            <div key={zone.kind} data-zone={zone.kind}>
              <Spots zone={zone} width={CARD_PX} onUse={use} />
            </div>
          ))}
          <ul>{hands.slice(far).reverse()}</ul>
        </div>
      </Scroller>
      <div class="next-step">
        <p class="happened" aria-live="polite">
          <Suited text={notice?.text ?? story.join(" ")} /> <small>{screen.prompt.text}</small>
        </p>
        <div class="replay-controls">
          {!tv && screen.offers.map((offer) => <OfferButton key={offer.id} offer={offer} />)}
        </div>
      </div>
    </main>
  );
}

function OpenHand({ seat: { name, face, team, turn, hand } }: { seat: SeatCard }) {
  return (
    <li class={classes("open-hand", turn && "turn")}>
      <Avatar face={face} team={team} />
      <span class="name">{name}</span>
      <SmallCards cards={hand ?? []} />
    </li>
  );
}
