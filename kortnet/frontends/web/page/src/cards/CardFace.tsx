import { useMemo } from "preact/hooks";
import type { Card } from "../model";
import { useWords } from "../words";
import { useFigure } from "./figures";
import { Letter, Pips, type Point } from "./marks";
import { rankLetter, rankOf, suitOf } from "./suits";

const BOX = "-50 -70 100 140";
// Three columns of pips and the two indices stand side by side, so that none can touch another.
const [PIP, COLUMN, INDEX] = [17, 16.5, -37];

/** For each number: the heights of the pips in the two side columns, and in the middle one. */
const PIPS: Record<string, [sides: number[], middle: number[]]> = {
  2: [[], [-32, 32]],
  3: [[], [-38, 0, 38]],
  4: [[-36, 36], []],
  5: [[-36, 36], [0]],
  6: [[-38, 0, 38], []],
  7: [[-40, 0, 40], [-20]],
  8: [
    [-40, 0, 40],
    [-20, 20],
  ],
  9: [[-45, -15, 15, 45], [0]],
  10: [
    [-45, -15, 15, 45],
    [-30, 30],
  ],
};

/** It fills its parent. A `small` one, of less than about 64 px, has no pips or figure. */
export function CardFace({ card, small }: { card: Card; small?: boolean }) {
  const letter = rankLetter(card, useWords());
  // Preact skips an element that is the same object as last time.
  return useMemo(() => {
    const Face = small ? SmallFace : FullFace;
    return <Face card={card} letter={letter} />;
  }, [card, letter, small]);
}

export function CardBack() {
  return <span class="back" />;
}

interface FaceProps {
  card: Card;
  letter: string;
}

/** The suit is there twice, as a neighbour may cover either the bottom or the right side. */
function SmallFace({ card, letter }: FaceProps) {
  const suit = suitOf(card);
  return (
    <svg class={`face large-index suit-${suit}`} viewBox={BOX} aria-hidden="true">
      <Letter letter={letter} at={[-19, -19]} width={54} />
      <Pips suit={suit} at={[[28, -40]]} size={32} />
      <Pips suit={suit} at={[[0, 27]]} size={66} />
    </svg>
  );
}

function FullFace({ card, letter }: FaceProps) {
  const [suit, figure] = [suitOf(card), useFigure(card)];
  const index = () => (
    <>
      <Letter letter={letter} at={[INDEX, -41.5]} width={23} />
      <Pips suit={suit} at={[[INDEX, -25]]} size={18} />
    </>
  );
  return (
    <svg class={`face suit-${suit}`} viewBox={BOX} aria-hidden="true">
      {figure ? <image href={figure} x="-39" y="-62" width="78" height="124" /> : middle(card)}
      {index()}
      <g class="far-corner" transform="rotate(180)">
        {index()}
      </g>
    </svg>
  );
}

/** An ace has one large pip, and so has a court card until its figure has arrived. */
function middle(card: Card) {
  const [suit, pips] = [suitOf(card), PIPS[rankOf(card)]];
  if (!pips) return <Pips suit={suit} at={[[0, 0]]} size={48} />;
  const [sides, centre] = pips;
  const places = [
    ...sides.flatMap((y) => [-COLUMN, COLUMN].map((x): Point => [x, y])),
    ...centre.map((y): Point => [0, y]),
  ];
  const upper = places.filter(([, y]) => y <= 0);
  const lower = places.filter(([, y]) => y > 0).map(([x, y]): Point => [-x, -y]);
  const size = sides.length ? PIP : 1.6 * PIP;
  return (
    <>
      <Pips suit={suit} at={upper} size={size} />
      <Pips suit={suit} at={lower} size={size} turned />
    </>
  );
}
