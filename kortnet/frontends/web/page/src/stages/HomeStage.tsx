import { Fanned } from "../cards/SmallCards";
import { Suited } from "../cards/suits";
import { useController } from "../controller";
import type { Home, MatchCard, Offer, Screen } from "../model";
import { Avatar } from "../parts/Avatar";
import { classes } from "../parts/classes";
import { Icon, type IconName } from "../parts/Icon";
import { OfferButton } from "../parts/OfferButton";
import { Scroller } from "../parts/Scroller";
import { Languages } from "../sheets/Preferences";
import { useWords } from "../words";

const ICONS: Record<string, IconName> = {
  host: "people",
  search: "search",
  play: "robot",
  learn: "book",
  matches: "moves",
  home: "left",
};

/** A laptop's own page, while no table is on show. */
export function HomeStage({ screen, home }: { screen: Screen; home: Home }) {
  const words = useWords();
  const { choices, matches = [], matches_heading: heading } = home;
  return (
    <main class="stage">
      <Scroller class="scroller home" hasButton>
        <header class="cloth marquee">
          <Fanned cards={["8d", "Jc", "Qh", "Ks", "Ah"]} />
          <div>
            <h1>kortnet</h1>
            <p>{words("tagline")}</p>
          </div>
        </header>
        <p class={screen.prompt.tone} role="status">
          <Suited text={screen.prompt.text} />
        </p>
        <div class="doors">
          {choices.map((offer) => (
            <Door key={offer.id} offer={offer} />
          ))}
        </div>
        {heading && <h2>{heading}</h2>}
        <ul class="matches">
          {matches.map((match, index) => (
            <Match key={index} match={match} />
          ))}
        </ul>
        <footer>
          <Languages />
          {screen.offers.map((offer) => (
            <OfferButton key={offer.id} offer={offer} />
          ))}
        </footer>
      </Scroller>
    </main>
  );
}

function Door({ offer }: { offer: Offer }) {
  const { use } = useController();
  return (
    <button
      type="button"
      class={classes("door panel", offer.kind === "main" && "is-main")}
      data-do={offer.id}
      onClick={() => use(offer)}
    >
      <Icon name={ICONS[offer.id] ?? "play"} />
      {offer.label}
    </button>
  );
}

function Match({ match }: { match: MatchCard }) {
  const { title, when, outcome, names, faces, winners, offer } = match;
  return (
    <li class="match panel">
      <p>
        <strong>{title}</strong> <small class="quiet">{when}</small>
      </p>
      <ul>
        {names.map((name, at) => (
          <li key={at} class={classes(winners.includes(name) && "winner")}>
            <Avatar face={faces[at]} /> {name}
          </li>
        ))}
      </ul>
      <p class="match-outcome">{outcome}</p>
      <OfferButton offer={offer} />
    </li>
  );
}
