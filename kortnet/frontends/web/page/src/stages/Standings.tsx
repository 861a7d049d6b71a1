import type { LeagueTable, Offer, ScoreRow } from "../model";
import { Faces } from "../parts/Avatar";
import { classes } from "../parts/classes";

interface Props {
  table: LeagueTable;
  /** With it, a name opens that person's record. */
  onUse?: ((offer: Offer) => void) | undefined;
}

export function Standings({ table, onUse }: Props) {
  const { heading, columns, rows, note, form_at: formAt } = table;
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
                <td key={column}>{column === formAt ? <Form row={row} label={cell} /> : cell}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {note && <p class="standings-note">{note}</p>}
    </section>
  );
}

/** A mark for each of the latest matches: high for a win, and low for a loss. */
function Form({ row: { form = "" }, label }: { row: ScoreRow; label: string }) {
  return (
    <span class="form" role="img" aria-label={label || "–"}>
      {[...form].map((letter, at) => (
        <i key={at} data-result={letter} />
      ))}
    </span>
  );
}

function Name({ row, onUse }: { row: ScoreRow; onUse: Props["onUse"] }) {
  const { name, mark, offer, place, faces } = row;
  const text = (
    <span class="entrant">
      <span class="place">{place ?? "–"}</span> <Faces faces={faces} />
      <span>
        <span class="ranked-name">{name}</span>{" "}
        {mark && <small class={`rating-change ${mark.tone}`}>{mark.text}</small>}
      </span>
    </span>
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
