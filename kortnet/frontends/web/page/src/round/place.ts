import { sameAction } from "../controller";
import type { Offer } from "../model";

/** Nobody sees a new card and taps faster. */
const TIME_TO_SEE_MS = 180;
/** A finger that was already on its way may land this long after the card went. */
const TIME_TO_STOP_MS = 1000;

/** Which card a tap means, when the cards in a race come and go faster than a hand can stop. */
export class Place {
  private offer: Offer | undefined;
  private since = -Infinity;
  private former: Offer | undefined;
  private goneAt = -Infinity;

  show(shown: Offer | null | undefined, now: number): void {
    const offer = shown?.action ? shown : undefined;
    if (sameAction(offer?.action, this.offer?.action)) return;
    if (!offer) [this.former, this.goneAt] = [this.offer, now];
    [this.offer, this.since] = [offer, now];
  }

  /** What a tap was aimed at, even if the card is gone, or else the key of a text that says why not. */
  meant(at: number): Offer | string {
    const { offer, former } = this;
    if (offer && (!offer.race || at - this.since >= TIME_TO_SEE_MS)) return offer;
    // The host then says who won it, and by how much.
    if (former?.race && at - this.goneAt < TIME_TO_STOP_MS) return former;
    return offer ? "just_changed" : "empty_place";
  }
}
