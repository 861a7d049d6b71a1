import { useLayoutEffect, useState } from "preact/hooks";
import { Suited } from "../cards/suits";
import type { Screen } from "../model";
import { classes } from "../parts/classes";
import { Scroller } from "../parts/Scroller";
import { useStore } from "../store";
import { useWords } from "../words";
import { Composer } from "./Composer";
import { drafts, useLinesRead } from "./chat";
import { Sheet } from "./Sheet";

/** It fits in a frame whatever the letters. The host has a lower limit, and says so. */
const MOST_LETTERS = 300;

interface Props {
  screen: Screen;
  team: boolean;
  onClose: () => void;
}

/** At the top of the screen, newest first, where no keyboard can cover it. */
export function ChatSheet({ screen, team, onClose }: Props) {
  const words = useWords();
  const store = team ? drafts.team : drafts.everyone;
  const draft = useStore(store);
  const { lines = [], count = 0 } = screen.conversation ?? {};
  const [read, markAll] = useLinesRead(screen);
  const [readBefore] = useState(read);
  useLayoutEffect(markAll, [count]);
  const title = words(team ? "team_chat" : "chat");
  return (
    <Sheet title={title} look="at-top" onClose={onClose}>
      <Composer
        screen={screen}
        value={draft}
        line={draft.trim()}
        team={team}
        submit={words("send")}
        input={{
          name: "line",
          "aria-label": title,
          "data-first": true,
          enterkeyhint: "send",
          maxLength: MOST_LETTERS,
        }}
        onInput={(text) => store.set(text)}
        onTaken={() => {
          store.set("");
          onClose();
        }}
      />
      <Scroller class="sheet-body conversation">
        {[...lines].reverse().map(({ who, text, team }, age) => (
          <p
            key={count - age}
            class={classes(who === screen.name ? "mine" : count - age > readBefore && "unread")}
          >
            <small>{team ? `${who} · ${words("team_chat")}` : who}</small> <Suited text={text} />
          </p>
        ))}
      </Scroller>
    </Sheet>
  );
}
