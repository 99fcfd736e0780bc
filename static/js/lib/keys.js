/** Names a key press so that one shortcut works in every keyboard layout. */

/** A letter or vowel sign of another script, or the key that an input method has taken. */
const NOT_LATIN = /^(?:(?:(?!\p{Script=Latin})[\p{L}\p{M}])+|Process)$/u;

/**
 * The key's name, as in "d", "3", "?", "ArrowUp" or "Ctrl+Shift+z"; or "" if it is not the page's.
 * Cmd counts as Ctrl. A Latin letter is the one typed, wherever the layout has it. Other letters,
 * and the row of digits, go by the physical key.
 * @param {Pick<KeyboardEvent, "key" | "code" | "ctrlKey" | "metaKey" | "altKey" | "shiftKey"
 *   | "isComposing" | "getModifierState">} event
 */
export function keyOf(event) {
  const { code, shiftKey } = event;
  if (event.isComposing || !event.key) return ""; // autofill sends an event with no key
  const typed = event.key.normalize("NFKC").replace("؟", "?");
  // These type a third character of a key. Windows reports AltGr as Ctrl and Alt too.
  if (event.getModifierState("AltGraph")) return /^[^a-z]$/iu.test(typed) ? typed : "";
  if (event.altKey) return typed === "?" ? typed : "";

  const [, letter, digit] = code.match(/^(?:Key(.)|(?:Digit|Numpad)(\d))$/) ?? [];
  const isNamed = /^[A-Z]\w+$/.test(event.key) && typed !== "Process";
  let key = isNamed ? typed : typed.toLowerCase();
  if (letter && NOT_LATIN.test(typed)) key = letter.toLowerCase();
  else if (digit && !isNamed && !shiftKey && !/^[\d?]$/.test(typed)) key = digit;
  return event.ctrlKey || event.metaKey ? `Ctrl+${shiftKey ? "Shift+" : ""}${key}` : key;
}
