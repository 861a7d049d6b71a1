import { useEffect } from "preact/hooks";
import { useController } from "../controller";

const AT_THE_TABLE = "at the table";

/**
 * Back closes the open sheet, replay or history, and leaves the page only when it is pressed twice.
 * It has an entry of the history to use up. Browsers honour one only if it was added in a tap.
 */
export function useBackButton(): void {
  const controller = useController();
  useEffect(() => {
    if (controller.tv) return;
    const addEntry = () => history.state === AT_THE_TABLE || history.pushState(AT_THE_TABLE, "");
    const wentBack = () => {
      if (history.state === AT_THE_TABLE) return;

      const { is_replay: isReplay, home } = controller.seat.screen ?? {};
      const wayHome = home?.choices.find(({ id }) => id === "home");
      if (document.querySelector("dialog"))
        dispatchEvent(new Event("back")); // for the sheet
      else if (isReplay) controller.seat.dismiss();
      else if (wayHome) controller.use(wayHome);
      else return controller.say("back_again");
      addEntry(); // for what may lie under it
    };
    addEventListener("pointerup", addEntry);
    addEventListener("click", addEntry);
    addEventListener("popstate", wentBack);
    addEntry();
    return () => {
      removeEventListener("pointerup", addEntry);
      removeEventListener("click", addEntry);
      removeEventListener("popstate", wentBack);
    };
  }, [controller]);
}
