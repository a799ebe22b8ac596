// The static site's backend. A worker answers the API's routes, so that a plan never freezes the page.

export const hasServer = false;

const waiting = new Map();
let worker;
let requestsSent = 0;

/** As `fetch`, for a relative path such as "api/v1/next". */
export async function send(path, { method = "GET", body } = {}) {
  worker ??= startWorker();
  const id = ++requestsSent;
  const { status, reply } = await new Promise((resolve, reject) => {
    waiting.set(id, { resolve, reject });
    worker.postMessage({ id, method, path, body });
  });
  return new Response(JSON.stringify(reply), { status, headers: { "Content-Type": "application/json" } });
}

function startWorker() {
  const started = new Worker(new URL("engine/worker.js", import.meta.url), { type: "module" });
  started.addEventListener("message", ({ data }) => {
    waiting.get(data.id)?.resolve(data);
    waiting.delete(data.id);
  });
  // Its scripts did not arrive. The next request tries again.
  started.addEventListener("error", () => {
    started.terminate();
    worker = undefined;
    for (const { reject } of waiting.values())
      reject(new TypeError("The site's scripts could not be loaded."));
    waiting.clear();
  });
  return started;
}

// Browsers allow this only over HTTPS or on localhost. Elsewhere the site works, but not offline.
navigator.serviceWorker?.register(new URL("../../service-worker.js", import.meta.url)).catch(console.warn);
