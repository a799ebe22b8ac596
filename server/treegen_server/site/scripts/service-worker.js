// Keeps a whole copy of the site. The host is asked first, so that a newer site shows at once.

// `treegen site` fills this in.
const SITE = { version: "", files: [] };

const PATIENCE_MS = 3000;
const { scope } = self.registration;
// Sites under other paths of this host share the caches.
const CACHE_PREFIX = `treegen ${scope} `;
const CACHE = CACHE_PREFIX + SITE.version;

// Once a page has come from the copy, so does the rest of it: two versions must not mix.
let hostAnswers = true;

self.addEventListener("install", (event) => event.waitUntil(keepCopy()));
self.addEventListener("activate", (event) => event.waitUntil(dropOlderCopies()));
self.addEventListener("fetch", (event) => {
  const { request } = event;
  const [address] = request.url.split(/[?#]/);
  const file = address.slice(scope.length) || "index.html";
  if (request.method === "GET" && address.startsWith(scope) && SITE.files.includes(file))
    event.respondWith(request.mode === "navigate" ? openPage(request, file) : loadPart(request, file));
});

async function keepCopy() {
  const cache = await caches.open(CACHE);
  await cache.addAll(SITE.files.map((file) => new Request(scope + file, { cache: "no-cache" })));
  await self.skipWaiting();
}

async function dropOlderCopies() {
  const older = (await caches.keys()).filter((name) => name.startsWith(CACHE_PREFIX) && name !== CACHE);
  await Promise.all(older.map((name) => caches.delete(name)));
  await self.clients.claim();
}

async function openPage(request, file) {
  const tooSlow = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  const response = await Promise.race([fromHost(request), tooSlow]);
  hostAnswers = Boolean(response);
  return response ?? fromCopy(request, file);
}

async function loadPart(request, file) {
  return (hostAnswers && (await fromHost(request))) || fromCopy(request, file);
}

async function fromHost(request) {
  const response = await fetch(request, { cache: "no-cache" }).catch(() => undefined);
  return response?.status < 500 ? response : undefined;
}

async function fromCopy(request, file) {
  const kept = await caches.match(scope + file, { cacheName: CACHE, ignoreVary: true });
  if (!kept) return fetch(request);
  // Some hosts redirect index.html to its folder, and browsers refuse a page that is marked as redirected.
  return kept.redirected ? new Response(kept.body, kept) : kept;
}
