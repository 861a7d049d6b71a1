import { useCallback, useRef, useState } from "preact/hooks";
import { Suited } from "../cards/suits";
import { useController, useCues } from "../controller";
import { useKey } from "../device/keys";
import type { Offer, Prompt, Round, Screen } from "../model";
import { ButtonRow } from "../parts/ButtonRow";
import { memo } from "../parts/memo";
import { stressOf } from "../parts/OfferButton";
import { Status } from "../parts/Status";
import { useWords, type Words } from "../words";
import { Arena } from "./Arena";
import { Fan } from "./Fan";
import { Flights } from "./Flights";
import { goesAlong, type Held, heldIn, stillHeld } from "./picking";
import { SeatView } from "./SeatView";
import { SlottedHand } from "./Spots";

export function RoundStage({ screen, round }: { screen: Screen; round: Round }) {
  const [controller, words] = [useController(), useWords()];
  const { me, offers } = screen;
  const zone = round.zones.find(({ kind }) => kind === "hand");
  const laying = offers.find((offer) => offer.takes_cards);
  const hand = heldIn(laying ? (zone?.spots ?? []) : []);

  const [pickedIds, setPickedIds] = useState<string[]>([]);
  const picked = stillHeld(pickedIds, hand);
  const pick = (cards: Held[]) => setPickedIds(cards.map(({ id }) => id));
  const pickByHand = (cards: Held[]) => {
    controller.hideNotice();
    pick(cards);
  };
  const isReady = picked.some(({ spot }) => spot.fits);
  useCues(({ kind, seat, cards = [] }) => {
    if (kind === "pick") pick(heldIn(cards.map((card) => ({ card }))));
    else if (kind === "from_seat" && seat === me) pick([]);
  });

  const [aimingId, setAimingId] = useState("");
  const aiming = offers.find(({ id }) => id === aimingId);
  useKey(aiming && "escape", () => setAimingId(""));

  const use = useSteady((offer: Offer, chosen: Held[] = picked) => {
    setAimingId(offer.asks_whom && offer.id !== aimingId ? offer.id : "");
    const cards = offer.takes_cards ? chosen.map(({ card }) => card) : [];
    if (offer.id === GESTURES) controller.open({ kind: "gestures" });
    else if (offer.takes_cards && cards.length === 0) controller.say("pick_first");
    else controller.use(offer, cards);
  });
  const lay = (cards: Held[]) => {
    pick(cards);
    if (laying) use(laying, cards);
  };

  let prompt: Prompt = screen.prompt;
  if (aiming) prompt = { text: `${aiming.asks_whom} ${words("tap_seat")}`, tone: "urgent" };
  else if (laying && prompt.offers?.includes(laying.id)) {
    const mateFits = hand.some((one) => one.spot.fits && goesAlong(picked, one));
    const stuck = mateFits ? "tap_its_mate" : "tap_another";
    const steps = ["tap_card", "tap_lay", "last_on_top"];
    const next = picked.length && !isReady ? stuck : steps[Math.min(picked.length, 2)];
    const hasMates = picked.length === 1 && hand.filter((one) => goesAlong(picked, one)).length > 1;
    const how = `${words(next ?? "")} ${hasMates ? words("hold_for_all") : ""}`;
    prompt = { ...prompt, text: hasMates ? how : `${prompt.text} ${how}`.trim() };
  }
  const { rows, beside } = buttonsOf(controller.tv ? [] : offers, aiming, words);
  const mine = me === null ? undefined : round.seats?.[me];
  return (
    // A clicked button must not keep the focus: Space would then press it again, and not pass.
    <main class="round" onMouseDown={(event) => event.preventDefault()}>
      <div class="cards-side">
        <Arena round={round} screen={screen} aiming={aiming} onUse={use} />
        {zone && laying && (
          <Fan
            hand={hand}
            picked={picked}
            startAt={zone.start_at ?? 0}
            pointed={screen.pointed_cards ?? []}
            onPick={pickByHand}
            onLay={lay}
          />
        )}
        {zone && !laying && <SlottedHand zone={zone} onUse={use} />}
      </div>
      <div class="thumb-side">
        <Status screen={screen} prompt={prompt} offers={beside}>
          {mine && me !== null && <SeatView seat={mine} number={me} />}
        </Status>
        {rows.map((row, index) => (
          <ButtonRow
            key={index}
            offers={row}
            // Until a card that fits is picked, the coach points at the cards.
            stress={({ id, takes_cards }) =>
              takes_cards && !isReady ? undefined : stressOf(screen, id)
            }
            // While aiming, b for "Bo" must not cost a point.
            keyed={({ id, kind }) => !aiming || id === aiming.id || kind === "main"}
            onUse={use}
          />
        ))}
      </div>
      {!controller.tv && <Story lines={round.story} />}
      <Flights />
    </main>
  );
}

/** Beside the table, where there is room. A screen reader has the live log. */
const Story = memo(({ lines = [] }: { lines: string[] | undefined }) => (
  <ul class="story" aria-hidden="true">
    {lines.map((line, index) => (
      <li key={index}>
        <Suited text={line} />
      </li>
    ))}
  </ul>
));

const GESTURES = "gesture";

/** The gestures fold into one button. Calls come last, with harmless ones before the cards. */
function buttonsOf(offers: Offer[], aiming: Offer | undefined, words: Words) {
  const steady = offers.filter((offer) => !offer.occasional);
  const hasGestures = steady.some(({ kind }) => kind === "gesture");
  const moves = steady.filter(
    ({ kind = "move", id }) =>
      ["move", "main"].includes(kind) && !(hasGestures && id === "propose"),
  );
  if (hasGestures) moves.unshift({ id: GESTURES, label: words("gestures"), key: "e" });
  const calls = steady
    .filter(({ kind }) => kind === "call")
    .map((offer) => (offer.asks_whom ? { ...offer, on: offer === aiming } : offer));
  const occasional = offers.filter((offer) => offer.occasional);
  const rows = [moves.length ? moves : occasional, calls].filter((row) => row.length > 0);
  return { rows, beside: moves.length ? occasional : [] };
}

/** The same function at every redraw, so that the cards and seats that get it need none. */
function useSteady<Given extends unknown[]>(act: (...given: Given) => void) {
  const latest = useRef(act);
  latest.current = act;
  return useCallback((...given: Given) => latest.current(...given), []);
}
