/** No seat and no question: why that is, and the way back in. */

import { useLayoutEffect } from "preact/hooks";
import type { Seat } from "../link/seat";
import { Blocks } from "../parts/Blocks";
import { SaveStandings } from "../stages/saving";
import { useWords } from "../words";
import { EntryFrame } from "./EntryFrame";
import { Reason, SitHere } from "./Reason";

export function Outside({ seat }: { seat: Seat }) {
  const words = useWords();
  const { trouble } = seat;
  const remedy = trouble?.remedy ?? "wait";
  const hasEnded = trouble?.code === "table_closed" && seat.summary !== null;

  useLayoutEffect(() => {
    if (remedy !== "take_back") return;
    const takeBack = () => seat.comeBack();
    addEventListener("click", takeBack); // anywhere, the button included
    return () => removeEventListener("click", takeBack);
  }, [seat, remedy]);

  return (
    <EntryFrame seat={seat}>
      {trouble && <Reason seat={seat} />}
      <SitHere seat={seat} />
      {trouble?.code === "removed" && <p class="entry-waiting">{words("link_may_be_undone")}</p>}
      {remedy === "wait" && trouble?.code !== "removed" && !hasEnded && (
        <p class="entry-waiting" role="status">
          <span class="entry-spinner" />
          {words(trouble ? "link_waiting" : "link_connecting")}
        </p>
      )}
      {remedy === "take_back" && (
        <button type="button" class="button is-main">
          {words("link_take_back")}
        </button>
      )}
      {remedy === "rejoin" && (
        <button type="button" class="button is-main" onClick={() => seat.comeBack()}>
          {words("link_rejoin")}
        </button>
      )}
      {trouble?.code === "seat_needs_key" && (
        <button type="button" class="button" onClick={() => seat.chooseAnotherName()}>
          {words("link_another_name")}
        </button>
      )}
      {seat.summary && trouble?.code !== "removed" && (
        <div class="entry-summary prose">
          {!(seat.tv || seat.table?.own) && <p class="meaning">{words("link_save_first")}</p>}
          {!seat.tv && <SaveStandings seat={seat} />}
          <Blocks blocks={seat.summary.blocks} />
        </div>
      )}
    </EntryFrame>
  );
}
