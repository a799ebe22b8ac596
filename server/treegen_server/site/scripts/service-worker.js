// Keeps a whole copy of the site, and answers from it without waiting for the host.

// `treegen site` fills this in.
const SITE = { folder: "", digests: {} };

const { scope } = self.registration;
// Sites under other paths of this host share the caches.
const CACHE_PREFIX = `treegen ${scope} `;
const CACHE = CACHE_PREFIX + SITE.folder;

self.addEventListener("install", (event) => event.waitUntil(keepCopy()));
self.addEventListener("activate", (event) => event.waitUntil(dropOlderCopies()));
self.addEventListener("fetch", (event) => {
  const { request } = event;
  const [address] = request.url.split(/[?#]/);
  const file = address.slice(scope.length) || "index.html";
  const isOurs = address.startsWith(scope) && /^(index\.html$|credits\.txt$|static-)/.test(file);
  if (request.method === "GET" && isOurs) event.respondWith(fromCopy(request, file));
});

/** All of one version or nothing, since an upload may be under way. */
async function keepCopy() {
  const ask = (file, integrity) => new Request(scope + file, { cache: "no-cache", integrity });
  // Hosts add to pages, so this one has no digest.
  const page = await fetch(ask("index.html"));
  if (!(await page.clone().text()).includes(SITE.folder)) throw new Error("The host has another version.");
  const cache = await caches.open(CACHE);
  await cache.addAll(Object.entries(SITE.digests).map((entry) => ask(...entry)));
  // Some hosts redirect index.html to its folder, and browsers refuse a page that is marked as redirected.
  await cache.put(`${scope}index.html`, new Response(page.body, page));
  await self.skipWaiting();
}

/** The last one stays, for a page that is still open on it. */
async function dropOlderCopies() {
  const older = (await caches.keys()).filter((name) => name.startsWith(CACHE_PREFIX) && name !== CACHE);
  await Promise.all(older.slice(0, -1).map((name) => caches.delete(name)));
  await self.clients.claim();
}

async function fromCopy(request, file) {
  const cacheName = file.includes("/") ? CACHE_PREFIX + file.split("/")[0] : CACHE;
  return (await caches.match(scope + file, { cacheName, ignoreVary: true })) ?? fetch(request);
}
