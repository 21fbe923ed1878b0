// Commands to the server, one at a time and in order. page/messages.py gives the format.

import { request } from "../host.js";
import { notify, watched } from "./notices.js";

const LINE_FEED = 10;

/** The user cancelled the command. */
export class Cancelled extends Error {}

let queue = Promise.resolve();

/**
 * Resolves to the reply's fields, with its bytes as `data`. Rejects with the server's words.
 * A slow command is cancelled once `isWanted` returns false.
 */
export function send(command, fields = {}, { data = "", isWanted = () => true } = {}) {
  const reply = queue.then(() => watched(exchange(command, fields, data), isWanted));
  queue = reply.catch(() => {});
  return reply;
}

async function exchange(command, fields, data) {
  const bytes = await request(command, `${JSON.stringify(fields)}\n`, data);
  const end = bytes.indexOf(LINE_FEED);
  const reply = JSON.parse(new TextDecoder().decode(bytes.subarray(0, end)));
  if (reply.cancelled) throw new Cancelled("Cancelled");
  if (reply.error) throw new Error(reply.error);
  for (const warning of reply.warnings) notify(`warning: ${warning}`);
  return { ...reply, data: bytes.subarray(end + 1) };
}

/** For a failure that has no better place to be shown. */
export function complain(error) {
  notify(error.message, { failure: !(error instanceof Cancelled) });
}

/** What the server offers that never changes. */
export const choices = { kinds: [], rules: {}, families: {}, mostExponent: 0 };

send("choices").then((reply) => Object.assign(choices, reply), complain);
