// Follows the table: by an event stream, or by polling where a proxy holds streams back.

import { Problem, address, pause, request } from "./api.js";

const FIRST_UPDATE_MS = 3000;
const SILENCE_MS = 25000; // the server pings, or ends a poll, well within this
const RETRY_MS = 1000;
const BANNERS = {
  resting: "Catching up…",
  lost: "Connection lost. Trying again…",
  gone: "You no longer have a seat at this table. Ask the GM for its link.",
};

let running;
let streamsArrive = true;

function show(link) {
  if (document.body.dataset.link === link) return;
  document.body.dataset.link = link;
  document.getElementById("connection").textContent = BANNERS[link] ?? "";
}

/** Resolves, with the reason, when the stream is of no more use. */
function stream(query, apply, signal) {
  const source = new EventSource(address("events", query));
  let timer;
  return new Promise((end) => {
    const expect = (ms, otherwise) => {
      clearTimeout(timer);
      timer = setTimeout(end, ms, otherwise);
    };
    expect(FIRST_UPDATE_MS, "held back");
    source.addEventListener("update", ({ data }) => {
      if (signal.aborted) return;
      expect(SILENCE_MS, "silent");
      show("streaming");
      apply(JSON.parse(data));
    });
    source.addEventListener("ping", () => expect(SILENCE_MS, "silent"));
    for (const kind of ["error", "gone"]) source.addEventListener(kind, () => end(kind));
    signal.addEventListener("abort", end);
  }).finally(() => {
    clearTimeout(timer);
    source.close();
  });
}

async function poll(query, since, apply, signal) {
  const patience = AbortSignal.any([signal, AbortSignal.timeout(since ? SILENCE_MS : 2 * FIRST_UPDATE_MS)]);
  const update = await (await request(address("poll", { ...query, since }), { signal: patience })).json();
  show("polling");
  apply(update);
  return update.version;
}

async function keepUp(query, apply, signal) {
  while (!signal.aborted) {
    const ending = streamsArrive && (await stream(query, apply, signal));
    if (ending === "silent") show("lost");
    try {
      // One poll tells a server that is down from a stream that alone does not get through.
      let version = await poll(query, "", apply, signal);
      if (ending === "held back") streamsArrive = false;
      while (!streamsArrive) version = await poll(query, version, apply, signal);
    } catch (error) {
      if (signal.aborted) return;
      if (error instanceof Problem && [401, 403, 404].includes(error.status)) return show("gone");
      show("lost");
      streamsArrive = true;
    }
    await pause(RETRY_MS);
  }
}

/** Start again, with this query. The first update holds everything, so this is also how a page catches up. */
export function follow(query, apply) {
  running?.abort();
  running = new AbortController();
  keepUp(query, apply, running.signal);
}

/** A browser gives one host few connections, so a tab out of sight gives up its own. */
export function rest() {
  running?.abort();
  show("resting");
}
