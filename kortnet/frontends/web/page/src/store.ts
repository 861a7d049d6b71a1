import { useLayoutEffect, useState } from "preact/hooks";

/** A value that lives outside any component, and redraws those that use it. */
export class Store<T> {
  private readonly listeners = new Set<(value: T) => void>();

  constructor(public value: T) {}

  set(value: T): void {
    this.value = value;
    for (const listener of this.listeners) listener(value);
  }

  subscribe(listener: (value: T) => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }
}

export function useStore<T>(store: Store<T>): T {
  const [, redraw] = useState(store.value);
  useLayoutEffect(() => store.subscribe(redraw), [store]);
  return store.value;
}

// A browser may refuse storage altogether. What is remembered then lasts as long as the page.
const unstored = new Map<string, string>();

export function recall(name: string): string | null {
  try {
    return unstored.get(name) ?? localStorage.getItem(`kortnet.${name}`);
  } catch {
    return unstored.get(name) ?? null;
  }
}

/** For as long as the page lasts, unless something else is remembered. */
export function assume(name: string, value: string): void {
  unstored.set(name, value);
}

export function remember(name: string, value: string): void {
  try {
    localStorage.setItem(`kortnet.${name}`, value);
    unstored.delete(name);
  } catch {
    unstored.set(name, value);
  }
}
