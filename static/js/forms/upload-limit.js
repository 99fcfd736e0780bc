/** Blocks a form whose file is too large. The server would refuse it and lose what was typed. */

for (const input of document.querySelectorAll("input")) {
  const { mostBytes, tooLarge = "" } = input.dataset;
  if (!mostBytes) continue;
  const fits = () => {
    const size = input.files?.[0]?.size ?? 0;
    input.setCustomValidity(size > Number(mostBytes) ? tooLarge : "");
    return input.reportValidity();
  };
  input.addEventListener("change", fits);
  // The admin's forms are `novalidate`, so the browser would not stop this one by itself.
  input.form?.addEventListener("submit", (event) => fits() || event.preventDefault());
}
