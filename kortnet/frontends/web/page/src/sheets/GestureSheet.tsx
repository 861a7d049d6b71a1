import { useController } from "../controller";
import type { Offer, Screen } from "../model";
import { OfferButton } from "../parts/OfferButton";
import { useWords } from "../words";
import { Sheet } from "./Sheet";

/** The gestures that everyone sees, and the way to a new secret sign. */
export function GestureSheet({ screen, onClose }: { screen: Screen; onClose: () => void }) {
  const [controller, words] = [useController(), useWords()];
  const button = (offer: Offer) => (
    <OfferButton
      key={offer.id}
      offer={offer}
      onUse={() => {
        onClose();
        controller.use(offer);
      }}
    />
  );
  return (
    <Sheet title={words("gestures_title")} look="compact" onClose={onClose}>
      <div class="sheet-body">
        <div class="answers faces">
          {screen.offers.filter(({ kind }) => kind === "gesture").map(button)}
        </div>
        <div class="beside">
          <p>{screen.aside?.text}</p>
          {screen.offers.filter(({ id }) => id === "propose").map(button)}
        </div>
      </div>
    </Sheet>
  );
}
