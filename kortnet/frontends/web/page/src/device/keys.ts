/** A keyboard, where there is one. A button with `data-key` is pressed by that key. */

import { useLayoutEffect, useRef } from "preact/hooks";
import { pressByLetter, topLayer } from "./slips";

const ACTIVATING = ["enter", " "];
const CAPS: Record<string, string> = { enter: "↵", " ": "␣", left: "←", right: "→" };
const YES_KEYS = ["y", "j"]; // in any language

/** A key of the model, as it is printed on its button. Tab is left to move the focus. */
export function keyCap(key: string | undefined): string | undefined {
  return key && key !== "tab" ? (CAPS[key] ?? key) : undefined;
}

export function listenToKeys(): void {
  addEventListener("keydown", (event) => {
    const key = nameOf(event);
    const cap = keyCap(key);
    if (!cap || isTaken(event)) return;
    const selector = `[data-key="${CSS.escape(cap)}"]${YES_KEYS.includes(key) ? ", [data-do=yes]" : ""}`;
    const button = (topLayer() ?? document).querySelector<HTMLElement>(selector);
    if (!button) return;
    event.preventDefault();
    if (event.repeat) return;
    if (ACTIVATING.includes(key)) button.click();
    else pressByLetter(button, event.timeStamp);
  });
}

/** Binds a key that has no button, while no sheet is open. */
export function useKey(key: string | undefined, act: () => void): void {
  const latest = useRef(act);
  latest.current = act;
  useLayoutEffect(() => {
    if (!key) return;
    const listen = (event: KeyboardEvent) => {
      if (nameOf(event) !== key || isTaken(event) || topLayer()) return;
      event.preventDefault();
      latest.current();
    };
    addEventListener("keydown", listen);
    return () => removeEventListener("keydown", listen);
  }, [key]);
}

/** As in the model. A browser's autofill sends events without a key. */
function nameOf({ key = "" }: KeyboardEvent): string {
  return key.toLowerCase().replace("arrow", "");
}

function isTaken(event: KeyboardEvent): boolean {
  if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return true;
  const owners = ACTIVATING.includes(nameOf(event)) ? "input, select, button, a" : "input, select";
  return event.target instanceof Element && event.target.matches(owners);
}
