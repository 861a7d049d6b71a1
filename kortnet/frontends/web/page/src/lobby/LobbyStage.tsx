import { useController, verbOf } from "../controller";
import type { Lobby, Row, Screen } from "../model";
import { Icon } from "../parts/Icon";
import { QrCode } from "../parts/QrCode";
import { MoreOffers, Stage } from "../parts/Stage";
import { Standings } from "../stages/Standings";
import { Tables } from "../stages/Tables";
import { useWords } from "../words";
import { LobbyTable, Person } from "./LobbyTable";

/** They are on the table, behind a bot's face or in the sheet of rules. */
const ELSEWHERE = ["game", "bot", "remove", "preset"];
export const HAVE_A_PANEL = ["tournament", "league"];

/** Who is here, and what they will play. The rules and each person's choices are one tap away. */
export function LobbyStage({ screen, lobby }: { screen: Screen; lobby: Lobby }) {
  const [controller, words] = [useController(), useWords()];
  const { tv } = controller;
  const { me, seats, settings } = lobby;
  const isSeated = seats.some(({ label }) => label === me?.label);
  const addBot = screen.offers.find(({ id }) => id === "bot");
  // The games on the table are the way to choose one.
  const steps = { ...screen, offers: screen.offers.filter(({ id }) => id !== "game") };
  return (
    <Stage screen={steps} class="lobby">
      {screen.invitation && !tv && (
        <div class="column own-invitation">
          <QrCode invitation={screen.invitation} />
          <p>{lobby.invitation}</p>
        </div>
      )}
      <div class="column main">
        <LobbyTable lobby={lobby} addBot={tv ? undefined : addBot} />
        {lobby.watchers && (
          <div class="onlookers">
            {me && !isSeated && !tv && (
              <ul>
                <Person row={me} isMe />
              </ul>
            )}
            <p class="meaning">{lobby.watchers}</p>
          </div>
        )}
        {settings
          .filter(({ more, options }) => !tv && more && options?.[0])
          .map((row) => (
            <Ways key={row.id} row={row} />
          ))}
        <div class="choices">
          {lobby.rules_in_brief && (
            <Choice
              label={words("rules")}
              value={lobby.rules_in_brief}
              verb="rule"
              onClick={() => controller.open({ kind: "rules", scrolled: { top: 0 } })}
            />
          )}
          {settings
            .filter(({ id, note, more }) => HAVE_A_PANEL.includes(id) && (note || more))
            .map(({ id, label, value, note, offers: [offer] = [] }) => (
              <Choice
                key={id}
                label={label}
                value={note || value}
                verb={verbOf(offer)}
                onClick={offer && (() => controller.use(offer))}
              />
            ))}
        </div>
        <MoreOffers
          screen={screen}
          offers={screen.offers.filter(({ id }) => !ELSEWHERE.includes(id))}
        />
      </div>
      {!tv && (screen.standings || screen.tables?.[0]) && (
        <div class="column">
          <Tables tables={screen.tables} />
          {screen.standings && <Standings table={screen.standings} onUse={controller.use} />}
        </div>
      )}
    </Stage>
  );
}

/** A rule that makes the game another one is chosen here, in plain sight. */
function Ways({ row: { label, options = [] } }: { row: Row }) {
  const { seat } = useController();
  return (
    <div class="ways">
      <fieldset class="segments" aria-label={label}>
        {options.map(({ label, chosen, action }) => (
          <button
            key={label}
            type="button"
            aria-pressed={chosen}
            onClick={() => action && seat.choose(action)}
          >
            {label}
          </button>
        ))}
      </fieldset>
      <p class="meaning">{options.find(({ chosen }) => chosen)?.meaning}</p>
    </div>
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
