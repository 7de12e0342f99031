import type { Transport } from "./transport.ts";

export interface TextChannel {
  sendText(text: string): void;
  onText(listener: (text: string) => void): void;
}

/** JSON over the messages of a Bokeh document on a server, or of a Panel component in a notebook. */
export function createTextTransport({ sendText, onText }: TextChannel): Transport {
  return {
    send: (request) => sendText(JSON.stringify(request)),
    onReply: (listener) => onText((text) => listener(JSON.parse(text))),
  };
}
