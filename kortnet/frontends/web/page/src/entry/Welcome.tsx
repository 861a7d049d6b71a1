/** The first page. */

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Seat } from "../link/seat";
import { language, useWords } from "../words";
import { EntryFrame } from "./EntryFrame";
import { Reason } from "./Reason";

const LONGEST_NAME = 32;

export function Welcome({ seat }: { seat: Seat }) {
  const words = useWords();
  const [name, setName] = useState(seat.suggestedName);
  const field = useRef<HTMLInputElement>(null);
  const known = [...(seat.table?.names ?? [])].sort(new Intl.Collator(language()).compare);
  const isAtHome = seat.table?.own?.is_at_home; // so there is no seat to take yet
  useLayoutEffect(() => {
    if (known.length === 0) field.current?.focus(); // the keyboard would cover the names
  }, []);

  function join(event: Event, watch: boolean): void {
    event.preventDefault();
    if (field.current?.reportValidity()) seat.join(field.current.value.trim(), watch);
  }

  return (
    <EntryFrame seat={seat}>
      {known.length > 0 && (
        <section class="entry-names">
          <h2>{words("link_known")}</h2>
          {known.map((one) => (
            <button
              key={one}
              type="button"
              class="button entry-name"
              data-do="iam"
              onClick={() => seat.join(one, false)}
            >
              {one}
            </button>
          ))}
        </section>
      )}
      <form onSubmit={(event) => join(event, false)}>
        <label>
          {words(known.length > 0 ? "link_new_name" : "link_name")}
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
        {seat.trouble && <Reason seat={seat} />}
        <button type="submit" class="button is-main">
          {words(isAtHome ? "link_enter" : "link_join")}
        </button>
        {!isAtHome && (
          <button
            type="button"
            class="button"
            data-do="watch"
            onClick={(event) => join(event, true)}
          >
            {words("link_watch")}
          </button>
        )}
      </form>
    </EntryFrame>
  );
}
