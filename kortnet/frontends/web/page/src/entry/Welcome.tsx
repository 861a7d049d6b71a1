/** The first page. */

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Seat } from "../link/seat";
import { useWords } from "../words";
import { EntryFrame } from "./EntryFrame";
import { Reason } from "./Reason";

const LONGEST_NAME = 32;

export function Welcome({ seat }: { seat: Seat }) {
  const words = useWords();
  const [name, setName] = useState(seat.suggestedName);
  const field = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => field.current?.focus(), []);

  function join(event: Event, watch: boolean): void {
    event.preventDefault();
    if (field.current?.reportValidity()) seat.join(field.current.value.trim(), watch);
  }

  return (
    <EntryFrame seat={seat}>
      <form onSubmit={(event) => join(event, false)}>
        <label>
          {words("link_name")}
          <input
            ref={field}
            name="name"
            value={name}
            onInput={(event) => setName(event.currentTarget.value)}
            required
            maxLength={LONGEST_NAME}
            autocomplete="nickname"
            autocapitalize="words"
            enterkeyhint="go"
            spellcheck={false}
          />
        </label>
        {seat.trouble && <Reason trouble={seat.trouble} />}
        <button type="submit" class="button is-main">
          {words("link_join")}
        </button>
        <button type="button" class="button" data-do="watch" onClick={(event) => join(event, true)}>
          {words("link_watch")}
        </button>
      </form>
    </EntryFrame>
  );
}
