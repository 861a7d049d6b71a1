/** The frame of the lobby and of a result: what there is to see, and under it the next step. */

import type { ComponentChildren } from "preact";
import { useController } from "../controller";
import type { Offer, Screen } from "../model";
import { ButtonRow } from "./ButtonRow";
import { OfferButton, stressOf } from "./OfferButton";
import { Scroller } from "./Scroller";
import { Status } from "./Status";

interface Props {
  screen: Screen;
  class: string;
  children: ComponentChildren;
}

export function Stage({ screen, class: look, children }: Props) {
  const { tv } = useController();
  const steady = screen.offers.filter((offer) => !offer.occasional && isNextStep(screen, offer));
  const occasional = screen.offers.filter((offer) => offer.occasional);
  // Several are the answers to a question, which comes before any other step.
  const isAside = steady.length > 0 && occasional.length < 2;
  return (
    <main class="stage">
      <Scroller class={`scroller ${look}`} hasButton={!tv}>
        {children}
      </Scroller>
      <div class="next-step">
        <Status screen={screen} offers={isAside && !tv ? occasional : []} />
        {!tv && steady.length + occasional.length > 0 && (
          <ButtonRow
            offers={isAside ? steady : occasional}
            stress={({ id }) => stressOf(screen, id)}
          />
        )}
      </div>
    </main>
  );
}

/** The stage's other offers, which scroll with it. */
export function MoreOffers({ screen, offers }: { screen: Screen; offers: Offer[] }) {
  if (useController().tv) return null;
  const isAsked = screen.offers.filter(({ occasional }) => occasional).length > 1;
  const rest = offers.filter(
    (offer) =>
      offer.available !== false &&
      !(offer.occasional || offer.kind === "table" || (isNextStep(screen, offer) && !isAsked)),
  );
  return (
    <div class="more-offers">
      {rest.map((offer) => (
        <OfferButton key={offer.id} offer={offer} />
      ))}
    </div>
  );
}

/** The main one waits while the prompt asks for another first. */
function isNextStep({ prompt: { offers = [] } }: Screen, offer: Offer): boolean {
  const isReady = offer.available !== false || offers.length === 0;
  return offers.includes(offer.id) || (offer.kind === "main" && isReady);
}
