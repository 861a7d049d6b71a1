import { SmallCards } from "../cards/SmallCards";
import { Suited } from "../cards/suits";
import { useController } from "../controller";
import type { Result, ScoreRow, Screen } from "../model";
import { Avatar } from "../parts/Avatar";
import { classes } from "../parts/classes";
import { MoreOffers, Stage } from "../parts/Stage";
import { useWords } from "../words";
import { Standings } from "./Standings";
import { Podium, Tables } from "./Tables";

export function ResultStage({ screen, result }: { screen: Screen; result: Result }) {
  const [{ tv, use }, words] = [useController(), useWords()];
  const { banner, ending = "", note, hands = [], story = [] } = result;
  return (
    <Stage screen={screen} class="result">
      <div class={classes("outcome", banner && "won")}>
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
      <ul class="scores" aria-label={words("scores")}>
        {result.rows.map((row) => (
          <Score key={row.name} row={row} columns={result.columns} />
        ))}
      </ul>
      <MoreOffers screen={screen} offers={screen.offers} />
      <Tables tables={screen.tables} />
      {screen.standings && !tv && <Standings table={screen.standings} onUse={use} />}
      <ul class="shown-hands">
        {hands.map(({ name, cards, decisive }) => (
          <li key={name} class={classes(decisive && "decisive")}>
            <p>{name}</p>
            <SmallCards cards={cards} />
          </li>
        ))}
      </ul>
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
    <li class={classes("panel", row.stressed && "stressed")}>
      <div class="faces">
        {faces.map((face, index) => (
          <Avatar key={index} face={face} team={row.team} />
        ))}
      </div>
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
