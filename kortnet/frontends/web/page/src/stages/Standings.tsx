import type { LeagueTable } from "../model";
import { classes } from "../parts/classes";

export function Standings({ table: { heading, columns, rows } }: { table: LeagueTable }) {
  return (
    <div class="panel standings">
      <table class="grid">
        <thead>
          <tr>
            {[heading, ...columns].map((column) => (
              <th key={column} scope="col">
                {column}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(({ name, cells, mark, stressed }) => (
            <tr key={name} class={classes(stressed && "stressed")}>
              <th scope="row">
                {name} {mark && <small class={mark.tone}>{mark.text}</small>}
              </th>
              {cells.map((cell, column) => (
                <td key={column}>{cell}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
