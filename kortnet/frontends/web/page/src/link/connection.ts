/** One sealed connection, over whichever carrier the host answers on first. */

import { bytesToHex } from "@noble/hashes/utils.js";
import { recall, remember } from "../store";
import { type Carrier, type OpenCarrier, overHttp, overWebSocket } from "./carriers";
import type { FromHost, FromPage } from "./messages";
import { Handshake, type Seal } from "./sealing";

const OPENING_MS = 3000;
const SHORT_HEAD_START_MS = 300; // for the WebSocket, where it failed the last time
const SILENCE_MS = 4500;

export type Ending = "unanswered" | "outdated_key" | "lost";

interface Listener {
  message(message: FromHost): void;
  /** Called at most once, and never after `close`. */
  ended(how: Ending): void;
}

export class Connection {
  private readonly candidates = new Set<Carrier>();
  private chosen: { carrier: Carrier; seal: Seal } | null = null;
  private fallbackTried = false;
  private greeted = false;
  private heardAt = Date.now(); // unlike performance.now(), it runs while the phone sleeps
  private timer = 0;

  constructor(
    private readonly linkKey: Uint8Array | null,
    private readonly proofId: string,
    private readonly listener: Listener,
  ) {
    const headStart = recall("carrier") === "http" ? SHORT_HEAD_START_MS : OPENING_MS;
    this.after(headStart, () => this.fallBack());
    try {
      this.attempt(overWebSocket);
    } catch {
      this.fallBack();
    }
  }

  get silentMs(): number {
    return Date.now() - this.heardAt;
  }

  get keys(): string {
    return this.chosen?.seal.keys ?? "";
  }

  send(message: FromPage): void {
    this.chosen?.carrier.send(this.chosen.seal.close(message));
  }

  close(): void {
    clearTimeout(this.timer);
    this.dropCandidates();
    this.chosen?.carrier.close();
    this.chosen = null;
  }

  private attempt(open: OpenCarrier): void {
    const handshake = new Handshake(this.linkKey);
    const query = `keyed=${Number(this.linkKey !== null)}&id=${this.proofId}`;
    const carrier = open(bytesToHex(handshake.publicKey), query, {
      frame: (frame) => {
        this.heardAt = Date.now();
        // A socket can stay open for minutes after its network has gone.
        this.after(SILENCE_MS, () => this.end("lost"));
        if (this.chosen) return this.receive(this.chosen.seal, frame);
        remember("carrier", open === overHttp ? "http" : "ws");
        this.choose(carrier, handshake, frame);
      },
      closed: () => {
        if (this.chosen) return this.end("lost");
        this.candidates.delete(carrier);
        if (!this.fallbackTried) this.fallBack();
        else if (this.candidates.size === 0) this.end("unanswered");
      },
    });
    this.candidates.add(carrier);
  }

  private fallBack(): void {
    this.fallbackTried = true;
    this.after(OPENING_MS, () => this.end("unanswered"));
    this.attempt(overHttp);
  }

  private choose(carrier: Carrier, handshake: Handshake, hostsKey: Uint8Array): void {
    try {
      this.chosen = { carrier, seal: handshake.finish(hostsKey) };
    } catch {
      this.end("unanswered");
      return;
    }
    this.candidates.delete(carrier);
    this.dropCandidates();
  }

  private receive(seal: Seal, frame: Uint8Array): void {
    let message: FromHost;
    try {
      message = seal.open(frame);
    } catch {
      this.end(this.linkKey && !this.greeted ? "outdated_key" : "lost");
      return;
    }
    this.greeted = true;
    this.listener.message(message);
  }

  private dropCandidates(): void {
    for (const carrier of this.candidates) carrier.close();
    this.candidates.clear();
  }

  private after(ms: number, then: () => void): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(then, ms);
  }

  private end(how: Ending): void {
    this.close();
    this.listener.ended(how);
  }
}
