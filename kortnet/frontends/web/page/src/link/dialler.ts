/** Makes one connection at a time, with the link's key, and tries again when it is told to. */

import { fromBase64 } from "./base64";
import { Connection } from "./connection";
import type { FromHost, FromPage, Hello, Proof } from "./messages";
import { signed } from "./search";

const KNOCK_MS = 1500;
const SOON_MS = 500;
const GENTLY_MS = 2000;
const EAGER_TRIES = 60;
const MISSED_PING_MS = 1500;

export type Failure = "lost" | "phones_off";

interface Listener {
  message(message: FromHost): void;
  /** The dialler keeps trying. */
  failed(why: Failure): void;
}

export class Dialler {
  /** What the table is asked to prove itself by. */
  proof: Proof | undefined;
  private connection: Connection | null = null;
  private knocking: AbortController | null = null;
  private outdatedFragment = "";
  private failures = 0;
  private timer = 0;

  constructor(private readonly listener: Listener) {}

  get isLively(): boolean {
    return this.connection !== null && this.connection.silentMs < MISSED_PING_MS;
  }

  /** Whether this connection ends at the table that gave the `proof`. */
  isVouchedFor({ same }: Hello): boolean {
    return !!this.proof && same === signed(this.proof, `connection ${this.connection?.keys}`);
  }

  dial(): void {
    this.hangUp();
    const fragment = location.hash;
    const key = fragment === this.outdatedFragment ? null : keyIn(fragment);
    this.connection = new Connection(key, this.proof?.id ?? "", {
      message: (message) => {
        if (message.t === "ping") this.failures = 0;
        this.listener.message(message);
      },
      ended: (how) => {
        if (how !== "outdated_key") return this.fail("lost");
        this.outdatedFragment = fragment;
        this.dial();
      },
    });
  }

  dialLater(ms = GENTLY_MS): void {
    this.hangUp();
    this.timer = setTimeout(() => this.knock(), ms);
  }

  /** Treat the connection as lost. */
  giveUp(): void {
    this.fail("lost");
  }

  hangUp(): void {
    clearTimeout(this.timer);
    this.knocking?.abort();
    this.connection?.close();
    this.knocking = this.connection = null;
  }

  send(message: FromPage): void {
    this.connection?.send(message);
  }

  /** Browsers hold back a WebSocket after many failed ones, and never say why one failed. */
  private async knock(): Promise<void> {
    const knocking = new AbortController();
    this.knocking = knocking;
    this.timer = setTimeout(() => knocking.abort(), KNOCK_MS);
    const options = { cache: "no-store", signal: knocking.signal } as const;
    const answer = await fetch("/icon.svg", options).catch(() => null);
    if (this.knocking !== knocking) return;
    if (answer?.ok) this.dial();
    else this.fail(answer?.status === 403 ? "phones_off" : "lost");
  }

  private fail(why: Failure): void {
    const tries = this.failures++;
    if (why === "phones_off" || tries >= EAGER_TRIES) this.dialLater();
    else this.dialLater(tries === 0 ? 0 : SOON_MS);
    this.listener.failed(why);
  }
}

function keyIn(fragment: string): Uint8Array | null {
  return /^#[\w-]{22}$/.test(fragment) ? fromBase64(fragment.slice(1)) : null;
}
