import type { Trouble } from "../link/trouble";
import { useWords } from "../words";

export function Reason({ trouble: { code, text } }: { trouble: Trouble }) {
  const words = useWords();
  return (
    <p class="entry-reason" role="alert" data-reason={code}>
      {text ?? words(`link_${code}`)}
      {code === "lost" && ` ${words("link_advice")}`}
    </p>
  );
}

/** The link takes nothing along. */
export function Unproven({ origin }: { origin: string }) {
  const url = origin + location.pathname;
  return (
    <>
      {useWords()("link_unproven")}{" "}
      <a href={url} data-link="unproven">
        {url}
      </a>
    </>
  );
}
