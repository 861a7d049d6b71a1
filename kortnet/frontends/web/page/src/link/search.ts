/** Looks for a lost table at the addresses where its host said that it might go on. */

import { hmac } from "@noble/hashes/hmac.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, randomBytes, utf8ToBytes } from "@noble/hashes/utils.js";
import type { Hello } from "./messages";

const PATIENCE_MS = 1500;
const NAVIGATION_MS = 10_000;
const MAX_PLACES = 12;

type Verdict = "proved" | "unproven" | "later";

interface Listener {
  proved(origin: string): void;
  /** It answers as the table would, which a release before the proof does, and so can anyone. */
  claimed(origin: string): void;
}

export class Search {
  /** Only a table that has seated this page names any, so two addresses cannot toss it about. */
  private urls: string[] = [];
  private readonly probes = new Map<string, AbortController>();
  private foundAt = -Infinity;

  constructor(private readonly listener: Listener) {}

  expectAt(urls: readonly string[]): void {
    this.urls = urls.slice(0, MAX_PLACES).filter(isElsewhere);
  }

  /** Asks each address once, unless it is being asked already. */
  lookFor(table: Hello): void {
    if (Date.now() - this.foundAt < NAVIGATION_MS) return;
    for (const url of this.urls) if (!this.probes.has(url)) this.probe(url, table);
  }

  callOff(): void {
    for (const probe of this.probes.values()) probe.abort();
  }

  private async probe(url: string, table: Hello): Promise<void> {
    const [probe, { origin }] = [new AbortController(), new URL(url)];
    const { signal } = probe;
    this.probes.set(url, probe);
    const timer = setTimeout(() => probe.abort(), PATIENCE_MS);
    const verdict = await challenge(url, table, signal);
    if (verdict === "proved" && !signal.aborted) {
      this.callOff();
      this.foundAt = Date.now();
      this.listener.proved(origin);
    } else if (
      verdict === "unproven" &&
      (await loads(`${origin}/table/${table.table}.svg`, signal))
    ) {
      this.listener.claimed(origin);
    }
    clearTimeout(timer);
    this.probes.delete(url);
  }
}

/** The table signs the address that it was really reached at, so a relayed answer is wrong. */
async function challenge(url: string, { proof }: Hello, signal: AbortSignal): Promise<Verdict> {
  if (!proof) return "unproven";
  const nonce = bytesToHex(randomBytes(16));
  const expected = hmac(sha256, utf8ToBytes(proof.secret), utf8ToBytes(`${nonce} ${url}`));
  const options = { signal, redirect: "error", credentials: "omit" } as const;
  try {
    const answer = await fetch(`${url}proof?id=${proof.id}&challenge=${nonce}`, options);
    if (answer.status === 503) return "later";
    return (await answer.text()) === bytesToHex(expected) ? "proved" : "unproven";
  } catch {
    return signal.aborted ? "later" : "unproven";
  }
}

/** A page may not read a release's answer, but it is told whether an image has loaded. */
function loads(url: string, signal: AbortSignal): Promise<boolean> {
  return new Promise((resolve) => {
    const image = new Image();
    image.onload = () => resolve(true);
    image.onerror = () => resolve(false);
    signal.onabort = () => {
      image.removeAttribute("src");
      resolve(false);
    };
    image.src = `${url}?${Date.now()}`; // never from a cache
  });
}

function isElsewhere(url: string): boolean {
  try {
    const { protocol, origin } = new URL(url);
    return protocol === "http:" && origin !== location.origin;
  } catch {
    return false; // browsers take no IPv6 address with a zone
  }
}
