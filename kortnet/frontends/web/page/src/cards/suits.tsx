import type { Card, Suit } from "../model";
import { useWords, type Words } from "../words";

/**
 * Each fills a square of 20 around wherever the pen is, so that one path can hold many. As
 * characters, some phones would turn them into emoji.
 */
export const SUIT_PATHS: Record<Suit, string> = {
  h: "m0 9.5c-2.5-4.5-9.5-8.5-9.5-13.7c0-6.3 7.9-6.8 9.5-0.8c1.6-6 9.5-5.5 9.5 0.8c0 5.2-7 9.2-9.5 13.7z",
  d: "m0-10q3.4 5.5 8 10q-4.6 4.5-8 10q-3.4-5.5-8-10q4.6-4.5 8-10z",
  s: "m0-10c2.5 4 9 7.5 9 12.3c0 4.7-6 5.5-8.1 1.7q0.3 4 2.7 6h-7.2q2.4-2 2.7-6c-2.1 3.8-8.1 3-8.1-1.7c0-4.8 6.5-8.3 9-12.3z",
  c: "m-2.4-1.6a4.5 4.5 0 1 1 4.8 0a4.5 4.5 0 1 1-1.5 5.2q0.3 4.4 2.7 6.4h-7.2q2.4-2 2.7-6.4a4.5 4.5 0 1 1-1.5-5.2z",
};

export const rankOf = (card: Card): string => card.slice(0, -1);
export const suitOf = (card: Card): Suit => card.slice(-1) as Suit;

const isNumber = (rank: string): boolean => /^\d/.test(rank);

export function rankLetter(card: Card, words: Words): string {
  const rank = rankOf(card);
  return isNumber(rank) ? rank : words(`rank_${rank}`);
}

export function cardName(card: Card, words: Words): string {
  const rank = rankOf(card);
  return words("card_name", {
    rank: isNumber(rank) ? rank : words(`rank_name_${rank}`),
    suit: words(`suit_${suitOf(card)}`),
  });
}

export function SuitMark({ suit }: { suit: Suit }) {
  const name = useWords()(`suit_${suit}`);
  return (
    <svg class={`suit-mark suit-${suit}`} viewBox="-10 -10 20 20" role="img" aria-label={name}>
      <path d={SUIT_PATHS[suit]} />
    </svg>
  );
}

const SUITS: Record<string, Suit> = { "♣": "c", "♦": "d", "♥": "h", "♠": "s" };

/** A text from the model, with its suits drawn. */
export function Suited({ text }: { text: string }) {
  const pieces = text.split(/(\w{0,2}[♣♦♥♠])\uFE0F?/).map((piece, index) => {
    const suit = index % 2 ? SUITS[piece.slice(-1)] : undefined;
    if (!suit) return piece;
    return (
      <span key={index} class="named-card">
        {piece.slice(0, -1)}
        <SuitMark suit={suit} />
      </span>
    );
  });
  return <>{pieces}</>;
}
