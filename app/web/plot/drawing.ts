// The shapes of one paint, in pixels from the top left of the frame, and how to paint them.

import type { Point } from "./geometry.ts";

/** A canvas's context, or Bokeh's that writes SVG. The latter has no Path2D. */
export type Context = CanvasRenderingContext2D;

/** A polyline, in which a NaN vertex starts a new subpath, or a circle. */
export type Outline = { path: Point[] } | { center: Point; radius: number };
export type Fill = Outline & { color: string; alpha: number };
export type StrokeStyle = { color: string; alpha: number; width: number; dash: number[] };
export type Stroke = Outline & StrokeStyle;

export interface Rings {
  centers: Point[];
  style: StrokeStyle & { radius: number };
}

export interface Label {
  text: string;
  color: string;
  center: Point;
  /** It could not be placed clear of everything else, and needs an outline to be legible. */
  isObstructed: boolean;
}

export interface Drawing {
  /** Under the grid and the points, as are `areas`. */
  image: { canvas: HTMLCanvasElement; topLeft: Point; bottomRight: Point } | null;
  areas: Fill[];
  /** Over the points and under the boundary, as are `strokes`. */
  rings: Rings | null;
  strokes: Stroke[];
  /** Over everything, as are `labels`. */
  symbols: Fill[];
  labels: Label[];
}

export function createDrawing(): Drawing {
  return { image: null, areas: [], rings: null, strokes: [], symbols: [], labels: [] };
}

function traceOutline(context: Context, outline: Outline): void {
  context.beginPath();
  if ("center" in outline) {
    context.arc(...outline.center, outline.radius, 0, 2 * Math.PI);
    return;
  }
  let isSubpathOpen = false;
  for (const [x, y] of outline.path) {
    if (!Number.isNaN(x)) context[isSubpathOpen ? "lineTo" : "moveTo"](x, y);
    isSubpathOpen = !Number.isNaN(x);
  }
}

export function paintFills(context: Context, fills: Fill[]): void {
  for (const fill of fills) {
    traceOutline(context, fill);
    context.fillStyle = fill.color;
    context.globalAlpha = fill.alpha;
    context.fill();
  }
  context.globalAlpha = 1;
}

export function paintStrokes(context: Context, strokes: Stroke[]): void {
  context.lineCap = "round";
  context.lineJoin = "round";
  for (const stroke of strokes) {
    traceOutline(context, stroke);
    context.strokeStyle = stroke.color;
    context.globalAlpha = stroke.alpha;
    context.lineWidth = stroke.width;
    context.setLineDash(stroke.dash);
    context.stroke();
  }
  context.setLineDash([]);
  context.globalAlpha = 1;
}

export function paintLabels(context: Context, labels: Label[], font: string, outlineColor: string): void {
  context.font = font;
  context.textAlign = "center";
  context.textBaseline = "middle";
  context.lineJoin = "round";
  context.lineWidth = 4;
  context.strokeStyle = outlineColor;
  for (const { text, color, center, isObstructed } of labels) {
    if (isObstructed) context.strokeText(text, ...center);
    context.fillStyle = color;
    context.fillText(text, ...center);
  }
}

export function paintAreas(context: Context, { image, areas }: Drawing): void {
  if (image) {
    const [[left, top], [right, bottom]] = [image.topLeft, image.bottomRight];
    context.drawImage(image.canvas, left, top, right - left, bottom - top);
  }
  paintFills(context, areas);
}
