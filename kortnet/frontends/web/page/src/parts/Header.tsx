import { Suited } from "../cards/suits";
import { useController } from "../controller";
import { keyCap } from "../device/keys";
import type { Screen } from "../model";
import { useUnread } from "../sheets/chat";
import { useWords } from "../words";
import { IconButton, type IconName } from "./Icon";

const ICONS: IconName[] = ["home", "moves", "say", "help", "menu"];

/** A new line of chat shows here for a moment, where it hides nothing that matters. */
export function Header({ screen }: { screen: Screen }) {
  const [controller, words] = [useController(), useWords()];
  const [title = "kortnet", ...details] = screen.title;
  const notes = screen.notes.filter((note) => note !== screen.name);
  const unread = useUnread(screen);
  const said = !controller.tv && screen.feed.fresh && screen.feed.chat?.slice(-1)[0];
  const offers = screen.offers.filter(({ kind }) => kind === "table" && !controller.tv);
  return (
    <header class="header">
      <div class="titles">
        <h1 class={said ? "unseen" : undefined}>{title}</h1>
        <p class={said ? "said" : undefined}>
          <Suited text={said || [...details, ...notes].join(" · ")} />
        </p>
      </div>
      {ICONS.map((icon) => {
        const offer = offers.find(({ id }) => id === icon);
        const badge = icon === "say" ? unread : 0;
        return (
          offer && (
            <IconButton
              key={icon}
              icon={icon}
              label={badge ? words("unread", { count: badge }) : offer.label}
              verb={offer.id}
              cap={keyCap(offer.key)}
              badge={badge}
              suggested={screen.prompt.offers?.includes(offer.id)}
              onClick={() => controller.use(offer)}
            />
          )
        );
      })}
    </header>
  );
}
