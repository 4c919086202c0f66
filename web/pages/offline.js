// The static site's service worker. It takes each file from the network while that answers, so a new
// version shows at once, and otherwise from the copy that it kept.

const scope = /** @type {any} */ (self);
const CACHE = `ninuki ${scope.registration.scope}`;

async function keepAll() {
  const files = await (await fetch("files.json")).json();
  const build = new URLSearchParams(location.search).get("build");
  await (await caches.open(CACHE)).addAll([...files, `engine/${build}`]);
  await scope.skipWaiting();
}

/** @param {Request} request */
async function answer(request) {
  const cache = await caches.open(CACHE);
  try {
    const response = await fetch(request);
    // A full disk must not cost the file itself.
    if (response.ok) cache.put(request, response.clone()).catch(() => {});
    return response;
  } catch {
    return (await cache.match(request, { ignoreSearch: true })) ?? Response.error();
  }
}

scope.oninstall = (/** @type {any} */ event) => event.waitUntil(keepAll());
scope.onactivate = (/** @type {any} */ event) => event.waitUntil(scope.clients.claim());
scope.onfetch = (/** @type {any} */ event) => event.respondWith(answer(event.request));
