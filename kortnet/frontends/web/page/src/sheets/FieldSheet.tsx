import { useLayoutEffect, useState } from "preact/hooks";
import type { Action, Field, Screen } from "../model";
import { Scroller } from "../parts/Scroller";
import { useWords } from "../words";
import { Composer } from "./Composer";
import { Sheet } from "./Sheet";

interface Props {
  screen: Screen;
  field: Field;
  action?: Action | null | undefined;
  onClose: () => void;
}

/** A name or a number. The host checks it, and says in its own words what is wrong. */
export function FieldSheet(props: Props) {
  const [{ field, onClose }, words] = [props, useWords()];
  useLayoutEffect(() => document.querySelector<HTMLInputElement>("dialog input")?.select(), []);
  return (
    <Sheet title={field.label} look="at-top" onClose={onClose}>
      <FieldEntry {...props} first />
      <Scroller class="sheet-body meaning">
        {field.hint} {field.most && !field.least ? words("range", { most: field.most }) : ""}
      </Scroller>
    </Sheet>
  );
}

interface EntryProps extends Props {
  /** It gets the focus, and so raises a keyboard. */
  first?: boolean;
  /** Where it keeps the line that has been typed but not saved. */
  unsaved?: { current: string };
}

export function FieldEntry({ screen, field, action, first, unsaved, onClose }: EntryProps) {
  const words = useWords();
  const [value, setValue] = useState(field.value ?? "");
  const entry = value.trim() || field.blank;
  const isNew = entry && (entry !== field.value || !field.line);
  const line = isNew ? field.line + entry : "";
  if (unsaved) unsaved.current = line;
  const input = {
    name: field.name,
    "aria-label": field.label,
    "data-first": first,
    enterkeyhint: "done",
    inputMode: field.fraction ? "decimal" : field.most ? "numeric" : "text",
    maxLength: field.longest || undefined,
  } as const;
  return (
    <Composer
      screen={screen}
      value={value}
      line={line}
      action={field.line ? null : action}
      submit={words("save")}
      input={input}
      onInput={setValue}
      onTaken={onClose}
    />
  );
}
