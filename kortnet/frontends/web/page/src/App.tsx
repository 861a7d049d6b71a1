import { useLayoutEffect, useMemo, useReducer } from "preact/hooks";
import { Controller, ControllerContext, useController, useCues } from "./controller";
import { useBackButton } from "./device/back";
import { useBell } from "./device/bell";
import { useWakefulScreen } from "./device/wakeful";
import type { Seat } from "./link/seat";
import { LobbyStage } from "./lobby/LobbyStage";
import type { Screen } from "./model";
import { classes } from "./parts/classes";
import { Header } from "./parts/Header";
import { LiveLog } from "./parts/LiveLog";
import { RoundStage } from "./round/RoundStage";
import { useSheet } from "./sheets/Sheets";
import { ReplayStage } from "./stages/Replay";
import { ResultStage } from "./stages/ResultStage";
import { Sidebar } from "./stages/Sidebar";
import { StartStage } from "./stages/StartStage";
import { OverviewStage } from "./stages/Tables";

export function App({ seat, tv }: { seat: Seat; tv: boolean }) {
  const controller = useMemo(() => new Controller(seat, tv), [seat, tv]);
  const [, redraw] = useReducer<number, void>((count) => count + 1, 0);
  useLayoutEffect(() => seat.subscribe(() => redraw()), [seat]);
  return (
    <ControllerContext.Provider value={controller}>
      {seat.screen && <Table screen={seat.screen} />}
    </ControllerContext.Provider>
  );
}

function Table({ screen }: { screen: Screen }) {
  const controller = useController();
  useCues((cue) => cue.errand && controller.run(cue.errand));
  useBell();
  useWakefulScreen();
  useBackButton();
  const sheet = useSheet(screen);
  const { lobby, round, result, scene } = screen;
  const replay = controller.tv && result && screen.page?.id === "replay" ? screen.page : undefined;
  const Elsewhere = controller.tv ? OverviewStage : StartStage;
  return (
    <>
      <div class={classes("app", round && "playing")} aria-hidden={sheet ? true : undefined}>
        <Header screen={screen} />
        {lobby && <LobbyStage screen={screen} lobby={lobby} />}
        {round && <RoundStage key={scene} screen={screen} round={round} />}
        {result && !replay && <ResultStage screen={screen} result={result} />}
        {replay && <ReplayStage blocks={replay.blocks} />}
        {!(lobby || round || result || replay) && <Elsewhere screen={screen} />}
        {controller.tv && <Sidebar screen={screen} />}
      </div>
      {sheet}
      <LiveLog />
    </>
  );
}
