import { useController } from "../controller";
import type { Page } from "../model";
import { Blocks } from "../parts/Blocks";
import { OfferButton } from "../parts/OfferButton";
import { QrCode } from "../parts/QrCode";
import { Scroller } from "../parts/Scroller";
import { Replay } from "../stages/Replay";
import { SaveStandings } from "../stages/Standings";
import { Sheet } from "./Sheet";

export function PageSheet({ page }: { page: Page }) {
  const { seat, use } = useController();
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
        <Blocks blocks={page.blocks.filter((block) => block !== heading)} onUse={use} />
        <div class="answers">
          {page.id === "standings" && seat.summary && <SaveStandings html={seat.summary.html} />}
          {page.offers?.map((offer) => (
            <OfferButton key={offer.id} offer={offer} />
          ))}
        </div>
      </Scroller>
    </Sheet>
  );
}
