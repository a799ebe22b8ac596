// Talking to the server. A failure is an Error whose message is fit to show.

import { send } from "./backend.js";

const PATIENCE_MS = 5 * 60 * 1000; // A first compile on a slow machine takes minutes.

export const get = (route, query = {}) => call(`${route}?${new URLSearchParams(query)}`);

/** While the server is busy, tell `onWait` why and try again, unless `signal` says that nobody is waiting now. */
export async function post(route, body, { signal, onWait } = {}) {
  const request = {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  };
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    try {
      return await call(route, request);
    } catch (error) {
      if (!error.retrySeconds || signal?.aborted || Date.now() > deadline) throw error;
      onWait?.(
        error.code === "warming_up"
          ? "Warming up the planner. The first run takes longest…"
          : "Waiting for a turn…",
      );
      await pause(error.retrySeconds * 1000, signal);
      signal?.throwIfAborted();
    }
  }
}

/**
 * A line of questions in which only the newest matters. One is under way at a time, since the server cannot take
 * back a plan: a burst of taps costs two plans, not one each.
 */
export class Newest {
  #controller;
  #underWay = Promise.resolve();

  ask(route, body, { onReply, onError, onWait }) {
    this.cancel();
    const { signal } = (this.#controller = new AbortController());
    const unlessStale = (handler) => (outcome) => signal.aborted || handler(outcome);
    this.#underWay = this.#underWay
      .then(() => signal.aborted || post(route, body, { signal, onWait }))
      .then(unlessStale(onReply), unlessStale(onError))
      .catch(reportError);
  }

  cancel() {
    this.#controller?.abort();
  }
}

async function call(route, request) {
  let response, reply;
  try {
    response = await send(`api/v1/${route}`, request);
    reply = await response.json();
  } catch {
    throw new Error("The server cannot be reached. Check that treegen serve is still running.");
  }
  if (response.ok) return reply;
  const retrySeconds = Number(response.headers.get("Retry-After"));
  throw Object.assign(new Error(reply.error.message), { code: reply.error.code, retrySeconds });
}

function pause(milliseconds, signal) {
  return new Promise((resolve) => {
    setTimeout(resolve, milliseconds);
    signal?.addEventListener("abort", resolve, { once: true });
  });
}
