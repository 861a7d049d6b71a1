import type { ComponentChildren } from "preact";
import { useMemo, useRef } from "preact/hooks";
import { Suited } from "../cards/suits";
import { useController } from "../controller";
import type { Offer, Prompt, Screen, Text } from "../model";
import { useStore } from "../store";
import { useWords } from "../words";
import { ButtonRow } from "./ButtonRow";
import { Countdown } from "./Countdown";
import { classes } from "./classes";
import { useFittedText } from "./measuring";
import { stressOf } from "./OfferButton";

interface Props {
  screen: Screen;
  prompt?: Prompt;
  /** Those that come and go. They stand here, so that no other button has to move. */
  offers: Offer[];
  /** What stands beside the text when there are none. */
  children?: ComponentChildren;
}

/** What to do now, the coach's tip, and a notice, what has happened to me or the latest news. */
export function Status({ screen, prompt = screen.prompt, offers, children }: Props) {
  const { tip = "", feed } = screen;
  const notice = useNotice(screen) ?? feed.to_me;
  const [look, text] = notice ? [`notice ${notice.tone}`, notice.text] : ["latest", news(screen)];
  // What happened to me stays for long, and must not hide what has happened since.
  const newsThen = useMemo(() => news(screen), [feed.to_me?.text]);
  const since = notice && notice === feed.to_me && news(screen) !== newsThen ? news(screen) : "";
  const lines = useRef<HTMLDivElement>(null);
  useFittedText(lines, [prompt.text, text, since, tip].join());
  return (
    <div class={classes("status", screen.tip && "coached")}>
      {offers.length === 0 && children}
      <div class="lines-box">
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls if all else fails */}
        <div ref={lines} class="lines" tabIndex={0}>
          <p class={classes("prompt", prompt.tone)} role="status">
            <Suited text={prompt.text} />
          </p>
          <p class={look} role="status" aria-live={look === "latest" ? "off" : "polite"}>
            <Suited text={text} />
          </p>
          {since && (
            <p class="latest">
              <Suited text={since} />
            </p>
          )}
          {tip && (
            <p class="tip" role="status">
              <Suited text={tip} />
            </p>
          )}
        </div>
      </div>
      {prompt.deadline != null && <Countdown deadline={prompt.deadline} />}
      {offers.length > 0 && <ButtonRow offers={offers} stress={({ id }) => stressOf(screen, id)} />}
    </div>
  );
}

/** The page's own answer to a tap, or else the host's. */
export function useNotice({ feed }: Screen): Text | null | undefined {
  const [words, controller] = [useWords(), useController()];
  const [remark, hidden] = [useStore(controller.remark), useStore(controller.hiddenNotice)];
  if (remark) return { text: words(remark), tone: "warning" };
  return feed.notice === hidden ? null : feed.notice;
}

function news({ feed, round, aside }: Screen): string {
  const reminder = aside?.tone === "signal" ? undefined : aside?.text;
  return feed.news?.slice(-1)[0] ?? round?.story?.slice(-1)[0] ?? reminder ?? "";
}
