/** The standings as a file. It is made in the browser, so it outlasts the table. */

import { useEffect, useState } from "preact/hooks";
import type { Seat } from "../link/seat";
import type { LeagueTable } from "../model";
import { useWords } from "../words";

const WIDTH = 1080;
const MARGIN = 64;
const ROW = 64;
const COLUMN = 150;
const PODIUM = 7 * ROW;
const MOST_ROWS = 100; // a phone draws no taller picture
const [FELT, PAPER, GOLD, PALE] = ["#0f4d3b", "#f6f3e8", "#f2c14e", "#b9d6cb"];

/** A picture, since Chrome blocks a page that is saved over plain http, but on the host itself. */
export function SaveStandings({ seat: { summary, table } }: { seat: Seat }) {
  const words = useWords();
  const [picture, setPicture] = useState<Blob | null>(null);
  const [page, setPage] = useState<Blob | null>(null);
  useEffect(() => {
    const tables = summary?.blocks.flatMap((block) => block.table ?? []) ?? [];
    if (tables.length > 0) drawn(tables).toBlob(setPicture);
    if (summary && table?.own) setPage(new Blob([summary.html], { type: "text/html" }));
  }, [summary, table]);
  return (
    <>
      {picture && <Download file={picture} type="png" label={words("save_picture")} />}
      {page && <Download file={page} type="html" label={words("save_standings")} />}
    </>
  );
}

function Download({ file, type, label }: { file: Blob; type: string; label: string }) {
  const [url, setUrl] = useState<string>();
  useEffect(() => {
    const made = URL.createObjectURL(file);
    setUrl(made);
    return () => URL.revokeObjectURL(made);
  }, [file]);
  const name = `kortnet-${new Date().toLocaleDateString("sv")}.${type}`;
  return (
    <a class="button download" data-do="save" href={url} download={name}>
      {label}
    </a>
  );
}

/** As many whole tables as fit, under the podium of the first if it has one. */
function drawn(tables: LeagueTable[]): HTMLCanvasElement {
  const canvas = document.createElement("canvas");
  let rows = 0;
  const shown = tables.filter((table, at) => {
    rows += table.rows.length + 3;
    return at === 0 || rows <= MOST_ROWS;
  });
  let y = shown[0]?.crowned ? PODIUM : 0;
  canvas.width = WIDTH;
  canvas.height = y + ROW * shown.reduce((sum, table) => sum + table.rows.length + 3, 1);
  const pen = canvas.getContext("2d");
  if (!pen) return canvas;
  pen.fillStyle = FELT;
  pen.fillRect(0, 0, canvas.width, canvas.height);
  if (shown[0]?.crowned) drawPodium(pen, shown[0]);
  for (const { heading, columns, rows } of shown) {
    const nameWidth = WIDTH - 2 * MARGIN - COLUMN * columns.length;
    const line = (first: string, cells: string[], ink: string) => {
      y += ROW;
      write(pen, first, [MARGIN, y, nameWidth], "left", ink);
      for (const [at, cell] of cells.entries())
        write(pen, cell, [MARGIN + nameWidth + COLUMN * (at + 1), y, COLUMN - 10], "right", ink);
    };
    y += 2 * ROW;
    write(pen, heading, [MARGIN, y - ROW / 3, WIDTH - 2 * MARGIN], "left", GOLD, 48);
    line("", columns, PALE);
    for (const { place, name, cells } of rows) line(`${place ?? "–"}  ${name}`, cells, PAPER);
  }
  return canvas;
}

function drawPodium(pen: CanvasRenderingContext2D, { rows }: LeagueTable): void {
  const step = (WIDTH - 2 * MARGIN) / 3;
  for (const [at, place] of [2, 1, 3].entries()) {
    const names = rows.filter((row) => row.place === place).map(({ name }) => name);
    const [middle, top] = [MARGIN + step * (at + 0.5), ROW * (2 + place)];
    if (names.length === 0) continue;
    pen.fillStyle = place === 1 ? GOLD : PALE;
    pen.fillRect(middle - step / 2 + 4, top, step - 8, PODIUM - top);
    write(pen, String(place), [middle, top + 1.4 * ROW, step], "center", FELT, 80);
    write(pen, names.join(", "), [middle, top - ROW / 3, step - 16], "center", PAPER, 48);
  }
}

function write(
  pen: CanvasRenderingContext2D,
  text: string,
  [x, y, width]: [number, number, number],
  align: CanvasTextAlign,
  ink: string,
  size = 38,
): void {
  Object.assign(pen, { font: `600 ${size}px sans-serif`, textAlign: align, fillStyle: ink });
  pen.fillText(text, x, y, width);
}
