import { useLayoutEffect, useMemo } from "preact/hooks";
import type { LeagueTable, Offer, ScoreRow } from "../model";
import { classes } from "../parts/classes";
import { useWords } from "../words";

interface Props {
  table: LeagueTable;
  /** With it, a name opens that person's record. */
  onUse?: ((offer: Offer) => void) | undefined;
}

export function Standings({ table: { heading, columns, rows, note }, onUse }: Props) {
  return (
    <section class="panel standings">
      <h3 class="standings-heading">{heading}</h3>
      <table class="grid">
        <thead>
          <tr>
            <td />
            {columns.map((column) => (
              <th key={column} scope="col">
                {column}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={row.name} class={classes(row.stressed && "stressed")}>
              <th scope="row">
                <Name row={row} onUse={onUse} />
              </th>
              {row.cells.map((cell, column) => (
                <td key={column}>{cell}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {note && <p class="standings-note">{note}</p>}
    </section>
  );
}

function Name({ row: { name, mark, offer }, onUse }: { row: ScoreRow; onUse: Props["onUse"] }) {
  const text = (
    <>
      <span class="ranked-name">{name.replace(" ", "\u00a0")}</span>{" "}
      {mark && <small class={`rating-change ${mark.tone}`}>{mark.text}</small>}
    </>
  );
  if (!offer || !onUse) return text;
  return (
    <button
      type="button"
      class="ranked"
      data-do="record"
      data-means={offer.id}
      onClick={() => onUse(offer)}
    >
      {text}
    </button>
  );
}

/** The file is made in the browser, so it can be saved after the table has closed. */
export function SaveStandings({ html }: { html: string }) {
  const url = useMemo(() => URL.createObjectURL(new Blob([html], { type: "text/html" })), [html]);
  useLayoutEffect(() => () => URL.revokeObjectURL(url), [url]);
  return (
    <a
      class="button download"
      data-do="save"
      href={url}
      download={`kortnet-${new Date().toLocaleDateString("sv")}.html`}
    >
      {useWords()("save_standings")}
    </a>
  );
}
