/** What only a television shows: the whole room, and the column beside every stage. */

import { useEffect, useRef, useState } from "preact/hooks";
import { Suited } from "../cards/suits";
import type { LeagueTable, ScoreRow, Screen } from "../model";
import { Faces } from "../parts/Avatar";
import { classes } from "../parts/classes";
import { useFittedText, useSize } from "../parts/measuring";
import { QrCode } from "../parts/QrCode";
import { useWords } from "../words";
import { Podium, Tables } from "./Tables";

const LINES_SHOWN = 2;
const STANDINGS_MS = 10_000;
const PAGE_MS = 6000;
const ROW_EM = 1.7;
const LETTERS_IN_A_LINE = 14;
const MOST_IN_A_COLUMN = 11;
/** The second column, in a league and in a tournament. */
const WINS_OR_POINTS = 1;
const CONFETTI = Array.from({ length: 36 }, (_, at) => at);

/** After a sitting the standings come first, and then who sits where. */
export function RoomStage({ screen }: { screen: Screen }) {
  const { tables = [], podium = [], standings, prompt, title } = screen;
  const stage = useRef<HTMLDivElement>(null);
  const isDrawn = tables.length > 0 && tables.every(({ players }) => !players[0]?.cells[0]);
  const showsRanks = useForAWhile(isDrawn && standings ? title.join() : "") && standings;
  const names = tables.map(({ players, queue }) => [
    players.map(({ name, cells, mark }) => [name, cells.length, mark]),
    queue,
  ]);
  useFittedText(stage, JSON.stringify([names, podium, showsRanks]));
  return (
    <main class="stage overview">
      <div class="filled">
        <div ref={stage}>
          {podium.length > 0 ? (
            <Podium steps={podium} />
          ) : showsRanks ? (
            <Ranks rows={showsRanks.rows} inColumn={MOST_IN_A_COLUMN} moving />
          ) : (
            <Tables tables={tables} />
          )}
        </div>
      </div>
      <p class={classes("overview-prompt", prompt.tone)}>{prompt.text}</p>
      {podium.length > 0 && (
        <div class="confetti" aria-hidden="true">
          {CONFETTI.map((at) => (
            <i key={at} class={`team-${at % 5}`} style={{ "--at": at, "--lot": (at * 7) % 12 }} />
          ))}
        </div>
      )}
    </main>
  );
}

/** True for some seconds after each new occasion, unless that is empty. */
function useForAWhile(occasion: string): boolean {
  const [past, setPast] = useState("");
  useEffect(() => {
    const timer = setTimeout(() => setPast(occasion), STANDINGS_MS);
    return () => clearTimeout(timer);
  }, [occasion]);
  return occasion !== "" && occasion !== past;
}

interface RanksProps {
  rows: ScoreRow[];
  inColumn: number;
  /** Each row comes from where it stood before. */
  moving?: boolean;
}

function Ranks({ rows, inColumn, moving }: RanksProps) {
  const down = Math.ceil(rows.length / Math.ceil(rows.length / inColumn));
  const stood = (row: ScoreRow) => row.former_place ?? rows.length;
  const before = [...rows].sort((one, other) => stood(one) - stood(other));
  return (
    <ol class={classes("ranks", moving && "moving")} style={{ "--down": moving ? down : inColumn }}>
      {rows.map((row, at) => {
        const was = before.indexOf(row);
        const from = {
          "--x": Math.floor(was / down) - Math.floor(at / down),
          "--y": (was % down) - (at % down),
        };
        const climb = moving && row.former_place && row.place ? row.former_place - row.place : 0;
        return (
          <li key={row.name} class="rank panel" style={from}>
            <span class="place">{row.place ?? "–"}</span>
            <Faces faces={row.faces} />
            <span class={classes("table-name", row.name.length > LETTERS_IN_A_LINE && "long")}>
              {row.name}
            </span>
            {climb > 0 && <small class="good">▲{climb}</small>}
            <b>{row.cells[WINS_OR_POINTS]}</b>
          </li>
        );
      })}
    </ol>
  );
}

/** The way in, the standings or the closest races, the queue, and the talk. */
export function Sidebar({ screen }: { screen: Screen }) {
  const { invitation, margins = [], feed, standings, queue } = screen;
  const words = useWords();
  return (
    <aside class={classes("sidebar", standings && "with-ranks")}>
      {invitation && (
        <section>
          <h2>{words("scan")}</h2>
          <QrCode invitation={invitation} />
        </section>
      )}
      {queue && <p class="queue">{queue}</p>}
      {standings ? <Pages table={standings} /> : <Lines heading={words("races")} lines={margins} />}
      <Lines heading={words("chat")} lines={feed.chat ?? []} />
    </aside>
  );
}

/** Everyone gets their turn. */
function Pages({ table: { heading, rows } }: { table: LeagueTable }) {
  const [words, area] = [useWords(), useRef<HTMLDivElement>(null)];
  const { height, em } = useSize(area);
  const [turns, setTurns] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setTurns((count) => count + 1), PAGE_MS);
    return () => clearInterval(timer);
  }, []);
  const fitting = Math.max(1, Math.floor(height / (em * ROW_EM || 1)));
  const count = Math.max(1, Math.ceil(rows.length / fitting));
  const first = (turns % count) * fitting;
  return (
    <>
      <h2>
        {heading}{" "}
        {count > 1 && <small>{words("page_of", { place: (turns % count) + 1, count })}</small>}
      </h2>
      <div ref={area} class="pages">
        <Ranks rows={rows.slice(first, first + fitting)} inColumn={fitting} />
      </div>
    </>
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
