import type { Card } from "../model";
import { SmallCard } from "./CardFace";

export function SmallCards({ cards }: { cards: Card[] }) {
  return (
    <div class="small-cards">
      {cards.map((card, index) => (
        <SmallCard key={index} card={card} />
      ))}
    </div>
  );
}
