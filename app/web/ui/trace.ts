const SCROLL_MARGIN_PX = 44;

/** On a narrow screen, keep the lit part of the backpropagation diagram in view. */
export function followPath(root: HTMLElement): void {
  const container = root.querySelector(".backprop-diagram");
  const target = container?.querySelector("text.current") ?? container?.querySelector(".current");
  if (!container || !target) return;
  const [outer, inner] = [container, target].map((element) => element.getBoundingClientRect());
  container.scrollLeft += inner.left + inner.width / 2 - (outer.left + outer.width / 2);
}

/** Mark the trace's row for `step`, and keep it in view. */
export function followStep(root: HTMLElement, step: number): void {
  const container = root.querySelector("[data-follow-step]");
  if (!container) return;
  const rows = [...container.querySelectorAll<HTMLElement>("[data-step]")];
  const currentRow = rows.findLast((row) => Number(row.dataset.step) <= step);
  const previousRow = container.querySelector("[aria-current]");
  if (currentRow === previousRow) return;
  previousRow?.removeAttribute("aria-current");
  if (currentRow) currentRow.ariaCurrent = "step";
  scrollToCurrentRow(root);
}

export function scrollToCurrentRow(root: HTMLElement): void {
  const container = root.querySelector("[data-follow-step]");
  if (!container) return;
  const rowTop = container.querySelector<HTMLElement>("[aria-current]")?.offsetTop ?? 0;
  const offset = rowTop - container.scrollTop;
  if (offset < SCROLL_MARGIN_PX || offset > container.clientHeight - SCROLL_MARGIN_PX) {
    container.scrollTop = rowTop - container.clientHeight / 2;
  }
}
