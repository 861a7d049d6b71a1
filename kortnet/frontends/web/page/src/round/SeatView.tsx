import { Suited } from "../cards/suits";
import { verbOf } from "../controller";
import { keyCap } from "../device/keys";
import type { Offer, SeatCard } from "../model";
import { Avatar, teamLetter } from "../parts/Avatar";
import { classes } from "../parts/classes";
import { memo } from "../parts/memo";
import { useWords } from "../words";
import { type Box, placed } from "./plan";

interface Props {
  seat: SeatCard;
  number: number;
  /** Where it is on the felt. My own is not there. */
  box?: Box;
  /** Whether the number of cards matters. */
  counted?: boolean | undefined;
  isPartner?: boolean;
  signals?: boolean;
  /** What choosing it does, while a seat is to be chosen. */
  offer?: Offer | null | undefined;
  onUse?: (offer: Offer) => void;
}

/** A face, a name, and only what is worth knowing about them now. */
export const SeatView = memo((props: Props) => {
  const { seat, number, box, counted, isPartner, signals, offer, onUse } = props;
  const words = useWords();
  const { name, team, link, face, doing } = seat;
  const isAbsent = link.tone === "warning";
  const trouble = isAbsent || link.tone === "urgent" ? link : undefined;
  const role = isPartner ? { text: words("partner"), tone: "quiet" } : undefined;
  const lasting = seat.out ? { text: seat.out, tone: "quiet" } : trouble;
  const caption = doing && doing.tone !== "quiet" ? doing : (lasting ?? doing ?? role);
  return (
    <div
      class={classes(
        "seat",
        seat.turn && "turn",
        isPartner && "partner",
        (Boolean(seat.out) || isAbsent) && "absent",
      )}
      style={box && placed(box)}
      data-seat={number}
    >
      <div class="head">
        <Avatar face={face} team={team} />
        {signals && <span class="star" role="img" aria-label={words("signals")} />}
        {seat.points ? <span class="score">{seat.score}</span> : null}
        {seat.handicap && <span class="handicap">{seat.handicap}</span>}
        {counted && !seat.out && (
          <span class="count" role="img" aria-label={words("cards_held", { count: seat.cards })}>
            {seat.cards}
          </span>
        )}
      </div>
      <p class="name">{name}</p>
      {team != null && <span class="unseen">{words("team", { team: teamLetter(team) })}</span>}
      {caption && (
        <p class={face?.gesture ? "unseen" : `doing said-${caption.tone ?? "plain"}`}>
          <Suited text={caption.text} />
        </p>
      )}
      {offer && (
        <button
          type="button"
          class="target"
          aria-label={`${offer.label}: ${name}`}
          data-do={verbOf(offer)}
          data-key={keyCap(offer.key)}
          onClick={() => onUse?.(offer)}
        />
      )}
    </div>
  );
});
