/** Sizes that only the browser knows. Old ones have no container queries to ask with. */

import type { RefObject } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";

const SMALLEST_TEXT_PX = 12;
const SHRINK_BY = 0.93;

type Measured = RefObject<HTMLElement | null>;

export interface Size {
  width: number;
  height: number;
  /** The size of its text. */
  em: number;
}

export function useSize(element: Measured): Size {
  const [size, setSize] = useState({ width: 0, height: 0, em: 0 });
  useResizes(element, (box) => {
    const now = { width: box.clientWidth, height: box.clientHeight, em: textSize(box) };
    setSize((old) => (JSON.stringify(old) === JSON.stringify(now) ? old : now));
  });
  return size;
}

/** Shrinks an element's text until its content fits. It starts over when `content` changes. */
export function useFittedText(element: Measured, content: unknown): void {
  const fit = (box: HTMLElement) => {
    let scale = 1;
    box.style.fontSize = "";
    while (overflows(box) && textSize(box) * SHRINK_BY >= SMALLEST_TEXT_PX) {
      scale *= SHRINK_BY;
      box.style.fontSize = `${scale}em`;
    }
  };
  useResizes(element, fit, content);
}

export function useResizes(
  element: Measured,
  react: (box: HTMLElement) => void,
  content?: unknown,
): void {
  useLayoutEffect(() => {
    const box = element.current;
    if (!box) return;
    const observer = new ResizeObserver(() => react(box));
    observer.observe(box);
    react(box);
    return () => observer.disconnect();
  }, [element, content]);
}

function overflows(box: HTMLElement): boolean {
  return box.scrollHeight > box.clientHeight || box.scrollWidth > box.clientWidth;
}

function textSize(box: HTMLElement): number {
  return Number.parseFloat(getComputedStyle(box).fontSize);
}
