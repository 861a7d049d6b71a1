import { Suited } from "../cards/suits";
import type { Screen } from "../model";
import { QrCode } from "../parts/QrCode";
import { Scroller } from "../parts/Scroller";
import { useWords } from "../words";
import { Standings } from "./Standings";

const LINES_SHOWN = 2;
const RANKS_SHOWN = 6;

/** Beside the table on a television: the way in, the standings or the closest races, and the talk. */
export function Sidebar({ screen }: { screen: Screen }) {
  const { invitation, margins = [], feed, standings } = screen;
  const words = useWords();
  return (
    <aside class="sidebar">
      {invitation && (
        <section>
          <h2>{words("scan")}</h2>
          <QrCode invitation={invitation} />
        </section>
      )}
      <Scroller class="scroller">
        {standings ? (
          <Standings table={{ ...standings, rows: standings.rows.slice(0, RANKS_SHOWN) }} />
        ) : (
          <Lines heading={words("races")} lines={margins} />
        )}
        <Lines heading={words("chat")} lines={feed.chat ?? []} />
      </Scroller>
    </aside>
  );
}

function Lines({ heading, lines }: { heading: string; lines: string[] }) {
  if (lines.length === 0) return null;
  return (
    <section class="talk">
      <h2>{heading}</h2>
      <ul>
        {lines
          .slice(-LINES_SHOWN)
          .reverse()
          .map((line, index) => (
            <li key={index}>
              <Suited text={line} />
            </li>
          ))}
      </ul>
    </section>
  );
}
