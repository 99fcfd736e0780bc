/** Firefox before 119 lacks `element.role` and its like, so a screen reader would get no cards. */

const NAMES = ["role", "ariaBusy", "ariaCurrent", "ariaHidden", "ariaLabel", "ariaPressed"];

for (const name of NAMES.filter((name) => !(name in Element.prototype))) {
  const attribute = name.replace("aria", "aria-").toLowerCase();
  Object.defineProperty(Element.prototype, name, {
    get() {
      return this.getAttribute(attribute);
    },
    set(value) {
      if (value === null) this.removeAttribute(attribute);
      else this.setAttribute(attribute, value);
    },
  });
}
