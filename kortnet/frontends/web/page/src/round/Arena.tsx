import { useMemo, useRef } from "preact/hooks";
import { SuitMark } from "../cards/suits";
import type { Felt, Offer, Round, Screen, Zone } from "../model";
import { Countdown } from "../parts/Countdown";
import { classes } from "../parts/classes";
import { useSize } from "../parts/measuring";
import { useWords } from "../words";
import { LEAST_PX, leastHeight, placed, planTable } from "./plan";
import { SeatView } from "./SeatView";
import { Spots } from "./Spots";

interface Props {
  round: Round;
  screen: Screen;
  /** The offer that waits for a seat to be chosen. */
  aiming: Offer | undefined;
  onUse: (offer: Offer) => void;
}

/** The felt with what lies on it, and the others round it. */
export function Arena({ round, screen, aiming, onUse }: Props) {
  const [words, { me }] = [useWords(), screen];
  const { felt, moment, seats = [] } = round;
  const myTeam = me === null ? null : seats[me]?.team;
  const zones = round.zones.filter(({ kind }) => kind !== "hand");
  const places = zones.reduce((sum, zone) => sum + (zone.spots?.length || 1), 0);
  const lines = [felt.banner, felt.footer, zones.some((zone) => zone.caption)].filter(
    Boolean,
  ).length;
  // Someone who only watches has the first seats at the near side.
  const near = me === null ? Math.max(1, Math.floor(seats.length / 3)) : 0;
  const others = seats.length - (near || 1);

  const area = useRef<HTMLElement>(null);
  const size = useSize(area);
  const [plan, least] = useMemo(() => {
    const wanted = { near, others, places, lines };
    return [planTable(size, wanted), leastHeight(size.width, wanted)];
  }, [size, near, others, places, lines]);
  const card = Math.max(LEAST_PX, plan.card);
  const sizes = {
    "--card": `${card}px`,
    "--face": `${plan.face}px`,
    "--text": `${plan.text}px`,
    minHeight: `${least}px`,
  };
  return (
    <section
      ref={area}
      class={classes("arena", felt.state, near > 0 && "watched")}
      style={sizes}
      aria-label={words("table")}
    >
      <div class="felt" />
      {plan.seats.map((box, step) => {
        const number = ((me ?? -1) + 1 + step) % seats.length;
        const seat = seats[number];
        return (
          seat && (
            <SeatView
              key={number}
              seat={seat}
              number={number}
              box={box}
              counted={round.counts_cards}
              isPartner={myTeam != null && seat.team === myTeam}
              signals={screen.signal_from === number}
              offer={aiming?.at_seats?.[number]}
              onUse={onUse}
            />
          )
        );
      })}
      <div class="middle" style={placed(plan.middle)}>
        {felt.banner && <p class="felt-banner">{felt.banner}</p>}
        <div class="zones">
          {zones.map((zone) => (
            <ZoneView key={zone.kind} zone={zone} width={card} onUse={onUse} />
          ))}
          {moment && (
            <p key={moment.serial} class={`moment is-${moment.kind}`} aria-hidden="true">
              <b>{moment.sign}</b> {moment.text}
            </p>
          )}
        </div>
        {felt.footer && <Footer felt={felt} />}
      </div>
    </section>
  );
}

function Footer({ felt: { footer, deadline, countdown } }: { felt: Felt }) {
  const isUrgent = footer?.tone === "urgent";
  return (
    <p class={classes("felt-footer", isUrgent && "urgent")}>
      {(isUrgent || deadline == null) && footer?.text}{" "}
      {deadline != null && (
        <Countdown deadline={deadline} text={(!isUrgent && countdown) || "{seconds}"} />
      )}
    </p>
  );
}

interface ZoneProps {
  zone: Zone;
  width: number;
  onUse: (offer: Offer) => void;
}

function ZoneView({ zone, width, onUse }: ZoneProps) {
  return (
    <div class={classes("zone", zone.stressed && "stressed")} data-zone={zone.kind}>
      {zone.suit ? (
        <div class="token">
          <SuitMark key={zone.suit} suit={zone.suit} />
        </div>
      ) : (
        <Spots zone={zone} width={width} onUse={onUse} />
      )}
      {zone.caption && <p class="caption">{zone.caption}</p>}
    </div>
  );
}
