import { useController } from "../controller";
import type { Offer, Row } from "../model";
import { OfferButton } from "../parts/OfferButton";
import { Sheet } from "../sheets/Sheet";
import { useWords } from "../words";

/** What can be done about someone in the lobby. */
export function PersonSheet({ row, onClose }: { row: Row; onClose: () => void }) {
  const [controller, words] = [useController(), useWords()];
  const moves: Offer[] = [
    { id: "seat earlier", label: words("seat_earlier"), action: row.less },
    { id: "seat later", label: words("seat_later"), action: row.more },
  ];
  const use = (offer: Offer) => {
    onClose();
    controller.use(offer);
  };
  return (
    <Sheet title={row.label} onClose={onClose}>
      <div class="sheet-body">
        <p class="meaning">{row.meaning}</p>
        <div class="answers">
          {[...(row.offers ?? []), ...moves.filter(({ action }) => action)].map((offer) => (
            <OfferButton key={offer.id} offer={offer} onUse={use} />
          ))}
        </div>
      </div>
    </Sheet>
  );
}
