/** The frame of the pages outside the table. */

import type { ComponentChildren } from "preact";
import { SUIT_PATHS } from "../cards/suits";
import type { Seat } from "../link/seat";
import { classes } from "../parts/classes";
import { language, languages, setLanguage, useWords, wordsIn } from "../words";

const FAN = [
  { suit: "d", angle: -22 },
  { suit: "s", angle: 0 },
  { suit: "h", angle: 22 },
] as const;

export function EntryFrame({ seat, children }: { seat: Seat; children: ComponentChildren }) {
  const words = useWords();
  const { host, game, league } = seat.table ?? {};
  return (
    <main class={classes("entry", seat.summary && !seat.asksName && "brief")}>
      <header class="entry-sign">
        <svg viewBox="-75 -46 150 96" aria-hidden="true">
          {FAN.map(({ suit, angle }) => (
            <g key={suit} transform={`rotate(${angle} 0 100)`}>
              <rect x="-25" y="-38" width="50" height="72" rx="6" />
              <path
                d={`M0-2${SUIT_PATHS[suit]}`}
                transform="scale(1.2)"
                fill={`var(--ink-${suit})`}
              />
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
