/** @import { Rules } from "../game/types.js" */

/** Reads a form's draw, scoring and recycles as the API takes them. @param {FormData} form */
export function optionsIn(form) {
  const recycles = form.get("recycles");
  const limit = { max_recycles: recycles === "unlimited" ? null : Number(recycles) };
  return {
    draw: Number(form.get("draw")),
    scoring: String(form.get("scoring")),
    ...(recycles === "default" ? {} : limit),
  };
}

/** The recycles allowed when none are chosen. @param {Partial<Rules>} options */
export function usualLimit({ draw, scoring }) {
  if (scoring !== "vegas") return null;
  return draw === 1 ? 0 : 2;
}
