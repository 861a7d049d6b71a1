import type { Card, Spot } from "../model";

/** A card in the hand. Its id follows it as others come and go, also with two decks. */
export interface Held {
  id: string;
  card: Card;
  spot: Spot;
}

export function heldIn(spots: Spot[]): Held[] {
  const held: Held[] = [];
  for (const spot of spots) {
    const { card } = spot;
    const twins = held.filter((one) => one.card === card).length;
    if (card) held.push({ id: `${card} ${twins}`, card, spot });
  }
  return held;
}

/** Those of the ids that are still in the hand, in the order of the ids. */
export function stillHeld(ids: string[], hand: Held[]): Held[] {
  return ids.flatMap((id) => hand.filter((one) => one.id === id));
}

export function goesAlong(picked: Held[], { spot }: Held): boolean {
  return Boolean(spot.group) && picked[0]?.spot.group === spot.group;
}

/** The choice with this card in it. A card that can't go along starts a new one. */
export function including(picked: Held[], card: Held): Held[] {
  if (picked.includes(card)) return picked;
  return goesAlong(picked, card) ? [...picked, card] : [card];
}

export function toggled(picked: Held[], card: Held): Held[] {
  return picked.includes(card) ? picked.filter((one) => one !== card) : including(picked, card);
}

/** All of its group, with the card itself last, so that it ends on top if it can. */
export function allLike(card: Held, hand: Held[]): Held[] {
  return [...hand.filter((one) => one !== card && goesAlong([card], one)), card];
}
