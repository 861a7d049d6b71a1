import type { Card } from "../model";
import { useWords } from "../words";
import { CardFace } from "./CardFace";
import { Letter, Pips } from "./marks";
import { cardName, rankLetter, suitOf } from "./suits";

export function SmallCards({ cards }: { cards: Card[] }) {
  return (
    <div class="small-cards">
      {cards.map((card, index) => (
        <SmallCard key={index} card={card} />
      ))}
    </div>
  );
}

/** A few whole cards, as a picture. */
export function Fanned({ cards }: { cards: Card[] }) {
  const words = useWords();
  const label = cards.map((card) => cardName(card, words)).join(", ");
  return (
    <span class="fanned" role="img" aria-label={label}>
      {cards.map((card, at) => (
        <span key={card} class="card" style={{ "--turn": at - (cards.length - 1) / 2 }}>
          <CardFace card={card} small={false} />
        </span>
      ))}
    </span>
  );
}

/** A card in a list: squat, with its index beside its suit. */
export function SmallCard({ card }: { card: Card }) {
  const [words, suit] = [useWords(), suitOf(card)];
  return (
    <span class="small-card" role="img" aria-label={cardName(card, words)} data-card={card}>
      <svg class={`face large-index suit-${suit}`} viewBox="-54 -40 108 80" aria-hidden="true">
        <Letter letter={rankLetter(card, words)} at={[-23, 21]} width={52} />
        <Pips suit={suit} at={[[27, 0]]} size={43} />
      </svg>
    </span>
  );
}
