// The page's legend, as shapes and texts that can be painted on a picture.

import { getCanvasContext } from "../util/dom.ts";
import { type Context, createDrawing, paintFills, paintStrokes } from "./drawing.ts";
import type { Point } from "./geometry.ts";

const OUTLINE_VERTEX_COUNT = 120;
const DASH_PATTERNS: Partial<Record<string, number[]>> = { dashed: [3, 5], dotted: [0.1, 5] };

/** A computed `color-mix` has a syntax that few programs read in an SVG file. */
function toRgb(color: string): string {
  const context = getCanvasContext(document.createElement("canvas"));
  context.fillStyle = color;
  context.fillRect(0, 0, 1, 1);
  return `rgb(${context.getImageData(0, 0, 1, 1).data.slice(0, 3)})`;
}

function traceMarker(shape: SVGGeometryElement, matrix: DOMMatrix): Point[] {
  const interval = shape.getTotalLength() / OUTLINE_VERTEX_COUNT;
  return Array.from({ length: OUTLINE_VERTEX_COUNT + 1 }, (_, index) => {
    const { x, y } = shape.getPointAtLength(index * interval).matrixTransform(matrix);
    return [x, y];
  });
}

export function paintLegend(context: Context, legend: HTMLElement): void {
  const origin = legend.getBoundingClientRect();
  context.save();
  context.translate(-origin.left, -origin.top);
  const { areas, strokes } = createDrawing();
  for (const shape of legend.querySelectorAll<SVGGeometryElement>(".marker > *")) {
    const { fill, stroke, strokeWidth } = getComputedStyle(shape);
    const matrix = shape.getScreenCTM() ?? new DOMMatrix();
    const path = traceMarker(shape, matrix);
    const width = Number.parseFloat(strokeWidth) * matrix.a;
    if (fill !== "none") areas.push({ path, color: toRgb(fill), alpha: 1 });
    if (stroke !== "none") strokes.push({ path, color: toRgb(stroke), alpha: 1, width, dash: [] });
  }
  for (const swatch of legend.querySelectorAll(".swatch")) {
    const { color, borderTopStyle } = getComputedStyle(swatch);
    const { left, right, top } = swatch.getBoundingClientRect();
    const path = [left + 1, right - 1].map((x): Point => [x, top + 1]);
    strokes.push({ path, color, alpha: 1, width: 2.5, dash: DASH_PATTERNS[borderTopStyle] ?? [] });
  }
  paintFills(context, areas);
  paintStrokes(context, strokes);

  const { color, fontSize, fontFamily } = getComputedStyle(legend);
  Object.assign(context, {
    fillStyle: color,
    font: `${fontSize} ${fontFamily}`,
    textAlign: "right",
    textBaseline: "middle",
  });
  for (const entry of legend.children) {
    const { right, top, height } = entry.getBoundingClientRect();
    context.fillText(entry.textContent.trim(), right, top + height / 2);
  }
  context.restore();
}
