import "./style/index.css";
import "./link/arrival"; // before anything reads a preference
import { render } from "preact";
import { App } from "./App";
import { listenToKeys } from "./device/keys";
import { applyLooks } from "./device/preferences";
import { guardAgainstSlips } from "./device/slips";
import { Entry } from "./entry/Entry";
import { Seat } from "./link/seat";
import { loadWords } from "./words";

const RETRY_MS = 1000;

async function start(): Promise<void> {
  try {
    const mayBeOwn = location.hostname === "127.0.0.1"; // only a laptop's own page has a home
    const styles = [tv && loadStyle("/television.css"), mayBeOwn && loadStyle("/home.css")];
    await Promise.all([loadWords(), ...styles]);
  } catch {
    setTimeout(start, RETRY_MS);
    return;
  }
  const seat = new Seat({ tv });
  render(
    <Entry seat={seat}>
      <App seat={seat} tv={tv} />
    </Entry>,
    document.getElementById("app") ?? document.body,
  );
}

function loadStyle(href: string): Promise<unknown> {
  return new Promise((onload, onerror) => {
    const link = { rel: "stylesheet", href, onload, onerror };
    document.head.append(Object.assign(document.createElement("link"), link));
  });
}

const tv = location.pathname === "/tv";
document.documentElement.classList.toggle("tv", tv);
applyLooks();
guardAgainstSlips();
listenToKeys();
start();
