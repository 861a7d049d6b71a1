import { Fanned } from "../cards/SmallCards";
import { useController } from "../controller";
import type { Lobby, Offer, Option, Row } from "../model";
import { Avatar, teamLetter } from "../parts/Avatar";
import { classes } from "../parts/classes";
import { Icon } from "../parts/Icon";
import { useWords } from "../words";

/** The people on two sides of a table, with partners straight across, and the games on it. */
export function LobbyTable({ lobby, addBot }: { lobby: Lobby; addBot: Offer | undefined }) {
  const { seats, me, games = [] } = lobby;
  const people = seats.map((row) => (
    <Person key={row.id} row={row} isMe={row.label === me?.label} />
  ));
  const hasTeams = seats[0]?.team != null;
  const far = people.slice(0, Math.ceil(people.length / 2));
  const near = people.slice(far.length);
  const isChosen = games.some(({ chosen }) => chosen);
  return (
    <section class="lobby-table" aria-label={lobby.seats_heading}>
      <ul class="people">
        {far}
        {addBot && hasTeams && <li aria-hidden="true" />}
      </ul>
      <div class="games">
        {games
          .filter(({ action, chosen }) => action || chosen || !isChosen)
          .map((game) => (
            <Game key={game.label} game={game} />
          ))}
      </div>
      <ul class="people">
        {hasTeams ? near : near.reverse()}
        {addBot && <FreeSeat key="free" offer={addBot} />}
      </ul>
    </section>
  );
}

function Game({ game: { label, meaning, chosen, action, cards = [] } }: { game: Option }) {
  const { seat, tv } = useController();
  const look = classes("game", chosen && "chosen");
  const content = (
    <>
      <Fanned cards={cards} />
      <strong class="game-name">{label}</strong> <small class="game-line">{meaning}</small>
    </>
  );
  if (tv || !action) return <div class={look}>{content}</div>;
  return (
    <button
      type="button"
      class={look}
      data-do="game"
      aria-pressed={chosen}
      onClick={() => seat.choose(action)}
    >
      {content}
    </button>
  );
}

export function Person({ row, isMe }: { row: Row; isMe: boolean }) {
  const [controller, words] = [useController(), useWords()];
  const look = classes("person", isMe && "me");
  const team = row.team != null && words("team", { team: teamLetter(row.team) });
  const note = [team, row.note].filter(Boolean).join(", ");
  const content = (
    <>
      <span class="head">
        <Avatar face={row.face} team={row.team} />
        {isMe && <Icon name="pencil" />}
      </span>
      <strong>{row.label}</strong> <small>{note || (isMe && words("you"))}</small>
    </>
  );
  if (controller.tv || !(isMe || row.offers?.length)) return <li class={look}>{content}</li>;
  const open = () => controller.open(isMe ? { kind: "me" } : { kind: "person", id: row.id });
  return (
    <li>
      <button
        type="button"
        class={look}
        data-do={isMe ? "name" : "seat"}
        data-means={row.id}
        onClick={open}
      >
        {content}
      </button>
    </li>
  );
}

function FreeSeat({ offer }: { offer: Offer }) {
  const [{ use }, words] = [useController(), useWords()];
  return (
    <li class="free">
      <button
        type="button"
        class="person"
        aria-label={offer.label}
        data-do="bot"
        data-key={offer.key}
        data-repeats
        onClick={() => use(offer)}
      >
        <span class="head">
          <Icon name="plus" />
        </span>
        <strong>{words("free_seat")}</strong> <small />
      </button>
    </li>
  );
}
