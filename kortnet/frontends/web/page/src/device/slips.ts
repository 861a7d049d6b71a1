/**
 * The one rule against slips: a press counts only on what was under the finger, unchanged, for a
 * moment before. Every button of the page is held to it here, and needs only an `onClick`.
 *
 * A button changes when it appears, moves, is uncovered, gets another meaning, or is pressed. What
 * changes under a finger also waits for that finger to stop tapping. A button may say:
 *
 *   data-means     what it stands for, if its text does not tell
 *   data-repeats   pressing it does not change it
 *   data-race      it repeats, and counts as the finger lands
 *
 * Buttons inside a `data-together` are pressed as one. The last `data-layer` covers all else.
 */

const MOMENT_MS = 300;
/** Taps that follow each other this closely are one tap too many. */
const TAPPING_MS = 600;
const FINGER_PX = 24;
const STILL_PX = 8;
/** A swipe for Back begins here, and is known as one only when it has moved. */
const EDGE_PX = 32;
/** Browsers make no click of a press that is longer. */
const LONG_PRESS_MS = 400;
const LONGEST_STALL_MS = 2000;

interface Point {
  clientX: number;
  clientY: number;
}

/** A press that counted, and those that follow it. A key has no point, and reaches anywhere. */
interface Tapping {
  button: HTMLElement;
  point: Point | null;
  until: number;
}

interface Sighting {
  means: string;
  box: number[];
  changedAt: number;
  under: Tapping | null;
}

const sightings = new WeakMap<Element, Sighting>();
let tapping: Tapping | null = null;
let landed: { button: HTMLElement; event: PointerEvent; at: number } | null = null;
let pointerAt = -Infinity;
let passing: number | null = null;
let skew = 0;
let frame = 0;
let timer = 0;

export function guardAgainstSlips(): void {
  const attributeFilter = ["class", "style", "data-means"];
  const changes = { subtree: true, childList: true, characterData: true, attributeFilter };
  new MutationObserver(surveySoon).observe(document.body, changes);
  addEventListener("resize", surveySoon);
  document.addEventListener("visibilitychange", survey);
  addEventListener("pointerdown", land, true);
  addEventListener("pointerup", lift, true);
  addEventListener("pointercancel", forgetLanding, true);
  addEventListener("click", judgeClick, true);
  addEventListener("keydown", noteKey, true);
  addEventListener("contextmenu", (event) => buttonOf(event) && event.preventDefault());
}

/** By `performance.now()`. Some browsers let their events' clock part from that one. */
export function timeOf({ timeStamp }: Event): number {
  const lag = performance.now() - timeStamp;
  if (Math.abs(lag - skew) > LONGEST_STALL_MS) skew = lag;
  return timeStamp + skew;
}

/** Whether the press behind this click was a long one. */
export function wasHeld(click: Event): boolean {
  return pointerAt - pressedAt(click) > LONG_PRESS_MS;
}

/** When the press behind this click began, which on a busy phone was a while ago. */
export function pressedAt(click: Event): number {
  return passing ?? timeOf(click);
}

/** A letter names its button, so the only slip is to press it twice. */
export function pressByLetter(button: HTMLElement, at: number): void {
  const under = sightings.get(button)?.under;
  if (under?.button === button && at < under.until) under.until = at + TAPPING_MS;
  else press(button, null, at);
}

export function topLayer(): Element | undefined {
  return Array.from(document.querySelectorAll("[data-layer]")).pop();
}

function land(event: PointerEvent): void {
  const [button, at] = [buttonOf(event), timeOf(event)];
  pointerAt = at;
  landed = null;
  if (frame) survey();
  if (!button || event.button !== 0 || !covers(button, event, 0) || !hasRested(button, at)) {
    if (tapping?.point && at < tapping.until && drift(tapping.point, event) <= 2 * FINGER_PX)
      tapping.until = at + TAPPING_MS;
    return;
  }
  const atEdge = event.clientX < EDGE_PX || event.clientX > innerWidth - EDGE_PX;
  if (button.hasAttribute("data-race") && !atEdge) press(button, event, at);
  else landed = { button, event, at };
}

function lift(event: PointerEvent): void {
  pointerAt = timeOf(event);
  if (landed?.event.pointerId !== event.pointerId) return;
  const { button, event: start } = landed;
  const moved = drift(start, event);
  const getsNoClick = moved > STILL_PX || !event.isPrimary || pointerAt - landed.at > LONG_PRESS_MS;
  if (moved > FINGER_PX || !covers(button, event, STILL_PX)) forgetLanding();
  // Only a click may raise a keyboard. A card raises none, and need not wait.
  else if (getsNoClick || button.hasAttribute("data-card")) finishLanding();
}

