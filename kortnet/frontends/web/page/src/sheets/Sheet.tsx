import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { classes } from "../parts/classes";
import { IconButton } from "../parts/Icon";
import { useWords } from "../words";

const FOCUSABLE = "button, input, [tabindex]";

interface Props {
  title: string;
  look?: string | undefined;
  onClose: () => void;
  children: ComponentChildren;
}

/**
 * A panel over the table. It takes the focus, to what is marked `data-first`, keeps it, and hands
 * it back. Old browsers have no modal dialog to do that.
 */
export function Sheet({ title, look, onClose, children }: Props) {
  const words = useWords();
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const former = document.activeElement;
    const first = dialog.current?.querySelector<HTMLElement>("[data-first]");
    (first ?? dialog.current?.querySelector("button"))?.focus();
    return () => {
      if (former instanceof HTMLElement) former.focus();
    };
  }, []);
  useLayoutEffect(() => {
    const steer = (event: KeyboardEvent) => {
      if (event.key === "Escape" && !event.repeat) onClose();
      if (event.key !== "Tab") return;
      event.preventDefault();
      const stops = Array.from(dialog.current?.querySelectorAll<HTMLElement>(FOCUSABLE) ?? []);
      const at = stops.indexOf(document.activeElement as HTMLElement);
      stops[(at + (event.shiftKey ? stops.length - 1 : 1)) % stops.length]?.focus();
    };
    addEventListener("keydown", steer);
    addEventListener("back", onClose);
    return () => {
      removeEventListener("keydown", steer);
      removeEventListener("back", onClose);
    };
  }, [onClose]);
  return (
    <div class="overlay" data-layer>
      <button type="button" class="backdrop" tabIndex={-1} aria-hidden="true" onClick={onClose} />
      <dialog
        ref={dialog}
        open
        // biome-ignore lint/a11y/noRedundantRoles: old browsers do not know the element.
        role="dialog"
        class={classes("sheet", look)}
        aria-modal="true"
        aria-label={title}
      >
        <div class="sheet-top">
          <h2>{title}</h2>
          <IconButton icon="close" label={words("close")} onClick={onClose} />
        </div>
        {children}
      </dialog>
    </div>
  );
}
