// Where the page's requests go. `treegen site` replaces this one file with its own, which answers in the browser.

/** What this backend can do. The page offers nothing whose ability is false. */
export const abilities = {
  review: true,
  boards: true,
  compare: true,
  explore: true,
  /** Whether there is an OpenAPI document to link to. */
  apiDocument: true,
  /** Whether there is a credits.txt to link to. */
  credits: false,
  /** Whether a server is behind the page, so that it can stop and its store can change. */
  watchesStore: true,
};

/** As `fetch`, for a relative path such as "api/v1/next". */
export function send(path, init) {
  return fetch(path, init);
}
