import { useController } from "../controller";
import type { ScoreRow, TableCard } from "../model";
import { Faces } from "../parts/Avatar";
import { classes } from "../parts/classes";

/** Every table at a glance. A tap on another one goes there. */
export function Tables({ tables = [] }: { tables: TableCard[] | undefined }) {
  const { use } = useController();
  if (tables.length === 0) return null;
  return (
    <ul
      class="tables"
      style={{ "--across": Math.ceil(tables.length / (tables.length > 3 ? 2 : 1)) }}
    >
      {tables.map((table) => {
        const { offer, title, mine } = table;
        const look = classes("table-card panel", mine && "mine");
        return (
          <li key={title}>
            {offer ? (
              <button
                type="button"
                class={look}
                data-do="table"
                data-means={offer.id}
                onClick={() => use(offer)}
              >
                <Glance table={table} />
              </button>
            ) : (
              <div class={look}>
                <Glance table={table} />
              </div>
            )}
          </li>
        );
      })}
    </ul>
  );
}

function Glance({ table: { title, status, players, queue } }: { table: TableCard }) {
  return (
    <>
      <strong class="table-title">{title}</strong>
      <span class={classes("table-status", status.tone)}>{status.text}</span>
      <span class="table-players">
        {players.map(({ name, cells, faces, mark }) => (
          <span key={name} class={classes("table-player", mark && "absent")}>
            <Faces faces={faces} />
            <span class="table-name">
              {name} {mark && <small class={mark.tone}>{mark.text}</small>}
            </span>{" "}
            <b>{cells[0]}</b>
          </span>
        ))}
      </span>
      {queue && <span class="table-status">{queue}</span>}
    </>
  );
}

export function Podium({ steps = [] }: { steps: ScoreRow[] | undefined }) {
  if (steps.length === 0) return null;
  return (
    <ol class="podium">
      {steps.map(({ name, place, faces }) => (
        <li key={name} class={`podium-${place}`}>
          <Faces faces={faces} />
          <strong class="podium-name">{name}</strong>
          <span class="podium-step">{place}</span>
        </li>
      ))}
    </ol>
  );
}
