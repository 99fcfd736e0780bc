/**
 * Forms that call the API, so that pages and programs share one set of writes.
 *
 * `data-api="PUT following/{name}/"` gives the method and the route, and the fields are the body.
 * Then the page reloads, goes to `data-then` or shows the text in `data-done`.
 */

import { make } from "../lib/dom.js";
import { becomePlayer, call, reasonOf } from "../net/api.js";
import { navigateTo } from "./requests.js";

const PLACEHOLDER = /\{(\w+)\}/g;

export function bindApiForms() {
  for (const form of document.querySelectorAll("form")) {
    const { api, then, done } = form.dataset;
    if (!api) continue;
    bindSubmit(form, async () => {
      const [[method, route], body] = [api.split(" "), fieldsOf(form)];
      const answer = await send(method, filled(route, body), body);
      if (!done) return navigateTo(then && filled(then, answer));
      form.reset();
      report(form, "quiet", done);
    });
  }
}

/**
 * Runs a request as a form is submitted, one at a time, and shows a refusal in the form.
 * @param {HTMLFormElement} form @param {() => Promise<unknown>} request
 */
export function bindSubmit(form, request) {
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (form.ariaBusy === "true") return;
    form.ariaBusy = "true";
    form.querySelector(".outcome")?.remove();
    await request().catch((error) => report(form, "error", reasonOf(error)));
    form.ariaBusy = "false";
  });
}

/** @param {string} method @param {string} route @param {object} body */
export async function send(method, route, body) {
  await becomePlayer();
  return call(method, `/api/v1/${route}`, body);
}

/** @param {HTMLFormElement} form */
function fieldsOf(form) {
  /** @type {Record<string, unknown>} */
  const fields = Object.fromEntries(new FormData(form));
  for (const box of form.querySelectorAll("input")) {
    if (box.type === "checkbox") fields[box.name] = box.checked;
  }
  return fields;
}

/** @param {string} path @param {Record<string, unknown>} values */
const filled = (path, values) =>
  path.replace(PLACEHOLDER, (_, name) =>
    encodeURIComponent(String(values[name]).trim().replace(/^@/, "")),
  );

/** @param {HTMLFormElement} form @param {string} className @param {string} text */
function report(form, className, text) {
  const line = form.appendChild(make("p", `outcome ${className}`));
  line.role = "alert";
  line.textContent = text;
  line.scrollIntoView({ block: "nearest" });
}
