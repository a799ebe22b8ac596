// Where the page's requests go. `treegen site` replaces this one file with its own, which answers in the browser.

/** Only a server has reviews, several boards and an API, and only its store can change under the page. */
export const hasServer = true;

/** As `fetch`, for a relative path such as "api/v1/next". */
export function send(path, init) {
  return fetch(path, init);
}
