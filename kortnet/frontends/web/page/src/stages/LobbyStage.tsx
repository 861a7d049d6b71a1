import { useDesk, verbOf } from "../desk";
import type { Action, Lobby, Row, Screen } from "../model";
import { Avatar, teamLetter } from "../parts/Avatar";
import { Controls } from "../parts/Controls";
import { Icon, IconButton, type IconName } from "../parts/Icon";
import { OfferButton } from "../parts/OfferButton";
import { Scroller } from "../parts/Scroller";
import { Status } from "../parts/Status";
import { useWords } from "../words";
import { Standings } from "./Standings";

export function LobbyStage({ screen, lobby }: { screen: Screen; lobby: Lobby }) {
  const { tv } = useDesk();
  return (
    <main class="stage">
      <Scroller class="scroller lobby">
        <section>
          <h2>{lobby.seats_heading}</h2>
          <ul class="panel">
            {lobby.seats.map((row, seat) => (
              <SeatRow key={row.id} row={row} seat={seat} />
            ))}
          </ul>
          <p class="aside">{lobby.watchers}</p>
          <p class="aside">
            {lobby.invitation} <code>{lobby.join_line}</code> {lobby.notes}
          </p>
          {screen.standings && !tv && <Standings table={screen.standings} />}
        </section>
        <section>
          <h2>{lobby.settings_heading}</h2>
          <ul class="panel">
            {lobby.settings.map((row) => (
              <SettingRow key={row.id} row={row} />
            ))}
          </ul>
        </section>
      </Scroller>
      <Status screen={screen} />
      <Controls screen={screen} />
    </main>
  );
}

function SeatRow({ row, seat }: { row: Row; seat: number }) {
  const words = useWords();
  const person = (
    <>
      <Avatar name={row.label} team={row.team} seat={seat} />
      <span class="label">{row.label}</span>
      <span class="quiet">{row.value}</span>
      {row.team != null && (
        <span class={`chip team-${row.team}`}>{words("team", { team: teamLetter(row.team) })}</span>
      )}
    </>
  );
  if (!row.more && !row.offers?.length) return <li class="row">{person}</li>;
  return (
    <li>
      <details>
        <summary class="row">
          {person}
          <Icon name="down" />
        </summary>
        <p class="meaning">{row.meaning}</p>
        <div class="row tools">
          <Step row={row} action={row.less} icon="up" name="move_up" />
          <Step row={row} action={row.more} icon="down" name="move_down" />
          <RowOffers row={row} />
        </div>
      </details>
    </li>
  );
}

function SettingRow({ row }: { row: Row }) {
  const [desk, words] = [useDesk(), useWords()];
  const { options = [], typed } = row;
  const choosable = options.some(({ action }) => action);
  const meanings = [row.meaning, options.find(({ chosen }) => chosen)?.meaning];
  return (
    <li class="setting">
      <div class="row">
        <span class="label">{row.label}</span>
        {!choosable && (
          <div class={row.more ? "stepper" : ""}>
            <Step row={row} action={row.less} icon="left" name="previous" />
            {typed ? (
              <button
                type="button"
                class="value"
                aria-label={words("type_value", { name: row.label, value: row.value })}
                onClick={() => desk.run({ name: "type", value: typed })}
              >
                {row.value}
              </button>
            ) : (
              <span class="value">{row.value}</span>
            )}
            <Step row={row} action={row.more} icon="right" name="next" />
          </div>
        )}
      </div>
      {choosable && (
        <fieldset class="segments" aria-label={row.label}>
          {options.map(({ label, chosen, action }) => (
            <button
              key={label}
              type="button"
              data-do={verbOf(row)}
              aria-pressed={chosen}
              onClick={() => action && desk.seat.choose(action)}
            >
              {label}
            </button>
          ))}
        </fieldset>
      )}
      <p class="meaning">{meanings.filter(Boolean).join(" ")}</p>
      {Boolean(row.offers?.length) && (
        <div class="row tools">
          <RowOffers row={row} />
        </div>
      )}
    </li>
  );
}

interface StepProps {
  row: Row;
  action: Action | null | undefined;
  icon: IconName;
  name: string;
}

function Step({ row, action, icon, name }: StepProps) {
  const { seat } = useDesk();
  const label = useWords()(name, { name: row.label });
  if (!action) return null;
  return (
    <IconButton icon={icon} label={label} verb={verbOf(row)} onClick={() => seat.choose(action)} />
  );
}

function RowOffers({ row: { offers = [] } }: { row: Row }) {
  return (
    <>
      {offers.map((offer) => (
        <OfferButton key={offer.id} offer={offer} />
      ))}
    </>
  );
}
