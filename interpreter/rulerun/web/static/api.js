// @ts-check
// Requests to the server, with the host's key if this browser has been given it.

import { kept, keep } from "./storage.js";

export const NO_SERVER = "The server does not answer. Is rulerun serve still running?";
const HOST = "rulerun host";

let hostKey = kept(HOST);

/** Takes any key out of the address bar, and keeps it if it is the host's. Null if there is none. */
export async function takeHostKey() {
  const given = new URLSearchParams(location.hash.slice(1)).get("host");
  if (!given) return null;
  const known = hostKey;
  hostKey = encodeURIComponent(given);
  const { is_host } = await ask("/api/site");
  history.replaceState(null, "", location.pathname);
  if (is_host) keep(HOST, hostKey);
  else hostKey = known;
  return Boolean(is_host);
}

/**
 * @param {string} path
 * @param {object} [body] With one, it is a POST.
 * @returns {Promise<any>} Rejects with the server's own words, where it has any.
 */
export async function ask(path, body) {
  const headers = typeof hostKey === "string" ? { "Rulerun-Key": hostKey } : undefined;
  const request = body ? { method: "POST", headers, body: JSON.stringify(body) } : { headers };
  const response = await fetch(path, request).catch(() => null);
  const text = (await response?.text().catch(() => "")) ?? "";
  const answer = response?.headers.get("Content-Type") === "application/json" && text ? JSON.parse(text) : null;
  if (response?.ok && answer) return answer;
  throw new Error(answer?.error ?? (response?.status === 403 ? text : NO_SERVER));
}
