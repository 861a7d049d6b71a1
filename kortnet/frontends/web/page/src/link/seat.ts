/** A place at the table, kept through locked screens, reloads and a host that comes and goes. */

import type { Action, Card, Cue, Screen } from "../model";
import { recall } from "../store";
import { language } from "../words";
import { HostClock } from "./clock";
import { Dialler, type Failure } from "./dialler";
import { type Edit, patched } from "./edits";
import { type Guest, Identity } from "./identity";
import type { FromHost, Hello, Missing, Proof, Summary, Tap } from "./messages";
import { acceptArrival, discardArrival, moveTo, pendingArrival } from "./moving";
import { fitted, type OnTaken, Outbox } from "./outbox";
import { Search } from "./search";
import { explainsSilence, remedyFor, type Trouble } from "./trouble";

const AFTER_REMOVAL_MS = 5000; // it is seldom undone, and each try costs battery

type Listener = (cues: readonly Cue[]) => void;

export class Seat {
  readonly tv: boolean;
  /** It stays on display while a lost connection is being mended. */
  screen: Screen | null = null;
  /** Whose table this is, once it has answered. */
  table: Hello | null = null;
  /** It outlasts the table. */
  summary: Summary | null = null;
  /** Whether the first page is up. */
  asksName = false;
  trouble: Trouble | null = null;
  /** What the player has yet to be told about the move that brought the page here. */
  missingHere: Missing = "no";

  private readonly identity: Identity;
  private readonly listeners = new Set<Listener>();
  private readonly dialler = new Dialler({
    message: (message) => this.receive(message),
    failed: (why) => this.failed(why),
  });
  private readonly search = new Search((origin) => this.follow(origin));
  /** By table. One that has been met must prove itself before it is shown a key again. */
  private readonly proofs = new Map<string, Proof>();
  private arrival = pendingArrival();
  private nextKey = "";
  private missingThere: Missing = "maybe";
  private clock = new HostClock();
  private outbox: Outbox | null = null;
  private visit: Guest | null = null;
  /** Someone is looking at this tab, so its next join may take the seat from another. */
  private attended = !document.hidden;

  constructor({ tv }: { tv: boolean }) {
    this.tv = tv;
    this.identity = new Identity(tv ? "tv" : "player");
    // Safari may never open a WebSocket that was asked for while the page loaded.
    if (document.readyState === "complete") this.start();
    else addEventListener("load", () => setTimeout(() => this.start()));
  }

  get online(): boolean {
    return this.outbox !== null;
  }

  /** The actions of the taps that have not been answered. */
  get pending(): readonly Action[] {
    return this.outbox?.pending ?? [];
  }

  get suggestedName(): string {
    return this.visit?.name ?? (this.table?.own?.name || this.identity.lastName);
  }

  hostNow(): number {
    return this.clock.now();
  }

  subscribe(listener: Listener): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  choose(action: Action, cards?: readonly Card[], race = false): void {
    this.tap({ t: "choose", action, cards }, race);
    if (action.do === "face") this.identity.noteFace(Number(action.face));
  }

  type(line: string, team: boolean, onTaken: OnTaken): void {
    this.tap({ t: "type", line: fitted(line), team }, false, onTaken);
  }

  dismiss(): void {
    this.outbox?.send({ t: "dismiss" });
  }

  speak(code: string): void {
    this.outbox?.send({ t: "language", code });
  }

  join(name: string, watch: boolean): void {
    if (this.table) this.visit = { table: this.table.table, name, watch };
    this.comeBack();
  }

  leave(): void {
    if (this.online) this.dialler.send({ t: "leave" });
    this.turnedAway("left");
  }

  /** Ask for the seat now, also from another tab that has it. */
  comeBack(): void {
    if (this.trouble?.remedy !== "wait") this.trouble = null;
    this.attended = true;
    this.redial();
  }

  /** Give up the search, for the table that has taken the address. */
  sitHere(): void {
    this.search.expectAt([]);
    this.comeBack();
  }

  acknowledgeMove(): void {
    this.missingHere = "no";
    this.tell();
  }

