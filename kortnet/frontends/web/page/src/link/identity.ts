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

export interface Visit {
  table: string;
  name: string;
  watch: boolean;
}

type CarriedKeys = Keys & { table: string };

export class Identity {
  private readonly session = toBase64(randomBytes(16));
  private secret = "";

  /** A television is a guest of its own, also in a player's browser. */
  constructor(private readonly role: Role) {}

  credentials(table: string): Credentials {
    return { ...this.keysAt(table), session: this.session };
  }

  keysAt(table: string): Keys {
    const carried = this.carriedKeys().find((keys) => keys.table === table);
    return carried ? { key: carried.key, account: carried.account } : this.derivedKeys(table);
  }

  /** Go on as who this browser was at the table's former address, where its secret stays. */
  adopt(visit: Visit, keys: Keys): void {
    const others = this.carriedKeys().filter(({ table }) => table !== visit.table);
    this.store("keys", [{ ...keys, table: visit.table }, ...others]);
    this.keep(visit);
  }

  private derivedKeys(table: string): Keys {
    // Read as late as can be, since another tab may have made it after this one was opened.
    this.secret ||= recall("secret") || bytesToHex(randomBytes(32));
    remember("secret", this.secret);
    const derive = (purpose: string) =>
      toBase64(
        hkdf(sha256, utf8ToBytes(this.secret), utf8ToBytes(table), utf8ToBytes(purpose), 32),
      );
    return { key: derive(this.role), account: derive("account") };
  }

  get lastName(): string {
    return recall(`${this.role}.name`) ?? "";
  }

  visitTo(table: string): Visit | null {
    return this.visits().find((visit) => visit.table === table) ?? null;
  }

  keep(visit: Visit): void {
    remember(`${this.role}.name`, visit.name);
    this.store("visits", [visit, ...this.visitsBut(visit.table)]);
  }

  forget(table: string): void {
    this.store("visits", this.visitsBut(table));
  }

  get needsCoach(): boolean {
    return this.role === "player" && !recall("coached");
  }

  noteCoach(on: boolean): void {
    remember("coached", on ? "" : "yes");
  }

  /** The one chosen last, at any table. */
  get face(): number | null {
    const stored = recall("face") ?? "";
    return /^\d\d?$/.test(stored) ? Number(stored) : null;
  }

  noteFace(face: number): void {
    remember("face", String(face));
  }

  private visits(): Visit[] {
    return this.stored<Visit>("visits", isVisit);
  }

  private carriedKeys(): CarriedKeys[] {
    return this.stored<CarriedKeys>("keys", areKeys);
  }

  private stored<T>(list: string, isSound: (entry: T) => boolean): T[] {
    try {
      return JSON.parse(recall(`${this.role}.${list}`) ?? "[]").filter(isSound);
    } catch {
      return [];
    }
  }

  private visitsBut(table: string): Visit[] {
    return this.visits().filter((visit) => visit.table !== table);
  }

  private store<T>(list: string, entries: T[]): void {
    remember(`${this.role}.${list}`, JSON.stringify(entries.slice(0, TABLES_REMEMBERED)));
  }
}

export function areKeys({ key, account }: Partial<Keys>): boolean {
  return [key, account].every((token) => typeof token === "string" && TOKEN.test(token));
}

export function isVisit({ table, name, watch }: Partial<Visit>): boolean {
  return typeof table === "string" && typeof name === "string" && typeof watch === "boolean";
}
