/** Who this browser is at a table. Without storage, that lasts as long as the page. */

import { hkdf } from "@noble/hashes/hkdf.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, randomBytes, utf8ToBytes } from "@noble/hashes/utils.js";
import { recall, remember } from "../store";
import { toBase64 } from "./base64";
import type { Credentials, Keys } from "./messages";

const TABLES_REMEMBERED = 8;
const TOKEN = /^[A-Za-z0-9+/]{43}=$/;

export type Role = "player" | "tv";

export interface Guest {
  table: string;
  name: string;
  watch: boolean;
}

type StoredKeys = Keys & { table: string };

export class Identity {
  private readonly session = toBase64(randomBytes(16));
  private secret = "";

  /** A television is a guest of its own, also in a player's browser. */
  constructor(private readonly role: Role) {}

  credentials(table: string): Credentials {
    const { key, account } = this.keysAt(table);
    // They follow from the key in use, so a reload or another tab comes to the same ones.
    const next = this.derive(table, `after ${key}`);
    const afterNext = this.derive(table, `after ${next}`);
    return { key, account, next: [next, afterNext], session: this.session };
  }

  keysAt(table: string): Keys {
    const stored = this.storedKeys().find((keys) => keys.table === table);
    if (stored) return { key: stored.key, account: stored.account, former: stored.former };
    return { key: this.derive(table, this.role), account: this.derive(table, "account") };
  }

  /** The table has taken one of this browser's next keys, also as its account. */
  replaceKey(table: string, key: string, former?: string): void {
    const others = this.storedKeys().filter((keys) => keys.table !== table);
    this.store("keys", [{ table, key, account: key, former }, ...others]);
  }

  private derive(table: string, purpose: string): string {
    // Read as late as can be, since another tab may have made it after this one was opened.
    this.secret ||= recall("secret") || bytesToHex(randomBytes(32));
    remember("secret", this.secret);
    const secret = utf8ToBytes(this.secret);
    return toBase64(hkdf(sha256, secret, utf8ToBytes(table), utf8ToBytes(purpose), 32));
  }

  get lastName(): string {
    return recall(`${this.role}.name`) ?? "";
  }

  visitTo(table: string): Guest | null {
    return this.visits().find((visit) => visit.table === table) ?? null;
  }

  keep(visit: Guest): void {
    remember(`${this.role}.name`, visit.name);
    this.store("visits", [visit, ...this.visitsBut(visit.table)]);
  }

  forget(table: string): void {
    this.store("visits", this.visitsBut(table));
  }

  /** The games that need no coach. Earlier releases stored "yes", for all of them. */
  get coached(): string[] | "all" {
    const stored = recall("coached") ?? "";
    return stored === "yes" ? "all" : stored.split(" ").filter(Boolean);
  }

  noteCoach(game: string, on: boolean): void {
    const others = this.coached === "all" ? [] : this.coached.filter((one) => one !== game);
    remember("coached", (on ? others : [...others, game]).join(" "));
  }

  /** The one chosen last, at any table. */
  get face(): number | null {
    const stored = recall("face") ?? "";
    return /^\d\d?$/.test(stored) ? Number(stored) : null;
  }

  noteFace(face: number): void {
    remember("face", String(face));
  }

  private visits(): Guest[] {
    return this.stored<Guest>("visits", isGuest);
  }

  private storedKeys(): StoredKeys[] {
    return this.stored<StoredKeys>("keys", ({ key, account }) => [key, account].every(isToken));
  }

  private stored<T>(list: string, isSound: (entry: T) => boolean): T[] {
    try {
      return JSON.parse(recall(`${this.role}.${list}`) ?? "[]").filter(isSound);
    } catch {
      return [];
    }
  }

  private visitsBut(table: string): Guest[] {
    return this.visits().filter((visit) => visit.table !== table);
  }

  private store<T>(list: string, entries: T[]): void {
    remember(`${this.role}.${list}`, JSON.stringify(entries.slice(0, TABLES_REMEMBERED)));
  }
}

export function isToken(token: unknown): boolean {
  return typeof token === "string" && TOKEN.test(token);
}

export function isGuest({ table, name, watch }: Partial<Guest>): boolean {
  return typeof table === "string" && typeof name === "string" && typeof watch === "boolean";
}
