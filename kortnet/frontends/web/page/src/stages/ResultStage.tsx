import { SmallCards } from "../cards/SmallCards";
import { Suited } from "../cards/suits";
import { useDesk } from "../desk";
import type { Result, ScoreRow, Screen } from "../model";
import { Avatar } from "../parts/Avatar";
import { Controls } from "../parts/Controls";
import { classes } from "../parts/classes";
import { Scroller } from "../parts/Scroller";
import { Status } from "../parts/Status";
import { useWords } from "../words";
import { ColumnHeads } from "./ColumnHeads";
import { Standings } from "./Standings";

export function ResultStage({ screen, result }: { screen: Screen; result: Result }) {
  const [{ tv }, words] = [useDesk(), useWords()];
  const { banner, ending = "", note, hands = [], story = [] } = result;
  return (
    <main class="stage">
      <Scroller
        class={classes(
          "scroller result",
          (result.rows.length > 4 || hands.length > 4) && "long",
          (result.rows.length > 6 || hands.length > 6) && "longer",
        )}
      >
        <div class={classes("outcome", banner && "won")}>
          {banner && <Crown />}
          <h2>
            <Suited text={banner || ending} />
          </h2>
          {[banner ? ending : "", ...story, note].filter(Boolean).map((line = "") => (
            <p key={line}>
              <Suited text={line} />
            </p>
          ))}
        </div>
        <div class="panel">
          <table class="scores">
            <thead>
              <tr>
                <th scope="col">
                  <span class="unseen">{words("players")}</span>
                </th>
                <ColumnHeads columns={result.columns} />
              </tr>
            </thead>
            <tbody>
              {result.rows.map((row, seat) => (
                <Score key={row.name} row={row} seat={seat} />
              ))}
            </tbody>
          </table>
        </div>
        {screen.standings && !tv && <Standings table={screen.standings} />}
        <ul class="shown-hands">
          {hands.map(({ name, cards, decisive }) => (
            <li key={name} class={classes(decisive && "decisive")}>
              <SmallCards cards={cards} />
              <p>{name}</p>
            </li>
          ))}
        </ul>
      </Scroller>
      <Status screen={screen} />
      <Controls screen={screen} />
    </main>
  );
}

function Score({ row, seat }: { row: ScoreRow; seat: number }) {
  const { cards = [] } = row;
  return (
    <tr class={classes(row.stressed && "stressed")}>
      <th scope="row">
        <div class="who">
          <Avatar name={row.name} team={row.team} seat={seat} />
          <span>
            {row.name} {row.mark && <small class={row.mark.tone}>{row.mark.text}</small>}
          </span>
          {cards.length > 0 && <SmallCards cards={cards} />}
        </div>
      </th>
      {row.cells.map((cell, column) => (
        <td key={column}>{cell}</td>
      ))}
    </tr>
  );
}

function Crown() {
  return (
    <svg class="crown" viewBox="0 0 48 36" aria-hidden="true">
      <path d="M7 28 2 7l13 10 9-16 9 16L46 7l-5 21zM7 31h34v4H7z" />
    </svg>
  );
}
