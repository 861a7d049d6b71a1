import { SmallCards } from "../cards/SmallCards";
import { Suited } from "../cards/suits";
import { useController } from "../controller";
import type { Result, ScoreRow, Screen } from "../model";
import { Faces } from "../parts/Avatar";
import { classes } from "../parts/classes";
import { MoreOffers, Stage } from "../parts/Stage";
import { useWords } from "../words";
import { Standings } from "./Standings";
import { SaveStandings } from "./saving";
import { Podium, Tables } from "./Tables";

export function ResultStage({ screen, result }: { screen: Screen; result: Result }) {
  const [{ tv, use, seat }, words] = [useController(), useWords()];
  const { banner, ending = "", note, hands = [], story = [] } = result;
  const [place, following] = screen.my_standing ?? [];
  const hasRoom = !tv && (screen.standings || screen.tables?.[0]);
  return (
    <Stage screen={screen} class="result">
      <div class="column headline">
        {place && (
          <p class="my-standing panel">
            <strong>{place}</strong> {following}
          </p>
        )}
        <div class={classes("outcome cloth", banner && "won")}>
          <h2>
            {banner && <Crown />}
            <Suited text={banner || ending} />
          </h2>
          {[banner ? ending : "", ...story, note].filter(Boolean).map((line = "") => (
            <p key={line}>
              <Suited text={line} />
            </p>
          ))}
        </div>
        <Podium steps={screen.podium} />
        {screen.podium?.[0] && <SaveStandings seat={seat} />}
      </div>
      <div class="column main">
        <ul class="scores" aria-label={words("scores")}>
          {result.rows.map((row) => (
            <Score key={row.name} row={row} columns={result.columns} />
          ))}
        </ul>
        <MoreOffers screen={screen} offers={screen.offers} />
      </div>
      {hasRoom && (
        <div class="column">
          <Tables tables={screen.tables} />
          {screen.standings && <Standings table={screen.standings} onUse={use} />}
        </div>
      )}
      {hands.length > 0 && (
        <ul class="column shown-hands">
          {hands.map(({ name, cards, decisive }) => (
            <li key={name} class={classes(decisive && "decisive")}>
              <p>{name}</p>
              <SmallCards cards={cards} />
            </li>
          ))}
        </ul>
      )}
    </Stage>
  );
}

/** A name and a total, and under them how it came about: only the figures that are not nought. */
function Score({ row, columns }: { row: ScoreRow; columns: string[] }) {
  const { cards = [], faces = [], cells } = row;
  const working = cells
    .slice(0, -1)
    .flatMap((cell, column) => (cell && cell !== "0" ? [`${columns[column]} ${cell}`] : []));
  return (
    <li class={classes("panel", row.mine && "stressed")}>
      <span class="place">{row.place}</span>
      <Faces faces={faces} team={row.team} />
      <div class="who">
        <p>
          <strong>{row.name}</strong>{" "}
          {row.mark && <small class={row.mark.tone}>{row.mark.text}</small>}
        </p>
        <p class="working">{working.join(" · ")}</p>
      </div>
      <p class="total">
        <small>{columns[columns.length - 1]}</small> {cells[cells.length - 1]}
      </p>
      {cards.length > 0 && <SmallCards cards={cards} />}
    </li>
  );
}

function Crown() {
  return (
    <svg class="crown" viewBox="0 0 48 36" aria-hidden="true">
      <path d="M7 28 2 7l13 10 9-16 9 16L46 7l-5 21zM7 31h34v4H7z" />
    </svg>
  );
}
