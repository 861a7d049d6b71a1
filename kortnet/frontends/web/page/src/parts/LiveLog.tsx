import { useState } from "preact/hooks";
import { inTheNextFrame, useCues } from "../controller";
import { useWords } from "../words";
import { memo } from "./memo";

const LINES_KEPT = 30;

/** What happens, for a screen reader. */
export const LiveLog = memo(() => {
  const [lines, setLines] = useState<{ number: number; text: string }[]>([]);
  useCues(({ kind, text }) => {
    if (kind !== "told" || !text) return;
    inTheNextFrame(() =>
      setLines((old) =>
        [...old, { number: (old[old.length - 1]?.number ?? 0) + 1, text }].slice(-LINES_KEPT),
      ),
    );
  });
  return (
    <div class="unseen" role="log" aria-live="polite" aria-label={useWords()("log")}>
      {lines.map(({ number, text }) => (
        <p key={number}>{text}</p>
      ))}
    </div>
  );
});
