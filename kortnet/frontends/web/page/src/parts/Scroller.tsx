import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { useController } from "../controller";
import { useWords } from "../words";
import { classes } from "./classes";
import { Icon } from "./Icon";
import { useFittedText, useResizes } from "./measuring";

const PAGE_SHARE = 0.8;
const NOTHING = { current: null };

interface Props {
  class: string;
  /** A phone shows no scroll bar, so nothing else may tell that there is more. */
  hasButton?: boolean;
  /** Where it keeps its place, for when it comes back. */
  scrolled?: { top: number };
  children: ComponentChildren;
}

/** Nobody can scroll a television, so there the content shrinks to fit instead. */
export function Scroller({ class: look, hasButton, scrolled, children }: Props) {
  const [{ tv }, words] = [useController(), useWords()];
  const [box, button] = [useRef<HTMLDivElement>(null), useRef<HTMLButtonElement>(null)];
  const [more, setMore] = useState<"further_down" | "to_the_top" | null>(null);
  const measure = ({ scrollHeight, scrollTop, clientHeight }: HTMLElement) => {
    const hidden = scrollHeight - clientHeight;
    if (!hasButton || hidden <= (button.current?.offsetHeight ?? 0) + 1) setMore(null);
    else setMore(scrollTop < hidden - 1 ? "further_down" : "to_the_top");
  };
  const scroll = () => {
    if (more === "to_the_top") box.current?.scrollTo(0, 0);
    else box.current?.scrollBy(0, box.current.clientHeight * PAGE_SHARE);
  };
  useFittedText(tv ? box : NOTHING, tv && children);
  useResizes(box, measure, children);
  useLayoutEffect(() => {
    const element = box.current;
    if (!element || !scrolled) return;
    element.scrollTop = scrolled.top;
    return () => {
      scrolled.top = element.scrollTop;
    };
  }, [scrolled]);
  return (
    <>
      <div
        ref={box}
        class={look}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard scrolls only what has the focus
        tabIndex={0}
        data-first
        onScroll={(event) => measure(event.currentTarget)}
      >
        {children}
      </div>
      {more && (
        <button
          ref={button}
          type="button"
          class={classes("scroll", more)}
          aria-label={words(more)}
          data-repeats
          onClick={scroll}
        >
          <Icon name="right" />
        </button>
      )}
    </>
  );
}
