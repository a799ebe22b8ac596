// One request to the backend, and what came of it: `{ reply }` or `{ error }`, with the store's `checksum`.

import { hasServer, send } from "./backend.js";

const PATIENCE_MS = 5 * 60 * 1000; // A first compile on a slow machine takes minutes.
const UNREACHABLE = hasServer
  ? "The server cannot be reached. Check that treegen serve is still running."
  : "Part of this site could not be loaded. Check your connection.";

/**
 * A question is `{ route, query }` or `{ route, body }`. While the server is busy, this tells `onWait` why and
 * asks again. It gives nothing if `signal` says that nobody wants the outcome any more.
 */
export async function request(question, signal, onWait) {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    const outcome = await (question.body ? post(question) : get(question));
    if (signal.aborted) return null;
    if (!outcome.retrySeconds || Date.now() > deadline) return outcome;
    const warming = outcome.error.code === "warming_up";
    onWait(warming ? "Warming up the planner. The first run takes longest…" : "Waiting for a turn…");
    await pause(outcome.retrySeconds * 1000);
  }
}

export const askHealth = () => call("healthz");

export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

const get = ({ route, query }) => call(`api/v1/${route}${query ? `?${new URLSearchParams(query)}` : ""}`);

function post({ route, body }) {
  const headers = { "Content-Type": "application/json" };
  return call(`api/v1/${route}`, { method: "POST", headers, body: JSON.stringify(body) });
}

/** An error is `passing` if the same question may yet be answered. */
async function call(path, init) {
  try {
    const response = await send(path, { ...init, signal: AbortSignal.timeout(PATIENCE_MS) });
    const body = await response.json();
    const checksum = response.headers.get("Treegen-Store");
    if (response.ok) return { reply: body, checksum };
    const error = { code: body.error.code, message: body.error.message, passing: response.status >= 500 };
    return { error, checksum, retrySeconds: Number(response.headers.get("Retry-After")) };
  } catch {
    return { error: { code: "unreachable", message: UNREACHABLE, passing: true } };
  }
}
