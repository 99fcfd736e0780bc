/** How this page was reached: "navigate", "reload" or "back_forward". */
export function arrivalType() {
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  return arrival?.type;
}
