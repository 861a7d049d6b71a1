/** The pictures on the court cards. Each is a file of its own, so that no screen waits for it. */

import { useEffect } from "preact/hooks";
import type { Card } from "../model";
import { Store, useStore } from "../store";

const LULL_MS = 1000;

class Figure {
  /** Its address, once it has arrived. */
  readonly address = new Store("");
  private image = new Image(); // kept, so that the browser keeps the picture
  private loading: Promise<void> | undefined;

  constructor(private readonly card: Card) {}

  load(): Promise<void> {
    this.loading ??= new Promise((resolve) => {
      this.image.onload = () => {
        this.address.set(this.image.src);
        resolve();
      };
      this.image.onerror = () => {
        this.loading = undefined; // it is tried again when it is next shown
        resolve();
      };
      this.image.src = `/court-${this.card}.svg`;
    });
    return this.loading;
  }
}

const COURTS = [..."JQK"].flatMap((rank) => [..."cdhs"].map((suit) => rank + suit));
const figures = new Map(COURTS.map((card) => [card, new Figure(card)]));
const none = new Store("");
let isFirstUse = true;

/** One at a time, to leave the connections to the game. */
async function loadAll(): Promise<void> {
  for (const figure of figures.values()) await figure.load();
}

/** The address of the card's figure, or "" while it has none. The first use fetches the rest too. */
export function useFigure(card: Card): string {
  const figure = figures.get(card);
  useEffect(() => {
    figure?.load();
    if (isFirstUse) setTimeout(loadAll, LULL_MS);
    isFirstUse = false;
  }, [figure]);
  return useStore(figure?.address ?? none);
}