function judgeClick(event: MouseEvent): void {
  const button = buttonOf(event);
  const isFromField = document.activeElement instanceof HTMLInputElement;
  const byPointer = timeOf(event) - pointerAt < TAPPING_MS && event.isTrusted;
  if (!button || passing !== null || (isFromField && !byPointer)) return;
  event.preventDefault();
  event.stopPropagation();
  if (byPointer) finishLanding();
  else if (hasRested(button, timeOf(event))) press(button, null, timeOf(event));
}

function finishLanding(): void {
  if (!landed) return;
  const { button, event, at } = landed;
  forgetLanding();
  if (hasRested(button, at)) press(button, event, at);
}

function forgetLanding(): void {
  landed = null;
}

function noteKey(event: KeyboardEvent): void {
  pointerAt = -Infinity;
  // A browser clicks the focused button for every repeat of Enter.
  if (event.repeat && event.key === "Enter") event.preventDefault();
}

function press(button: HTMLElement, point: Point | null, at: number): void {
  tapping = { button, point, until: at + TAPPING_MS };
  if (!button.matches("[data-repeats], [data-race]")) {
    const together = button.closest("[data-together]")?.querySelectorAll("button");
    for (const one of Array.from(together ?? [button])) {
      const sighting = sightings.get(one);
      if (sighting) sighting.under = tapping;
    }
  }
  passing = at;
  button.dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true }));
  passing = null;
  surveySoon();
}

function hasRested(button: Element, at: number): boolean {
  if (frame) survey();
  return at >= restsAt(sightings.get(button));
}

function restsAt(sighting: Sighting | undefined): number {
  return sighting ? Math.max(sighting.changedAt + MOMENT_MS, sighting.under?.until ?? 0) : Infinity;
}

function surveySoon(): void {
  frame ||= requestAnimationFrame(survey);
}

/** Notes what has changed, and marks what has not rested yet, so that scripts can wait for it. */
function survey(): void {
  cancelAnimationFrame(frame);
  clearTimeout(timer);
  frame = 0;
  const [now, layer] = [performance.now(), topLayer()];
  const buttons = Array.from(document.querySelectorAll("button"));
  for (const button of buttons) {
    const isCovered = document.hidden || (layer !== undefined && !layer.contains(button));
    const means = `${isCovered} ${button.dataset.means ?? button.textContent}`;
    const [before, box] = [sightings.get(button), boxOf(button)];
    const isStill = before?.box.every((edge, at) => Math.abs(edge - (box[at] ?? 0)) <= STILL_PX);
    if (before?.means === means && isStill) continue;
    const isUnder =
      tapping &&
      now < tapping.until &&
      (!tapping.point || covers(button, tapping.point, FINGER_PX));
    const under = isUnder ? tapping : (before?.under ?? null);
    sightings.set(button, { means, box, changedAt: now, under });
  }
  const waits = buttons.map((button) => restsAt(sightings.get(button)) - now);
  for (const [at, button] of buttons.entries())
    button.toggleAttribute("data-settling", (waits[at] ?? 0) > 0);
  const soonest = Math.min(...waits.filter((wait) => wait > 0));
  if (soonest < Infinity) timer = window.setTimeout(survey, soonest + 1);
}

/** Where it is laid out. Scrolling and animation do not count as moving. */
function boxOf(button: HTMLElement): number[] {
  let [left, top] = [0, 0];
  for (let one: Element | null = button; one instanceof HTMLElement; one = one.offsetParent) {
    left += one.offsetLeft;
    top += one.offsetTop;
  }
  return [left, top, left + button.offsetWidth, top + button.offsetHeight];
}

/** Browsers also hand a button the touches that only came near it. */
function covers(button: Element, { clientX: x, clientY: y }: Point, margin: number): boolean {
  const { left, right, top, bottom } = button.getBoundingClientRect();
  return left - margin <= x && x <= right + margin && top - margin <= y && y <= bottom + margin;
}

function drift(from: Point, to: Point): number {
  return Math.hypot(to.clientX - from.clientX, to.clientY - from.clientY);
}

function buttonOf({ target }: Event): HTMLElement | null {
  return target instanceof Element ? target.closest("button") : null;
}
