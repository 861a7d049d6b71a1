import { useRef } from "preact/hooks";
import type { Offer } from "../model";
import { useFittedText } from "./measuring";
import { OfferButton, type Stress } from "./OfferButton";

interface Props {
  offers: Offer[];
  stress: (offer: Offer) => Stress;
  keyed?: (offer: Offer) => boolean;
  onUse?: ((offer: Offer) => void) | undefined;
}

/** Buttons under the thumb, with the main one last. The row keeps its height whatever it holds. */
export function ButtonRow({ offers, stress, keyed, onUse }: Props) {
  const row = useRef<HTMLDivElement>(null);
  useFittedText(row, offers.map(({ label }) => label).join());
  const areCalls = offers.some(({ kind }) => kind === "call");
  const isMain = ({ kind }: Offer) => kind === "main";
  return (
    <div class="button-row">
      <div ref={row} data-together={areCalls || undefined}>
        {[...offers.filter((offer) => !isMain(offer)), ...offers.filter(isMain)].map((offer) => (
          <OfferButton
            key={offer.id}
            offer={offer}
            stress={stress(offer)}
            keyed={keyed?.(offer) ?? true}
            onUse={onUse}
          />
        ))}
      </div>
    </div>
  );
}
