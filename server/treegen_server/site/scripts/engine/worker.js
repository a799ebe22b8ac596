// Answers backend.js's requests, off the page's thread. The modules here follow treegen's own, name for name.

import { Refusal } from "./errors.js";
import { answer } from "./routes.js";
import { Store } from "./store.js";

const PATIENCE_MS = 15_000;

let loading;
let tries = 0;

self.addEventListener("message", async ({ data: { id, method, path, body } }) => {
  try {
    const store = await (loading ??= loadStore());
    self.postMessage({ id, status: 200, reply: answer(store, method, path, body) });
  } catch (error) {
    if (!(error instanceof Refusal)) console.error(error);
    const { status, code, message } =
      error instanceof Refusal
        ? error
        : new Refusal(
            "The site failed on this request. The browser's console has the cause.",
            "internal_error",
          );
    self.postMessage({ id, status, reply: { error: { code, message } } });
  }
});

async function loadStore() {
  // A later try waits longer, since the line may only be slow, and goes past whatever the cache holds.
  const init = { cache: tries++ ? "reload" : "default", signal: AbortSignal.timeout(tries * PATIENCE_MS) };
  try {
    const response = await fetch(new URL("../../trees.json", import.meta.url), init);
    return new Store(await response.json());
  } catch {
    loading = undefined;
    throw new Refusal(
      "The site's trees could not be loaded. Check the connection, and try again.",
      "bad_store",
    );
  }
}
