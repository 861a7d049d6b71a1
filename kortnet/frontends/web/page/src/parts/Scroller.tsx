import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import { useController } from "../controller";
import { useFittedText } from "./measuring";

interface Props {
  class: string;
  children: ComponentChildren;
}

/** Nobody can scroll a television, so there the content shrinks to fit instead. */
export function Scroller({ class: look, children }: Props) {
  const { tv } = useController();
  const box = useRef<HTMLDivElement>(null);
  useFittedText(box, tv && children);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard scrolls only what has the focus
    <div ref={tv ? box : null} class={look} tabIndex={0} data-first>
      {children}
    </div>
  );
}
