// The static site's backend. A worker answers the API's routes, so that a plan never freezes the page.

export const hasServer = false;

const FOLDER = import.meta.url.split("/").at(-3);

const waiting = new Map();
let hasBegun = false;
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

/** Load the page again if it now names other files. A player who has begun gets them on the next visit. */
async function takeNewerSite() {
  const page = await fetch(location.href, { cache: "no-cache" });
  if (page.ok && !(await page.text()).includes(FOLDER) && !hasBegun) location.reload();
}

for (const name of ["pointerdown", "keydown"]) addEventListener(name, () => (hasBegun = true));
// The browser's cache may hold an older page, unless this visit is a reload.
if (performance.getEntriesByType("navigation")[0]?.type !== "reload") takeNewerSite().catch(console.warn);
// Browsers allow a kept copy only over HTTPS or on localhost. Elsewhere the site works, but not offline.
navigator.serviceWorker?.addEventListener("controllerchange", takeNewerSite);
const keeping = navigator.serviceWorker?.register(new URL("../../service-worker.js", import.meta.url));
keeping?.then((registration) => registration.update()).catch(() => null); // Offline, the copy will do.
