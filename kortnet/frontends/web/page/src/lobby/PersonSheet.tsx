import { useRef } from "preact/hooks";
import { useController, verbOf } from "../controller";
import type { Lobby, Offer, Row, Screen } from "../model";
import { OfferButton } from "../parts/OfferButton";
import { FieldEntry } from "../sheets/FieldSheet";
import { Sheet } from "../sheets/Sheet";
import { useWords, type Words } from "../words";

/** What can be done about someone in the lobby. */
export function PersonSheet({ row, onClose }: { row: Row; onClose: () => void }) {
  return (
    <Sheet title={row.label} onClose={onClose}>
      <div class="sheet-body">
        <p class="meaning">{row.meaning}</p>
        <Choices offers={offersAbout(row, useWords())} onClose={onClose} />
      </div>
    </Sheet>
  );
}

interface MeProps {
  screen: Screen;
  lobby: Lobby;
  onClose: () => void;
}

/** Behind my own face: my name, my face, and whether I play. */
export function MeSheet({ screen, lobby: { me, seats }, onClose }: MeProps) {
  const [controller, words, unsaved] = [useController(), useWords(), useRef("")];
  const saveAndClose = () => {
    if (unsaved.current) controller.seat.type(unsaved.current, false, () => {});
    onClose();
  };
  const [naming, ...own] = me?.offers ?? [];
  const seat = seats.find(({ label }) => label === me?.label);
  const asLeader = (seat ? offersAbout(seat, words) : []).filter(
    (offer) => !["name", "face", "bench"].includes(verbOf(offer) ?? ""),
  );
  const offers = own.map((offer) => (offer.id === "face" ? { ...offer, face: me?.face } : offer));
  return (
    <Sheet title={words("my_name_and_face")} look="at-top" onClose={onClose}>
      {naming?.field && (
        <FieldEntry screen={screen} field={naming.field} unsaved={unsaved} onClose={onClose} />
      )}
      <div class="sheet-body">
        <Choices offers={[...offers, ...asLeader]} onClose={saveAndClose} />
      </div>
    </Sheet>
  );
}

function Choices({ offers, onClose }: { offers: Offer[]; onClose: () => void }) {
  const controller = useController();
  const use = (offer: Offer) => {
    onClose();
    controller.use(offer);
  };
  return (
    <div class="answers pictured">
      {offers.map((offer) => (
        <OfferButton key={offer.id} offer={offer} keyed={false} onUse={use} />
      ))}
    </div>
  );
}

function offersAbout({ offers = [], less, more }: Row, words: Words): Offer[] {
  const moves: Offer[] = [
    { id: "seat earlier", label: words("seat_earlier"), action: less },
    { id: "seat later", label: words("seat_later"), action: more },
  ];
  return [...offers, ...moves.filter(({ action }) => action)];
}
