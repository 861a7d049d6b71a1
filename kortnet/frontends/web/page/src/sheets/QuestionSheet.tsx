import { useController } from "../controller";
import type { Question } from "../model";
import { OfferButton } from "../parts/OfferButton";
import { Preferences } from "./Preferences";
import { Sheet } from "./Sheet";

const SHORT_LABEL = 28;
/** The page has its own controls for these. */
const NOT_IN_THE_MENU = ["language", "chat"];

export function QuestionSheet({ question }: { question: Question }) {
  const { seat } = useController();
  const isMenu = question.id === "menu";
  const offers = question.offers.filter(({ id }) => !(isMenu && NOT_IN_THE_MENU.includes(id)));
  const look = isMenu ? "list" : lookOf(question);
  return (
    <Sheet
      title={question.title}
      look={isMenu || !look ? undefined : "compact"}
      onClose={() => seat.dismiss()}
    >
      <div class="sheet-body">
        <div class={`answers ${look}`} data-question={question.id}>
          {offers.map((offer, index) => (
            <OfferButton key={offer.id} offer={offer} first={index === (question.suggested ?? 0)} />
          ))}
        </div>
        {isMenu && <Preferences />}
      </div>
    </Sheet>
  );
}

function lookOf({ offers }: Question): string {
  if (offers.every(({ face }) => face)) return "faces";
  const areShort = offers.every(({ label }) => label.length <= SHORT_LABEL);
  return areShort && offers.length % 2 === 0 ? "tiles" : "";
}
