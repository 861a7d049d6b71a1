/** Everything before and between seats: the first page, the reason for being out, the banner. */

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { Seat } from "../link/seat";
import { useWords } from "../words";
import { Outside } from "./Outside";
import { Welcome } from "./Welcome";
import "./entry.css";

export function Entry({ seat, children }: { seat: Seat; children?: ComponentChildren }) {
  const [, redraw] = useState({});
  useLayoutEffect(() => seat.subscribe(() => redraw({})), [seat]);
  if (!seat.screen) return seat.asksName ? <Welcome seat={seat} /> : <Outside seat={seat} />;
  return (
    <>
      {children}
      {!seat.online && <Banner phonesOff={seat.trouble?.code === "phones_off"} />}
    </>
  );
}

function Banner({ phonesOff }: { phonesOff: boolean }) {
  const words = useWords();
  return (
    <div class="entry-banner" role="alert" data-link="offline" data-layer>
      <span class="entry-spinner" />
      <p>
        <strong>{words(phonesOff ? "link_phones_off" : "link_lost")}</strong>
        {words(phonesOff ? "link_waiting" : "link_advice")}
      </p>
    </div>
  );
}
