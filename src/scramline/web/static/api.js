// Requests to the server. The page's secret goes with each.

import { secret as key } from "./secrets.js";

const RESENDS = 3;

export const tableId = document.body.dataset.table;
export const seen = { revision: Number(document.body.dataset.revision) };
export const pause = (ms) => new Promise((resume) => setTimeout(resume, ms));

export class Problem extends Error {
  constructor(status, { error, field, forceable }) {
    super(error);
    Object.assign(this, { status, field, forceable });
  }
}

/** A path from the root, or else one under the table's page. */
export function address(path, query = {}) {
  const url = new URL(path, `${location.origin}/tables/${tableId}/`);
  for (const [name, value] of Object.entries({ ...query, key })) if (value) url.searchParams.set(name, value);
  return url;
}

export async function request(url, options) {
  const response = await fetch(url, options);
  if (response.ok) return response;
  const fallback = { error: `The table cannot answer just now (${response.status}). Try again.` };
  const text = await response.text();
  if (response.headers.get("content-type")?.includes("json")) throw new Problem(response.status, JSON.parse(text));
  const said = new DOMParser().parseFromString(text, "text/html").getElementById("problem");
  throw new Problem(response.status, said ? { error: said.textContent } : fallback);
}

/** Call the JSON API: a path from the root, or else one under the table's. The key makes a resend apply only once. */
export async function api(method, path, body) {
  const url = address(path.startsWith("/") ? path : `/api/tables/${tableId}/${path}`.replace(/\/$/, ""));
  const headers = { "Idempotency-Key": crypto.getRandomValues(new Uint32Array(4)).join("-") };
  const raw = body instanceof Blob || body instanceof FormData;
  if (!raw) headers["Content-Type"] = "application/json";
  for (let sent = 0; ; sent++) {
    try {
      const response = await request(url, { method, headers, body: raw ? body : JSON.stringify(body) });
      return response.status === 204 ? {} : await response.json();
    } catch (error) {
      if (error instanceof Problem) throw error;
      if (sent === RESENDS) throw new Problem(0, { error: "The table is not answering. Check the log once it is back." });
      await pause(500 * 2 ** sent);
    }
  }
}
