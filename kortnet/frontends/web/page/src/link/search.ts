/** Looks for a lost table at the addresses where its host said that it might go on. */

import { hmac } from "@noble/hashes/hmac.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, randomBytes, utf8ToBytes } from "@noble/hashes/utils.js";
import type { Hello, Proof } from "./messages";

const PATIENCE_MS = 1500;
const NAVIGATION_MS = 10_000;
const MAX_PLACES = 12;

export class Search {
  /** Only a table that has seated this page names any, so two addresses cannot toss it about. */
  private urls: string[] = [];
  private readonly probes = new Map<string, AbortController>();
  private foundAt = -Infinity;

  constructor(private readonly onProved: (origin: string) => void) {}

  get hasLeads(): boolean {
    return this.urls.length > 0;
  }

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
    if (table.proof && (await proves(url, table.proof, signal)) && !signal.aborted) {
      this.callOff();
      this.foundAt = Date.now();
      this.onProved(origin);
    }
    clearTimeout(timer);
    this.probes.delete(url);
  }
}

export function signed({ secret }: Proof, text: string): string {
  return bytesToHex(hmac(sha256, utf8ToBytes(secret), utf8ToBytes(text)));
}

/** The table signs the address that it was really reached at, so a relayed answer is wrong. */
async function proves(url: string, proof: Proof, signal: AbortSignal): Promise<boolean> {
  const nonce = bytesToHex(randomBytes(16));
  const options = { signal, redirect: "error", credentials: "omit" } as const;
  try {
    const answer = await fetch(`${url}proof?id=${proof.id}&challenge=${nonce}`, options);
    return (await answer.text()) === signed(proof, `${nonce} ${url}`);
  } catch {
    return false;
  }
}

function isElsewhere(url: string): boolean {
  try {
    const { protocol, origin } = new URL(url);
    return protocol === "http:" && origin !== location.origin;
  } catch {
    return false; // browsers take no IPv6 address with a zone
  }
}
