import { Fanned } from "../cards/SmallCards";
import { Suited } from "../cards/suits";
import type { Block, Offer } from "../model";
import { Standings } from "../stages/Standings";

interface Props {
  blocks: Block[];
  onUse?: (offer: Offer) => void;
}

export function Blocks({ blocks, onUse }: Props) {
  return (
    <>
      {blocks.map((block, index) =>
        block.table ? (
          <Standings key={index} table={block.table} onUse={onUse} />
        ) : (
          <BlockView key={index} block={block} />
        ),
      )}
    </>
  );
}

function BlockView({ block: { text = "", heading, grid, chart, cards } }: { block: Block }) {
  if (grid) return <Grid grid={grid} />;
  if (cards) {
    return (
      <figure class="example">
        <Fanned cards={cards} />
        <figcaption>{text}</figcaption>
      </figure>
    );
  }
  const Tag = heading ? "h3" : "p";
  return (
    <Tag>
      <Suited text={text} />
      {chart && <Chart values={chart} />}
    </Tag>
  );
}

function Chart({ values }: { values: number[] }) {
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const points = values.map((value, at) => [
    2 + (296 * at) / (values.length - 1),
    78 - (76 * (value - low)) / (high - low || 1),
  ]);
  return (
    <svg class="chart" viewBox="0 0 300 80" aria-hidden="true">
      <polyline points={points.join(" ")} />
    </svg>
  );
}

function Grid({ grid: [headings = [], ...rows] }: { grid: string[][] }) {
  return (
    <table class="grid">
      <thead>
        <tr>
          {headings.map((heading, column) => (
            <th key={column} scope="col">
              {heading}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((cells, row) => (
          <tr key={row}>
            {cells.map((cell, column) => (
              <td key={column}>
                <Suited text={cell} />
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
