/** One connection's encryption. Plain http has no `crypto.subtle`, so libraries do the sums. */

import { chacha20poly1305 } from "@noble/ciphers/chacha.js";
import { x25519 } from "@noble/curves/ed25519.js";
import { hkdf } from "@noble/hashes/hkdf.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, concatBytes, utf8ToBytes } from "@noble/hashes/utils.js";
import type { FromHost, FromPage } from "./messages";

const PURPOSE = utf8ToBytes("kortnet page 1");

/** One direction. The nonce counts its frames, so none can be dropped, repeated or moved. */
class Direction {
  private frames = 0;

  constructor(private readonly key: Uint8Array) {}

  nextCipher() {
    const nonce = new DataView(new ArrayBuffer(12));
    nonce.setUint32(4, Math.floor(this.frames / 2 ** 32));
    nonce.setUint32(8, this.frames++ % 2 ** 32);
    return chacha20poly1305(this.key, new Uint8Array(nonce.buffer));
  }
}

export interface Seal {
  /** Both public keys, in hex. */
  keys: string;
  close(message: FromPage): Uint8Array<ArrayBuffer>;
  /** Throws if the frame is not the next one under this key. */
  open(frame: Uint8Array): FromHost;
}

export class Handshake {
  private readonly secretKey = x25519.utils.randomSecretKey();
  readonly publicKey = x25519.getPublicKey(this.secretKey);

  constructor(private readonly linkKey: Uint8Array | null) {}

  finish(hostsKey: Uint8Array): Seal {
    const shared = x25519.getSharedSecret(this.secretKey, hostsKey);
    const info = concatBytes(PURPOSE, this.publicKey, hostsKey);
    const keys = hkdf(sha256, shared, this.linkKey ?? new Uint8Array(), info, 64);
    const [up, down] = [new Direction(keys.slice(0, 32)), new Direction(keys.slice(32))];
    return {
      keys: bytesToHex(concatBytes(this.publicKey, hostsKey)),
      close: (message) => up.nextCipher().encrypt(utf8ToBytes(JSON.stringify(message))),
      open: (frame) => JSON.parse(new TextDecoder().decode(down.nextCipher().decrypt(frame))),
    };
  }
}
