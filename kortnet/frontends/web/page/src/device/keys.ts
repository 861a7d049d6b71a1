/** A keyboard, where there is one. A button with `data-key` is pressed by that key. */

import { useLayoutEffect, useRef } from "preact/hooks";
import { Store } from "../store";
import { pressByLetter, timeOf, topLayer } from "./slips";

const ACTIVATING = ["enter", " "];
const CAPS: Record<string, string> = { enter: "↵", " ": "␣", left: "←", right: "→" };
const YES_KEYS = ["y", "j"]; // in any language
const TYPING_MS = 800;

/** The start of one that was typed with the chat closed. */
export const sentence = new Store("");
let typed = { text: "", at: -Infinity };

/** A key of the model, as it is printed on its button. Tab is left to move the focus. */
export function keyCap(key: string | undefined): string | undefined {
  return key && key !== "tab" ? (CAPS[key] ?? key) : undefined;
}

export function listenToKeys(): void {
  addEventListener("keydown", (event) => {
    const key = nameOf(event);
    const cap = keyCap(key);
    if (!cap || isTaken(event) || beginsSentence(event)) return;
    const selector = `[data-key="${CSS.escape(cap)}"]${YES_KEYS.includes(key) ? ", [data-do=yes]" : ""}`;
    const button = (topLayer() ?? document).querySelector<HTMLElement>(selector);
    if (!button) return;
    event.preventDefault();
    if (event.repeat) return;
    if (ACTIVATING.includes(key)) button.click();
    else pressByLetter(button, timeOf(event));
  });
}

/** Where a letter can be a call, the second one in a row opens the chat with what was typed. */
function beginsSentence(event: KeyboardEvent): boolean {
  const [{ key }, at] = [event, timeOf(event)];
  const before = at - typed.at < TYPING_MS ? typed.text : "";
  const isLetter = key.length === 1 && key.toLowerCase() !== key.toUpperCase();
  if (key.length === 1)
    typed = { text: isLetter || (before && key === " ") ? before + key : "", at };
  const first = before.trim().toLowerCase();
  const button = document.querySelector(`[data-key="${CSS.escape(key.toLowerCase())}"]`);
  const followsSignal = document.querySelector(`[data-do=signal][data-key="${CSS.escape(first)}"]`);
  const isPlay =
    first === key.toLowerCase() ||
    button?.matches(".target") ||
    (followsSignal && button?.matches(".is-call"));
  if (!isLetter || !first || isPlay || topLayer() || !document.querySelector(".is-call"))
    return false;
  event.preventDefault();
  sentence.set(typed.text);
  typed = { text: "", at };
  return true;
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
