import { useRef } from "preact/hooks";
import { useController } from "../controller";
import type { ScoreRow, Screen, TableCard } from "../model";
import { Avatar } from "../parts/Avatar";
import { classes } from "../parts/classes";
import { useFittedText } from "../parts/measuring";

/** Every table at a glance. A tap on another one goes there. */
export function Tables({ tables = [] }: { tables: TableCard[] | undefined }) {
  const { use } = useController();
  if (tables.length === 0) return null;
  return (
    <ul class="tables">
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
        {players.map(({ name, cells }) => (
          <span key={name} class="table-player">
            <span class="table-name">{name}</span> <b>{cells[0]}</b>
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
      {steps.map(({ name, mark, faces = [] }) => (
        <li key={name} class={`podium-${mark?.text}`}>
          <div class="podium-faces">
            {faces.map((face, index) => (
              <Avatar key={index} face={face} team={null} />
            ))}
          </div>
          <strong class="podium-name">{name}</strong>
          <span class="podium-step">{mark?.text}</span>
        </li>
      ))}
    </ol>
  );
}

/** On a television, in place of any one table. Its text shrinks until all of it fits. */
export function OverviewStage({ screen: { tables, podium, prompt } }: { screen: Screen }) {
  const stage = useRef<HTMLElement>(null);
  useFittedText(
    stage,
    JSON.stringify([tables?.map(({ players, queue }) => [players.length, queue]), podium]),
  );
  return (
    <main ref={stage} class="stage overview">
      <Podium steps={podium} />
      <Tables tables={tables} />
      <p class="overview-prompt">{prompt.text}</p>
    </main>
  );
}
