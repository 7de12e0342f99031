// Bokeh repaints every marker on every frame. An image of the points costs the same at any count.

import type { PlotOptions } from "../transport/protocol.ts";
import { getCanvasContext } from "../util/dom.ts";
import { listPointStyles } from "./point-styles.ts";
import { type PlotTheme, packColor } from "./theme.ts";
import type { Viewport } from "./viewport.ts";

export interface PointColumns {
  x: Float64Array;
  y: Float64Array;
  label: Int8Array;
}

const maskCache = new Map<string, Int32Array>();

/** The pixels of a marker, as pairs of offsets right and up. */
function getMarkerMask(markerPath: string, radius: number): Int32Array {
  const key = [markerPath, radius].join();
  const cachedMask = maskCache.get(key);
  if (cachedMask) return cachedMask;
  const context = getCanvasContext(document.createElement("canvas"));
  const path = new Path2D(markerPath);
  const offsets: number[] = [];
  const extent = Math.ceil(radius * 1.3);
  for (let dx = -extent; dx <= extent; dx++) {
    for (let dy = -extent; dy <= extent; dy++) {
      if (context.isPointInPath(path, dx / radius, -dy / radius)) offsets.push(dx, dy);
    }
  }
  const mask = Int32Array.from(offsets);
  maskCache.set(key, mask);
  return mask;
}

/** The training points from `loadedCount` on were added by hand, and are drawn larger. */
export function rasterizePoints(
  viewport: Viewport,
  theme: PlotTheme,
  options: PlotOptions,
  training: PointColumns,
  test: PointColumns,
  loadedCount: number,
): { pixels: Uint32Array; width: number } {
  const { pixelRatio } = theme;
  const [width, height] = viewport.size.map((side) => Math.round(side * pixelRatio));
  const pixels = new Uint32Array(width * height);
  const [left, , bottom] = viewport.visibleBounds;
  const [xScale, yScale] = viewport.unitsPerPixel.map((unit) => pixelRatio / unit);

  function drawMarkers(
    { x, y, label }: PointColumns,
    start: number,
    end: number,
    radius: number,
    isTest = false,
    part: "fill" | "outline" = "fill",
  ) {
    const styles = listPointStyles(theme, options, isTest);
    const masks = styles.map(({ path }) => getMarkerMask(path, radius));
    const colors = styles.map((style) => packColor(style[part], 225));
    for (let index = start; index < end; index++) {
      const column = Math.floor((x[index] - left) * xScale);
      const row = Math.floor((y[index] - bottom) * yScale);
      if (!(column >= 0 && column < width && row >= 0 && row < height)) continue;
      const mask = masks[label[index] % styles.length];
      const color = colors[label[index] % styles.length];
      for (let offset = 0; offset < mask.length; offset += 2) {
        const pixelColumn = column + mask[offset];
        if (pixelColumn < 0 || pixelColumn >= width) continue;
        pixels[(row + mask[offset + 1]) * width + pixelColumn] = color;
      }
    }
  }

  const pointCount = training.x.length;
  const radius = pixelRatio * theme.scale * (pointCount > 30_000 ? 1.2 : pointCount > 4000 ? 2 : 3);
  drawMarkers(test, 0, test.x.length, radius + pixelRatio, true, "outline");
  drawMarkers(test, 0, test.x.length, radius, true);
  if (options.targetLabels) drawMarkers(training, 0, pointCount, radius + pixelRatio, false, "outline");
  drawMarkers(training, 0, Math.min(loadedCount, pointCount), radius);
  drawMarkers(training, loadedCount, pointCount, 5 * pixelRatio);
  return { pixels, width };
}
