import { useLayoutEffect, useMemo, useReducer } from "preact/hooks";
import { Desk, DeskContext, useCues } from "./desk";
import { useBell } from "./device/bell";
import { useWakefulScreen } from "./device/wakeful";
import type { Seat } from "./link/seat";
import type { Screen } from "./model";
import { Header } from "./parts/Header";
import { LiveLog } from "./parts/LiveLog";
import { RoundStage } from "./round/RoundStage";
import { Sheets } from "./sheets/Sheets";
import { LobbyStage } from "./stages/LobbyStage";
import { Replay } from "./stages/Replay";
import { ResultStage } from "./stages/ResultStage";
import { Sidebar } from "./stages/Sidebar";

export function App({ seat, tv }: { seat: Seat; tv: boolean }) {
  const desk = useMemo(() => new Desk(seat, tv), [seat, tv]);
  const [, redraw] = useReducer<number, void>((count) => count + 1, 0);
  useLayoutEffect(() => seat.subscribe(() => redraw()), [seat]);
  return (
    <DeskContext.Provider value={desk}>
      {seat.screen && <Table desk={desk} screen={seat.screen} />}
    </DeskContext.Provider>
  );
}

function Table({ desk, screen }: { desk: Desk; screen: Screen }) {
  useCues((cue) => cue.errand && desk.run(cue.errand));
  useBell();
  useWakefulScreen();
  const { lobby, round, result, scene } = screen;
  const replay = desk.tv && screen.page?.id === "replay" ? screen.page : undefined;
  return (
    <div class={round ? "app playing" : "app"}>
      <Header screen={screen} />
      {lobby && <LobbyStage screen={screen} lobby={lobby} />}
      {round && <RoundStage key={scene} screen={screen} round={round} />}
      {result && !replay && <ResultStage screen={screen} result={result} />}
      {replay && (
        <main class="stage">
          <Replay blocks={replay.blocks} />
        </main>
      )}
      {desk.tv ? <Sidebar screen={screen} /> : <Sheets screen={screen} />}
      <LiveLog />
    </div>
  );
}
