import { Suited } from "../cards/suits";
import { useController } from "../controller";
import type { Block, Page } from "../model";
import { OfferButton } from "../parts/OfferButton";
import { QrCode } from "../parts/QrCode";
import { Scroller } from "../parts/Scroller";
import { Replay } from "../stages/Replay";
import { Sheet } from "./Sheet";

export function PageSheet({ page }: { page: Page }) {
  const { seat } = useController();
  const heading = page.title ? undefined : page.blocks[0];
  const title = page.title || (heading?.text ?? "");
  if (page.id === "replay") {
    // The controls stay put below the cards, so that they can be tapped again and again.
    return (
      <Sheet title={title} look="steady compact" onClose={() => seat.dismiss()}>
        <Scroller class="sheet-body">
          <Replay blocks={page.blocks.filter((block) => block !== heading)} />
        </Scroller>
        <div class="replay-controls">
          {page.offers?.map((offer) => (
            <OfferButton key={offer.id} offer={offer} />
          ))}
        </div>
      </Sheet>
    );
  }
  return (
    <Sheet title={title} onClose={() => seat.dismiss()}>
      <Scroller class="sheet-body prose">
        {page.invitation && <QrCode invitation={page.invitation} />}
        {page.blocks
          .filter((block) => block !== heading)
          .map((block, index) => (
            <BlockView key={index} block={block} />
          ))}
        <div class="answers">
          {page.offers?.map((offer) => (
            <OfferButton key={offer.id} offer={offer} />
          ))}
        </div>
      </Scroller>
    </Sheet>
  );
}

function BlockView({ block: { text = "", heading, grid } }: { block: Block }) {
  if (grid) return <Grid grid={grid} />;
  const Tag = heading ? "h3" : "p";
  return (
    <Tag>
      <Suited text={text} />
    </Tag>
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
