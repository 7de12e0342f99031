import { clamp } from "../util/math.ts";

const MIN_ZOOM = 0.7; // beyond this, the content scrolls
const ZOOM_STEP = 0.05; // so that a changing digit seldom moves everything

/**
 * Zoom the page's `data-fit-width` element so that its matrices fit its parent, up to its `--max-zoom`.
 * The zoom is set on `root`, because morphing resets the attributes of a slot's content.
 */
export function fitWidth(root: HTMLElement): void {
  const content = root.querySelector<HTMLElement>("[data-fit-width]");
  if (!content?.parentElement) return;
  const { paddingLeft, paddingRight } = getComputedStyle(content.parentElement);
  const availableWidth =
    content.parentElement.clientWidth - Number.parseFloat(paddingLeft) - Number.parseFloat(paddingRight);
  const [unwrappedZoom, wrappedZoom] = ["max-content", "min-content"].map((width) => {
    content.style.width = width;
    return Math.floor(availableWidth / content.offsetWidth / ZOOM_STEP) * ZOOM_STEP;
  });
  const fittedZoom = Math.max(unwrappedZoom, Math.min(1, wrappedZoom));
  content.style.width = "";
  const maxZoom = Number(getComputedStyle(content).getPropertyValue("--max-zoom")) || 1;
  root.style.setProperty("--fitted-zoom", clamp(fittedZoom, MIN_ZOOM, maxZoom).toFixed(2));
}
