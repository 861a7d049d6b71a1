import { Suited } from "../cards/suits";
import { useController, verbOf } from "../controller";
import { keyCap } from "../device/keys";
import type { Offer, Screen } from "../model";
import { Avatar } from "./Avatar";
import { classes } from "./classes";

/** How a button stands out: the prompt is about it, or the coach points at it or elsewhere. */
export type Stress = "suggested" | "pointed" | "passed-over" | undefined;

export function stressOf({ prompt, pointed }: Screen, id: string): Stress {
  if (pointed) return pointed === id ? "pointed" : "passed-over";
  return prompt.offers?.includes(id) ? "suggested" : undefined;
}

interface Props {
  offer: Offer;
  stress?: Stress;
  /** Whether its key works. */
  keyed?: boolean;
  /** In a sheet: it gets the focus. */
  first?: boolean;
  onUse?: ((offer: Offer) => void) | undefined;
}

export function OfferButton({ offer, stress, keyed = true, first, onUse }: Props) {
  const controller = useController();
  const { kind = "move", available = true, face } = offer;
  return (
    <button
      type="button"
      class={classes("button", `is-${kind}`, stress, controller.awaits(offer) && "pending")}
      data-do={verbOf(offer)}
      data-key={keyed ? keyCap(offer.key) : undefined}
      data-means={offer.id + offer.label}
      data-repeats={offer.repeats || undefined}
      data-first={first || undefined}
      aria-disabled={!available}
      aria-pressed={offer.on}
      onClick={() => (onUse ?? controller.use)(offer)}
    >
      {face && <Avatar face={face} />}
      <span class="label">
        <Suited text={offer.label} />
      </span>
    </button>
  );
}
