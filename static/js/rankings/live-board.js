/**
 * Keeps the page's #live part up to date while today's leaderboard changes. The server pushes the
 * top rows. The viewer's own rank and later pages are refetched, no more often than the frame
 * allows.
 */

import { byId } from "../lib/dom.js";
import { Socket } from "../net/socket.js";

/** @typedef {{type: string, html: string, size: number, as_of: string, refetch_after: number}} LeaderboardFrame */

const ROWS = "tbody > tr";

export function keepLive() {
  const live = byId("live");
  const path = live.dataset.socket ?? "";
  if (!path) return;
  /** @type {Socket | undefined} */
  let socket;
  /** @type {LeaderboardFrame | undefined} */
  let latest;
  let refetchTimer = 0;

  /** @param {LeaderboardFrame} frame */
  function receive(frame) {
    if (frame.type === "error") return;
    const isNews = frame.type === "changed" || latest !== undefined;
    latest = frame;
    if (!isNewer(frame)) return;
    show(frame);
    const { personal, laterPage, lastRow } = live.dataset;
    const needsPaging = frame.size > Number(lastRow);
    if (isNews && (personal || laterPage || needsPaging)) {
      refetchTimer ||= setTimeout(refetch, frame.refetch_after * 1000 * (1 + Math.random()));
    }
  }

  /** The server may have read the board before it wrote this page. @param {LeaderboardFrame} frame */
  const isNewer = (frame) => Date.parse(frame.as_of) > Date.parse(live.dataset.asOf ?? "");

  /** @param {LeaderboardFrame} frame */
  function show({ html, size }) {
    const [board, fresh] = [live, parse(html)].map((root) => root.querySelector("[data-board]"));
    if (!board || !fresh || live.dataset.laterPage) return;
    merge(board, fresh, size > fresh.querySelectorAll(ROWS).length);
  }

  async function refetch() {
    const response = await fetch(location.href).catch(() => undefined);
    const page = response?.ok ? await response.text().catch(() => "") : "";
    const fresh = parse(page).getElementById("live");
    refetchTimer = 0;
    if (!fresh && latest && !document.hidden) return receive(latest); // which tries again later
    if (fresh?.dataset.socket !== path) return; // the day has ended
    if (fresh.dataset.personal !== live.dataset.personal) return location.reload();
    for (const name of ["asOf", "lastRow"]) live.dataset[name] = fresh.dataset[name];
    replaceParts(live, fresh);
    if (latest) receive(latest); // in case it came meanwhile
  }

  function listenWhileVisible() {
    socket?.close();
    clearTimeout(refetchTimer);
    refetchTimer = 0;
    if (!document.hidden) socket = new Socket(path, { frame: receive });
  }

  document.addEventListener("visibilitychange", () => {
    listenWhileVisible();
    if (!document.hidden && live.dataset.personal === "playing") refetch(); // it may have ended
  });
  listenWhileVisible();
}

/** @param {string} html */
const parse = (html) => new DOMParser().parseFromString(html, "text/html");

/** Replaces only what differs, so a reader keeps their focus. @param {Element} live @param {Element} fresh */
function replaceParts(live, fresh) {
  for (const old of live.querySelectorAll("[data-part]")) {
    const part = fresh.querySelector(`[data-part="${old.getAttribute("data-part")}"]`);
    if (part && !old.isEqualNode(part)) old.replaceWith(part);
  }
  const [board, freshBoard] = [live, fresh].map((root) => root.querySelector("[data-board]"));
  if (board && freshBoard) merge(board, freshBoard, false);
}

/**
 * Rows that stay are not moved, and so keep their focus, their mark and the reader's place.
 * @param {Element} board @param {Element} fresh
 * @param {boolean} keepsMine Whether the viewer's row may be further down than `fresh` reaches.
 */
function merge(board, fresh, keepsMine) {
  const body = board.querySelector("tbody");
  if (!body || !fresh.querySelector("tbody")) return board.replaceWith(fresh);
  const old = new Map([...body.rows].map((row) => [row.dataset.game, row]));
  const rows = [...fresh.querySelectorAll("tr")].slice(1).map((row) => {
    const kept = old.get(row.dataset.game);
    if (!kept || (row.matches(".mine") && !kept.matches(".mine"))) return row;
    kept.cells[0].textContent = row.cells[0].textContent;
    const [name, newName] = [kept, row].map((each) => each.cells[1].querySelector("a"));
    if (name && newName && !name.isEqualNode(newName)) name.replaceWith(newName);
    return kept;
  });
  const mine = [...old.values()].find((row) => row.matches(".mine"));
  if (keepsMine && mine && !rows.includes(mine)) rows.push(mine);
  for (const row of old.values()) if (!rows.includes(row)) row.remove();
  for (const [index, row] of rows.entries()) {
    if (body.rows[index] !== row) body.insertBefore(row, body.rows[index] ?? null);
  }
}
