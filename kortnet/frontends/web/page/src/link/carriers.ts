/** The two ways to carry frames to the host and back. */

import { fromBase64 } from "./base64";

export interface Carrier {
  send(frame: Uint8Array<ArrayBuffer>): void;
  /** What has been sent is still delivered, but nothing more is reported. */
  close(): void;
}

interface Receiver {
  frame(frame: Uint8Array): void;
  closed(): void;
}

export type OpenCarrier = (key: string, query: string, receiver: Receiver) => Carrier;

export const overWebSocket: OpenCarrier = (key, query, receiver) => {
  const socket = new WebSocket(`ws://${location.host}/ws?k=${key}&${query}`);
  socket.binaryType = "arraybuffer";
  socket.onmessage = (event) => receiver.frame(new Uint8Array(event.data));
  socket.onclose = () => receiver.closed();
  return {
    send: (frame) => socket.send(frame),
    close() {
      socket.onmessage = socket.onclose = null;
      socket.close();
    },
  };
};

const DRAIN_MS = 1000;

export const overHttp: OpenCarrier = (key, query, receiver) => {
  const events = new EventSource(`/events?k=${key}&${query}`);
  const requests = new AbortController();
  let sent = Promise.resolve();
  let open = true;

  function abandon(): void {
    events.close();
    requests.abort();
    if (open) receiver.closed();
  }

  async function post(body: Uint8Array<ArrayBuffer>): Promise<void> {
    // Under a stricter referrer policy, some browsers would withhold the Origin.
    const options = { method: "POST", body, referrerPolicy: "same-origin" } as const;
    const response = await fetch(`/send?k=${key}`, { ...options, signal: requests.signal });
    if (!response.ok) abandon();
  }

  events.onmessage = (event) => receiver.frame(fromBase64(event.data));
  events.onerror = abandon; // or it would reconnect by itself, with a key that has been used
  return {
    send(frame) {
      sent = sent.then(() => post(frame)).catch(abandon);
    },
    close() {
      open = false;
      events.onmessage = null;
      sent.then(abandon);
      setTimeout(abandon, DRAIN_MS);
    },
  };
};