  chooseAnotherName(): void {
    this.forgetVisit();
    this.visit = this.trouble = null;
    this.redial();
  }

  private start(): void {
    const lookedAt = () => document.hidden || this.wake(true);
    document.addEventListener("visibilitychange", lookedAt);
    addEventListener("focus", lookedAt);
    addEventListener("pageshow", (event) => event.persisted && this.wake(true));
    addEventListener("online", () => this.wake(false));
    addEventListener("hashchange", () => this.online || this.comeBack());
    addEventListener("pagehide", () => this.hangUp());
    this.dialler.dial();
  }

  private wake(lookedAt: boolean): void {
    const remedy = this.trouble?.remedy;
    if (this.dialler.isLively) this.attended ||= lookedAt && !this.online;
    else if (remedy === "ask" || remedy === "rejoin" || remedy === "none") return;
    else if (lookedAt) this.comeBack();
    else if (remedy !== "take_back") this.redial();
  }

  private hangUp(): void {
    this.dialler.hangUp();
    this.search.callOff();
    this.outbox = null;
  }

  private redial(): void {
    this.hangUp();
    this.dialler.dial();
    this.tell();
  }

  private tap(tap: Tap, race: boolean, onTaken?: OnTaken): void {
    if (!this.outbox || !this.screen) return;
    const shown = race ? this.clock.ages() : undefined;
    const context = { scene: this.screen.scene, seen: this.clock.latest, shown };
    this.outbox.tap(tap, context, race, onTaken);
    this.tell();
  }

  private receive(message: FromHost): void {
    switch (message.t) {
      case "hello":
        this.greeted(message);
        break;
      case "screen":
        if (!this.online) this.seated();
        this.clock.note(message.now);
        this.show(message.screen, message.cues);
        break;
      case "edit":
        this.clock.note(message.now);
        if (message.done != null) this.outbox?.answered(message.done, !handsBack(message.cues));
        this.edit(message.set ?? [], message.cues);
        break;
      case "ping":
        this.clock.note(message.now);
        this.outbox?.pong(message.n);
        break;
      case "summary":
        this.summary = message.html ? message : null;
        this.tell();
        break;
      case "heirs":
        this.search.expectAt(message.urls);
        break;
      case "moved":
        this.search.expectAt([message.url]);
        this.missingThere = message.branch ? "yes" : "no";
        break;
      case "rekeyed":
        this.rekeyed();
        break;
      case "goodbye":
        this.turnedAway(message.code, message.text);
    }
  }

  private greeted(hello: Hello): void {
    const { table } = hello;
    if (this.arrival && this.arrival.visit.table !== table) {
      this.startOver();
      return;
    }
    if (!this.trusts(hello)) return;
    this.table = hello;
    this.search.callOff();
    this.missingThere = "maybe";
    if (this.visit?.table !== table) {
      const television = this.tv ? { table, name: "TV", watch: true } : null;
      const own = hello.own?.is_named ? { table, name: hello.own.name, watch: false } : null;
      // The table may have been opened anew while the name was being typed.
      const typed = this.asksName && this.visit ? { ...this.visit, table } : null;
      this.visit =
        this.arrival?.visit ?? typed ?? this.identity.visitTo(table) ?? own ?? television;
      this.screen = this.trouble = this.summary = null;
      this.search.expectAt([]);
    }
    if (this.visit) {
      const credentials = this.identity.credentials(table);
      const { coached } = this.identity;
      this.nextKey = credentials.next[0];
      this.dialler.send({
        t: "join",
        ...credentials,
        former: this.arrival?.former,
        name: this.visit.name,
        watch: this.visit.watch,
        again: !this.attended,
        language: language(),
        coach: coached !== "all",
        coached: coached === "all" ? [] : coached,
        sort: recall("sort") === "rank" ? "rank" : "suit",
        tv: this.tv,
        face: this.identity.face,
      });
    } else {
      this.hangUp(); // the host would not wait while a name is typed
      this.asksName = true;
    }
    this.tell();
  }

