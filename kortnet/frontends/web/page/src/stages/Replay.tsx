import { SmallCards } from "../cards/SmallCards";
import { Suited } from "../cards/suits";
import type { Block } from "../model";
import { classes } from "../parts/classes";
import { Scroller } from "../parts/Scroller";

/** On a television, it takes the result's place. */
export function ReplayStage({ blocks }: { blocks: Block[] }) {
  return (
    <main class="stage">
      <Scroller class="scroller">
        <Replay blocks={blocks} />
      </Scroller>
    </main>
  );
}

/** A moment of the last round: the open hands, and then what happened. */
export function Replay({ blocks }: { blocks: Block[] }) {
  return (
    <div class="replay">
      {blocks.map(({ text = "", cards, stressed, heading }, index) =>
        index === blocks.length - 1 || heading ? (
          <p key={index} class="happened" aria-live="polite">
            <Suited text={text} />
          </p>
        ) : (
          <div key={index} class={classes("open-hand", stressed && "stressed")}>
            <span>{text}</span>
            <SmallCards cards={cards ?? []} />
          </div>
        ),
      )}
    </div>
  );
}
