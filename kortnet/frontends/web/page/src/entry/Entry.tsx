/** Everything before and between seats: the first page, the reason for being out, the banner. */

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { Seat } from "../link/seat";
import { useWords } from "../words";
import { Outside } from "./Outside";
import { SitHere, useReason } from "./Reason";
import { Welcome } from "./Welcome";
import "./entry.css";

const NEWS_ON_TELEVISION_MS = 15_000;

export function Entry({ seat, children }: { seat: Seat; children?: ComponentChildren }) {
  const [, redraw] = useState({});
  useLayoutEffect(() => seat.subscribe(() => redraw({})), [seat]);
  const [readsSummary, setReadsSummary] = useState(false);
  useLayoutEffect(() => setReadsSummary(false), [seat.online]);
  if (readsSummary && !seat.online) return <Outside seat={seat} />;
  if (!seat.screen) return seat.asksName ? <Welcome seat={seat} /> : <Outside seat={seat} />;
  return (
    <>
      {children}
      {!seat.online && <Banner seat={seat} onSummary={() => setReadsSummary(true)} />}
      {seat.online && seat.missingHere !== "no" && <NewsOfMove seat={seat} />}
    </>
  );
}

/** A host who shuts the lid says no goodbye, so the evening's results are a tap away. */
function Banner({ seat, onSummary }: { seat: Seat; onSummary: () => void }) {
  const words = useWords();
  const [reason, advice] = useReason(seat);
  return (
    <div class="entry-banner" role="alert" data-link="offline" data-layer>
      <span class="entry-spinner" />
      <p>
        <strong>{reason}</strong>
        {advice || words("link_waiting")}
        <SitHere seat={seat} />
        {seat.summary && !seat.tv && (
          <button type="button" class="button entry-more" data-do="standings" onClick={onSummary}>
            {words("link_summary")}
          </button>
        )}
      </p>
    </div>
  );
}

/** Not a notice, which the next prompt would replace: it stays until it has been read. */
function NewsOfMove({ seat }: { seat: Seat }) {
  const words = useWords();
  const close = () => seat.acknowledgeMove();
  useLayoutEffect(() => {
    const timer = seat.tv ? setTimeout(close, NEWS_ON_TELEVISION_MS) : undefined;
    return () => clearTimeout(timer);
  }, [seat]);
  return (
    <div class="entry-banner entry-news" role="alert" data-link="moved">
      <p>{words(`link_missing_${seat.missingHere}`)}</p>
      {!seat.tv && (
        <button type="button" class="button" onClick={close}>
          {words("link_understood")}
        </button>
      )}
    </div>
  );
}
