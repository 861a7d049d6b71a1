import { useController, verbOf } from "../controller";
import type { Lobby, Row, Screen } from "../model";
import { Avatar, teamLetter } from "../parts/Avatar";
import { classes } from "../parts/classes";
import { Icon } from "../parts/Icon";
import { QrCode } from "../parts/QrCode";
import { MoreOffers, Stage } from "../parts/Stage";
import { Standings } from "../stages/Standings";
import { Tables } from "../stages/Tables";
import { useWords } from "../words";

/** The sheet of rules begins with the ready-made ones. */
const ELSEWHERE = ["preset"];
export const HAVE_A_PANEL = ["tournament", "league"];

/** Who is here, and the teams. The game's rules and each person's choices are one tap away. */
export function LobbyStage({ screen, lobby }: { screen: Screen; lobby: Lobby }) {
  const [controller, words] = [useController(), useWords()];
  const game = lobby.settings.find(({ id }) => id === "game");
  const choosing = game?.offers?.[0] ?? screen.offers.find(({ id }) => id === "help");
  const others = lobby.settings.filter(({ id }) => HAVE_A_PANEL.includes(id));
  const offers = screen.offers.filter(({ id }) => !ELSEWHERE.includes(id));
  return (
    <Stage screen={screen} class="lobby">
      {screen.invitation && !controller.tv && (
        <div class="own-invitation">
          <QrCode invitation={screen.invitation} />
          <p>{lobby.invitation}</p>
        </div>
      )}
      <h2>{lobby.seats_heading}</h2>
      <People lobby={lobby} />
      {lobby.watchers && <p class="meaning">{lobby.watchers}</p>}
      <div class="choices">
        {game && (
          <Choice
            label={game.label}
            value={game.value}
            verb={choosing?.id}
            onClick={() => choosing && controller.use(choosing)}
          />
        )}
        {lobby.rules_in_brief && (
          <Choice
            label={words("rules")}
            value={lobby.rules_in_brief}
            verb="rule"
            onClick={() => controller.open({ kind: "rules" })}
          />
        )}
        {others.map(({ id, label, value, note, offers: [offer] = [] }) =>
          offer || note ? (
            <Choice
              key={id}
              label={label}
              value={note || value}
              verb={verbOf(offer)}
              onClick={offer && (() => controller.use(offer))}
            />
          ) : null,
        )}
      </div>
      <MoreOffers screen={screen} offers={[...(lobby.me?.offers ?? []), ...offers]} />
      <Tables tables={screen.tables} />
      {screen.standings && !controller.tv && (
        <Standings table={screen.standings} onUse={controller.use} />
      )}
    </Stage>
  );
}

interface ChoiceProps {
  label: string;
  value: string;
  verb: string | undefined;
  onClick: (() => void) | undefined;
}

function Choice({ label, value, verb, onClick }: ChoiceProps) {
  const text = (
    <span>
      <small>{label}</small> <strong>{value}</strong>
    </span>
  );
  if (useController().tv || !onClick) return <p class="choice panel">{text}</p>;
  return (
    <button type="button" class="choice panel" data-do={verb} onClick={onClick}>
      {text}
      <Icon name="right" />
    </button>
  );
}

function People({ lobby: { seats, me } }: { lobby: Lobby }) {
  const words = useWords();
  const teams = [...new Set(seats.map(({ team }) => team))];
  const person = (row: Row) => <Person key={row.id} row={row} isMe={row.label === me?.label} />;
  if (teams[0] == null) return <ul class="people">{seats.map(person)}</ul>;
  return (
    <div class="teams">
      {teams.map((team) => (
        <section key={team} class={`team team-${team}`}>
          <h3>{words("team", { team: teamLetter(team ?? 0) })}</h3>
          <ul class="people">{seats.filter((row) => row.team === team).map(person)}</ul>
        </section>
      ))}
    </div>
  );
}

function Person({ row, isMe }: { row: Row; isMe: boolean }) {
  const [controller, words] = [useController(), useWords()];
  const look = classes("person", isMe && "me");
  const content = (
    <>
      <Avatar face={row.face} team={row.team} />
      <strong>{row.label}</strong>{" "}
      <small>{[isMe && words("you"), row.note].filter(Boolean).join(" · ")}</small>
    </>
  );
  const open = () => controller.open({ kind: "person", id: row.id });
  return (
    <li>
      {row.offers?.length ? (
        <button type="button" class={look} data-do="seat" data-means={row.id} onClick={open}>
          {content}
        </button>
      ) : (
        <div class={look}>{content}</div>
      )}
    </li>
  );
}
