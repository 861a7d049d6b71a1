import type { Seat } from "../link/seat";
import { useWords } from "../words";

/** What has happened, and what to check. A laptop's own page has no Wi-Fi in between. */
export function useReason({ trouble, table }: Seat): [string, string] {
  const words = useWords();
  if (trouble?.text) return [trouble.text, ""];
  if (trouble && trouble.code !== "lost") return [words(`link_${trouble.code}`), ""];
  if (table?.own) return [words("link_stopped"), words("link_start_again")];
  return [words("link_lost"), words("link_advice")];
}

export function Reason({ seat }: { seat: Seat }) {
  return (
    <p class="entry-reason" role="alert" data-reason={seat.trouble?.code}>
      {useReason(seat).join(" ").trim()}
    </p>
  );
}

export function SitHere({ seat }: { seat: Seat }) {
  const words = useWords();
  if (seat.trouble?.code !== "other_table") return null;
  return (
    <button type="button" class="button entry-more" data-do="join" onClick={() => seat.sitHere()}>
      {words("link_sit_here")}
    </button>
  );
}
