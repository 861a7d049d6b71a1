import type NoSleep from "nosleep.js";
import { useEffect } from "preact/hooks";
import { Store, useStore } from "../store";
import { wakeful } from "./preferences";

/** Each of these may be the moment when a browser lets the video start, or start again. */
const OCCASIONS = ["click", "keydown", "visibilitychange"];
// Without sound, a video keeps the screen on only while it covers much of the page.
const UNSEEN_COVER =
  "position:fixed;top:0;left:0;width:100%;height:100%;z-index:-1;opacity:0;pointer-events:none";

type Library = { NoSleep: typeof NoSleep };
const loaded = new Store<Library | null>(null);

/** Plain http has no wake lock, so NoSleep plays a silent video. */
export function useWakefulScreen(online: boolean): void {
  const [wanted, library] = [useStore(wakeful), useStore(loaded)];
  useEffect(
    () => (wanted && library ? keepScreenOn(new library.NoSleep()) : undefined),
    [wanted, library],
  );
  useEffect(() => {
    if (library || !(wanted && online)) return;
    const script = document.createElement("script");
    script.src = "/nosleep.js";
    script.onload = () => loaded.set(window as unknown as Library);
    document.body.append(script);
    return () => script.remove();
  }, [wanted, library, online]);
}

/** Until the function that it returns is called. */
function keepScreenOn(noSleep: NoSleep): () => void {
  const video = (noSleep as { noSleepVideo?: HTMLVideoElement }).noSleepVideo;
  if (video) {
    video.setAttribute("aria-hidden", "true");
    document.body.append(video);
  }

  async function play(muted: boolean): Promise<void> {
    if (video) {
      video.muted = muted;
      video.style.cssText = muted ? UNSEEN_COVER : "display:none";
    }
    await noSleep.enable();
  }

  function start(): void {
    // Where there is a wake lock instead of the video, NoSleep renews it by itself.
    const isOn = video ? !video.paused && !video.muted : noSleep.isEnabled;
    if (isOn || document.hidden) return;
    // Until someone has tapped, which nobody does on a television, most browsers play it muted only.
    play(false)
      .catch((error: Error) => (error.name === "NotAllowedError" ? play(true) : undefined))
      .catch(() => {}); // it waits for the next occasion
  }

  start();
  video?.addEventListener("pause", start); // the clip is short, and runs out if the page stalls
  for (const occasion of OCCASIONS) document.addEventListener(occasion, start, true);
  return () => {
    for (const occasion of OCCASIONS) document.removeEventListener(occasion, start, true);
    video?.removeEventListener("pause", start);
    noSleep.disable();
    video?.remove();
  };
}
