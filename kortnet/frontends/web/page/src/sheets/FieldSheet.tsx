import { useLayoutEffect, useState } from "preact/hooks";
import type { Field, Screen } from "../model";
import { Scroller } from "../parts/Scroller";
import { useWords } from "../words";
import { Composer } from "./Composer";
import { Sheet } from "./Sheet";

interface Props {
  screen: Screen;
  field: Field;
  onClose: () => void;
}

/** A name or a number. The host checks it, and says in its own words what is wrong. */
export function FieldSheet({ screen, field, onClose }: Props) {
  const words = useWords();
  const [value, setValue] = useState(field.value ?? "");
  const entry = value.trim() || field.blank;
  const inputMode = field.fraction ? "decimal" : field.most ? "numeric" : "text";
  useLayoutEffect(() => document.querySelector<HTMLInputElement>("dialog input")?.select(), []);
  return (
    <Sheet title={field.label} look="at-top" onClose={onClose}>
      <Composer
        screen={screen}
        value={value}
        line={entry && entry !== field.value ? field.line + entry : ""}
        submit={words("save")}
        input={{
          name: field.name,
          "aria-label": field.label,
          enterkeyhint: "done",
          inputMode,
          maxLength: field.longest || undefined,
        }}
        onInput={setValue}
        onTaken={onClose}
      />
      <Scroller class="sheet-body meaning">
        {field.hint} {field.most && !field.least ? words("range", { most: field.most }) : ""}
      </Scroller>
    </Sheet>
  );
}
