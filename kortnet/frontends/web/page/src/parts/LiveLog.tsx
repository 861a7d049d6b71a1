import { useState } from "preact/hooks";
import { useCues } from "../controller";
import { useWords } from "../words";

const LINES_KEPT = 30;

/** What happens, for a screen reader. */
export function LiveLog() {
  const [lines, setLines] = useState<{ number: number; text: string }[]>([]);
  useCues(({ kind, text }) => {
    if (kind !== "told" || !text) return;
    setLines((old) =>
      [...old, { number: (old[old.length - 1]?.number ?? 0) + 1, text }].slice(-LINES_KEPT),
    );
  });
  return (
    <div class="unseen" role="log" aria-live="polite" aria-label={useWords()("log")}>
      {lines.map(({ number, text }) => (
        <p key={number}>{text}</p>
      ))}
    </div>
  );
}
