import { Portrait } from "../faces/Portrait";
import type { Face } from "../model";

const COLOURS = 5;

interface Props {
  face: Face | null | undefined;
  team?: number | null | undefined;
}

/** On the colour of the team or, where there are none, of the face. */
export function Avatar({ face, team }: Props) {
  const { look = 0, bot, gesture } = face ?? {};
  return (
    <span class={`avatar team-${(team ?? look) % COLOURS}`}>
      <Portrait look={look} bot={bot} gesture={gesture} />
    </span>
  );
}

export function Faces({ faces = [], team }: { faces: Face[] | undefined; team?: Props["team"] }) {
  return (
    <span class="avatars">
      {faces.map((face, index) => (
        <Avatar key={index} face={face} team={team} />
      ))}
    </span>
  );
}

export function teamLetter(team: number): string {
  return String.fromCharCode("A".charCodeAt(0) + team);
}