  /** Anyone may have taken the address of a host that has gone. */
  private trusts(hello: Hello): boolean {
    const known = this.proofs.get(hello.table);
    if (known && known !== this.dialler.proof) {
      this.dialler.proof = known;
      this.dialler.dial();
      return false;
    }
    const mayGoOnElsewhere = this.visit && this.search.hasLeads && !explainsSilence(this.trouble);
    if (known ? !this.dialler.isVouchedFor(hello) : mayGoOnElsewhere) {
      this.dialler.dialLater();
      this.failed(known ? "lost" : "other_table");
      return false;
    }
    if (hello.proof) this.proofs.set(hello.table, hello.proof);
    this.dialler.proof = hello.proof;
    return true;
  }

  private rekeyed(): void {
    if (!this.visit) return;
    this.identity.replaceKey(this.visit.table, this.nextKey, this.arrival?.former[0]);
    this.identity.keep(this.visit);
    if (!this.arrival) return;
    acceptArrival();
    this.missingHere = this.arrival.missing;
    this.arrival = null;
  }

  private startOver(): void {
    this.hangUp();
    discardArrival();
  }

  private seated(): void {
    this.outbox = new Outbox((message) => this.dialler.send(message));
    this.clock = new HostClock(); // a resumed host has another
    this.asksName = this.attended = false;
    this.trouble = null;
    if (this.visit) this.identity.keep(this.visit);
  }

  private edit(edits: readonly Edit[], cues?: readonly Cue[]): void {
    let screen: Screen | null;
    try {
      screen = patched(this.screen, edits);
    } catch {
      screen = null;
    }
    if (screen) this.show(screen, cues);
    else this.dialler.giveUp();
  }

  private show(screen: Screen, cues: readonly Cue[] = []): void {
    if (this.visit && screen.name && screen.name !== this.visit.name) {
      this.visit = { ...this.visit, name: screen.name };
      this.identity.keep(this.visit);
    }
    for (const { errand } of cues) {
      if (errand?.name.startsWith("coach"))
        this.identity.noteCoach(errand.value ?? "", errand.name === "coach");
    }
    this.screen = screen;
    this.tell(cues);
  }

  private failed(why: Failure | "other_table"): void {
    this.outbox = null;
    this.attended &&= !this.screen; // by the time that it is mended, they may be in another tab
    if (why !== "lost" || !explainsSilence(this.trouble))
      this.trouble = { code: why, remedy: "wait" };
    if (why !== "phones_off" && this.visit && this.table && !this.table.own)
      this.search.lookFor(this.table);
    this.tell();
  }

  private follow(origin: string): void {
    if (!this.visit) return;
    this.dialler.dialLater(); // in case the browser does not get there
    moveTo(origin, this.visit, this.identity.keysAt(this.visit.table), this.missingThere);
  }

  private turnedAway(code: string, text?: string): void {
    if (this.arrival && code === "seat_needs_key") {
      this.startOver();
      return;
    }
    const remedy = remedyFor(code, this.tv);
    if (this.tv && this.visit && code === "name_taken") {
      const number = Number(this.visit.name.split(" ")[1] ?? 1) + 1;
      this.visit = { ...this.visit, name: `TV ${number}` };
      this.redial();
      return;
    }
    this.hangUp();
    this.screen = null;
    this.asksName = remedy === "ask";
    this.trouble = { code, text, remedy };
    if (remedy === "wait")
      this.dialler.dialLater(code === "removed" ? AFTER_REMOVAL_MS : undefined);
    if (remedy === "rejoin") this.forgetVisit();
    this.tell();
  }

  private forgetVisit(): void {
    if (this.table) this.identity.forget(this.table.table);
  }

  private tell(cues: readonly Cue[] = []): void {
    for (const listener of this.listeners) listener(cues);
  }
}

/** A typed line that is refused comes back as an errand, to be mended. */
function handsBack(cues: readonly Cue[] = []): boolean {
  return cues.some(({ errand }) => errand?.name === "type" || errand?.name === "team");
}
