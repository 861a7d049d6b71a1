import { Suited } from "../cards/suits";
import type { Screen } from "../model";
import { OfferButton, stressOf } from "../parts/OfferButton";
import { Scroller } from "../parts/Scroller";

/** A laptop's own page, while it is at no table. */
export function StartStage({ screen }: { screen: Screen }) {
  const { text, tone } = screen.prompt;
  return (
    <main class="stage">
      <Scroller class="scroller start" hasButton>
        <p class={tone} role="status">
          <Suited text={text} />
        </p>
        <div class="answers">
          {screen.offers.map((offer) => (
            <OfferButton key={offer.id} offer={offer} stress={stressOf(screen, offer.id)} />
          ))}
        </div>
      </Scroller>
    </main>
  );
}
