import { useState } from "preact/hooks";
import { useController } from "../controller";
import type { Page } from "../model";
import { Blocks } from "../parts/Blocks";
import { OfferButton } from "../parts/OfferButton";
import { QrCode } from "../parts/QrCode";
import { Scroller } from "../parts/Scroller";
import { SaveStandings } from "../stages/saving";
import { Sheet } from "./Sheet";

const FAR_DOWN = 1e6;

export function PageSheet({ page }: { page: Page }) {
  const { seat, use } = useController();
  const heading = page.title ? undefined : page.blocks[0];
  const title = page.title || (heading?.text ?? "");
  const [scrolled] = useState({ top: page.from_end ? FAR_DOWN : 0 });
  return (
    <Sheet title={title} onClose={() => seat.dismiss()}>
      <Scroller class="sheet-body prose" scrolled={scrolled}>
        {page.invitation && <QrCode invitation={page.invitation} />}
        <Blocks blocks={page.blocks.filter((block) => block !== heading)} onUse={use} />
        <div class="answers">
          {page.id === "standings" && <SaveStandings seat={seat} />}
          {page.offers?.map((offer) => (
            <OfferButton key={offer.id} offer={offer} />
          ))}
        </div>
      </Scroller>
    </Sheet>
  );
}
