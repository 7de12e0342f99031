/**
 * Text that wraps at some steps only would shift the layout, so these slots never shrink.
 * Returns the function that resets their minimum height.
 */
export function lockMinHeight(root: HTMLElement): () => void {
  const observer = new ResizeObserver((entries) => {
    for (const { target, borderBoxSize } of entries) {
      (target as HTMLElement).style.minHeight = `${borderBoxSize[0].blockSize}px`; // unlike a client rectangle, it ignores CSS zoom
    }
  });
  function resetMinHeight(): void {
    observer.disconnect();
    for (const slot of root.querySelectorAll<HTMLElement>(
      "[data-slot=step-description], [data-slot=weights], .plot-header",
    )) {
      slot.style.minHeight = "";
      observer.observe(slot);
    }
  }
  addEventListener("resize", resetMinHeight);
  return resetMinHeight;
}
