/** The frame of the pages outside the table. */

import type { ComponentChildren } from "preact";
import type { Seat } from "../link/seat";
import { classes } from "../parts/classes";
import { language, languages, setLanguage, useWords, wordsIn } from "../words";

const HEART = "M0 9C-13 0-10-9-5-9-2-9 0-7 0-4 0-7 2-9 5-9 10-9 13 0 0 9Z";
const DIAMOND = "M0-11Q3-5 8 0 3 5 0 11-3 5-8 0-3-5 0-11Z";
const SPADE = "M0-11C13-2 10 6 5 6Q2 6 1 4 1 8 4 10H-4Q-1 8-1 4-2 6-5 6C-10 6-13-2 0-11Z";
const FAN = [
  { pip: DIAMOND, ink: "d", angle: -22 },
  { pip: SPADE, ink: "s", angle: 0 },
  { pip: HEART, ink: "h", angle: 22 },
];

export function EntryFrame({ seat, children }: { seat: Seat; children: ComponentChildren }) {
  const words = useWords();
  const { host, game, league } = seat.table ?? {};
  return (
    <main class={classes("entry", seat.summary && !seat.asksName && "brief")}>
      <header class="entry-sign">
        <svg viewBox="-75 -46 150 96" aria-hidden="true">
          {FAN.map(({ pip, ink, angle }) => (
            <g key={ink} transform={`rotate(${angle} 0 100)`}>
              <rect x="-25" y="-38" width="50" height="72" rx="6" />
              <path d={pip} transform="translate(0 -2) scale(1.2)" fill={`var(--ink-${ink})`} />
            </g>
          ))}
        </svg>
        <h1>{host ? words("link_whose_table", { who: host }) : "kortnet"}</h1>
        {game && seat.asksName && <p>{game}</p>}
        {league && <p>{words("link_league", { league })}</p>}
      </header>
      <div class="entry-body">
        {children}
        <footer>
          <select
            aria-label={words("link_language")}
            value={language()}
            onChange={(event) => setLanguage(event.currentTarget.value)}
          >
            {languages().map((code) => (
              <option key={code} value={code} lang={code}>
                {wordsIn(code)("language")}
              </option>
            ))}
          </select>
          {seat.asksName && !seat.table?.own && (
            <a href={`/tv${location.hash}`}>{words("link_television")}</a>
          )}
        </footer>
      </div>
    </main>
  );
}
