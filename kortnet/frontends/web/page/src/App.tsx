import { useLayoutEffect, useMemo, useReducer } from "preact/hooks";
import { Controller, ControllerContext, useController, useCues } from "./controller";
import { useBackButton } from "./device/back";
import { useBell } from "./device/bell";
import { sentence } from "./device/keys";
import { useWakefulScreen } from "./device/wakeful";
import type { Seat } from "./link/seat";
import { LobbyStage } from "./lobby/LobbyStage";
import type { Screen } from "./model";
import { classes } from "./parts/classes";
import { Header } from "./parts/Header";
import { LiveLog } from "./parts/LiveLog";
import { RoundStage } from "./round/RoundStage";
import { drafts } from "./sheets/chat";
import { useSheet } from "./sheets/Sheets";
import { HomeStage } from "./stages/HomeStage";
import { ReplayStage } from "./stages/ReplayStage";
import { ResultStage } from "./stages/ResultStage";
import { RoomStage, Sidebar } from "./stages/Television";
import { useWords } from "./words";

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
  const [controller, words] = [useController(), useWords()];
  useCues((cue) => cue.errand && controller.run(cue.errand));
  useBell();
  useWakefulScreen(controller.seat.online);
  useBackButton();
  useStraySentence();
  const title = screen.my_turn ? `● ${words("your_turn")}` : "kortnet";
  useLayoutEffect(() => {
    document.title = title;
  }, [title]);
  const sheet = useSheet(screen);
  const isPlaying = screen.round && !screen.is_replay;
  return (
    <>
      <div class={classes("app", isPlaying && "playing")} aria-hidden={sheet ? true : undefined}>
        {!screen.home && <Header screen={screen} />}
        <CurrentStage screen={screen} />
        {controller.tv && <Sidebar screen={screen} />}
      </div>
      {sheet}
      <LiveLog />
    </>
  );
}

function CurrentStage({ screen }: { screen: Screen }) {
  const { home, lobby, round, result, scene } = screen;
  if (home) return <HomeStage screen={screen} home={home} />;
  if (lobby) return <LobbyStage screen={screen} lobby={lobby} />;
  if (round && screen.is_replay) return <ReplayStage screen={screen} round={round} />;
  if (round) return <RoundStage key={scene} screen={screen} round={round} />;
  return result ? <ResultStage screen={screen} result={result} /> : <RoomStage screen={screen} />;
}

function useStraySentence(): void {
  const controller = useController();
  useLayoutEffect(
    () =>
      sentence.subscribe((text) => {
        drafts.everyone.set(drafts.everyone.value + text);
        controller.open({ kind: "chat", team: false });
      }),
    [controller],
  );
}
