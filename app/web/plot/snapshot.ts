// The plot as a picture, with the page's legend above it.

import { sleep } from "../util/async.ts";
import { getElement } from "../util/dom.ts";
import { createSurface, paintPlot } from "./bokeh.ts";
import { paintLegend } from "./picture-legend.ts";
import type { Plot } from "./plot.ts";
import { readTheme } from "./theme.ts";

export interface PictureOptions {
  format: "canvas" | "svg";
  /** Pixels of the picture for each CSS pixel. */
  scale: number;
  /** Otherwise the picture has the light theme. */
  usesPageTheme?: boolean;
  isTransparent?: boolean;
  isPointsOnly?: boolean;
}

/** A hidden copy of the legend, inside an element that has the picture's theme. */
function createLegendCopy(root: HTMLElement, width: number, options: PictureOptions): HTMLElement {
  const container = Object.assign(document.createElement("div"), { className: "app picture-legend" });
  container.style.width = `${width}px`;
  container.dataset.markerPaths = root.dataset.markerPaths;
  if (options.usesPageTheme) container.dataset.theme = root.dataset.theme;
  const legend = Object.assign(document.createElement("div"), { className: "legend" });
  const entries = getElement(root, ".legend").querySelectorAll(options.isPointsOnly ? ".point-key" : "span");
  legend.append(...Array.from(entries, (entry) => entry.cloneNode(true)));
  container.append(legend);
  root.append(container);
  return container;
}

async function paintPicture(
  plot: Plot,
  legendContainer: HTMLElement,
  { format, scale, isTransparent }: PictureOptions,
) {
  await sleep(); // Bokeh applies new data asynchronously
  const { width, height } = plot.view.el.getBoundingClientRect();
  const legendHeight = legendContainer.offsetHeight;
  const surface = createSurface(format, [width, legendHeight + height], scale);
  const { context } = surface;
  if (!isTransparent) {
    context.fillStyle = plot.theme.surface;
    context.fillRect(0, 0, width + 1, legendHeight + height + 1);
  }
  paintLegend(context, getElement(legendContainer, ".legend"));
  context.translate(0.5, legendHeight + 0.5);
  plot.painter.paintAreas(context);
  paintPlot(plot.view, context);
  return surface;
}

export type CapturePicture = () => ReturnType<typeof paintPicture>;

/** Give the plot the style of `options` while `task` captures any number of pictures. */
export async function withPictureStyle<Result>(
  root: HTMLElement,
  plot: Plot,
  options: PictureOptions,
  task: (capturePicture: CapturePicture) => Promise<Result>,
): Promise<Result> {
  const container = createLegendCopy(root, plot.view.el.getBoundingClientRect().width, options);
  plot.pointer = null;
  plot.isPointsOnly = options.isPointsOnly ?? false;
  plot.setTheme({ ...readTheme(container), pixelRatio: Math.max(2, options.scale) });
  try {
    return await task(() => paintPicture(plot, container, options));
  } finally {
    container.remove();
    plot.isPointsOnly = false;
    plot.setTheme(readTheme(root));
  }
}

export function capturePicture(root: HTMLElement, plot: Plot, options: PictureOptions) {
  return withPictureStyle(root, plot, options, (capture) => capture());
}
