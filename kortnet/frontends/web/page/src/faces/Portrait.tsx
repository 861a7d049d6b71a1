import "./faces.css";
import { memo } from "../parts/memo";
import { person, robot } from "./looks";
import { POSES, RESTING } from "./poses";
import { draw, INK, line, outlined, WHITE } from "./shapes";

// The lower edge follows the background's circle, so nothing has to be clipped.
const SHOULDERS = "M-20 25Q0 9 20 25A32 32 0 0 1-20 25";

interface Props {
  /** Which of the twelve people or robots, modulo 12. */
  look: number;
  bot?: boolean;
  /** A gesture that is not known leaves the face at rest. */
  gesture?: string;
}

export const Portrait = memo(({ look, bot, gesture = "" }: Props) => {
  const { shirt, skin, back, head } = (bot ? robot : person)(look);
  const { face, tilt, sleeves, hands, accent } = { ...RESTING, ...POSES[gesture] };
  return (
    <svg
      class="portrait"
      aria-hidden="true"
      data-gesture={gesture || undefined}
      viewBox="-32 -32 64 64"
    >
      <circle r="32" />
      {draw([[SHOULDERS, shirt]])}
      {/* The keys start the animations anew when one gesture follows another. */}
      <g class="portrait-head" key={`head ${gesture}`}>
        <g transform={tilt}>{draw([...back, ...head, ...face])}</g>
      </g>
      {accent && (
        <g class="portrait-accent" key={`accent ${gesture}`}>
          {draw(accent)}
        </g>
      )}
      {hands && (
        <g class="portrait-hands" key={`hands ${gesture}`}>
          {sleeves && draw([line(sleeves, INK, 9), line(sleeves, shirt, 6.5)])}
          {hands.map(([outline, place]) => (
            <g key={place} transform={place}>
              {/* Without the white rim, a hand is lost against a small face. */}
              {draw([line(outline, WHITE, 5), outlined(outline, skin)])}
            </g>
          ))}
        </g>
      )}
    </svg>
  );
});
