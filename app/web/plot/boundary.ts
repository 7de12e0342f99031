// Draws weights: the two half-planes, the line, and the normal vector w.

import type { Mark, PlotOptions } from "../transport/protocol.ts";
import { clamp } from "../util/math.ts";
import {
  clampToBox,
  clipLineToBox,
  evaluateLine,
  findArrowTail,
  interpolatePoints,
  type Line,
  type Point,
  projectOntoLine,
  subtractLines,
} from "./geometry.ts";
import type { MarkBuilder } from "./marks.ts";
import type { Color } from "./theme.ts";

const PROJECTED_NORMAL_LENGTH_PX = 70;
const EDGE_INSET_PX = 14;
const LABEL_SPACE_PX = 12;

/** The arrow w as drawn. */
export interface Normal {
  /** On the line. It is also the tail, unless the arrow would leave the view from there. */
  foot: Point;
  tail: Point;
  tip: Point;
  pixelsPerUnit: number;
}

interface NormalStyle {
  name: string;
  color?: Color;
  tail?: Point;
  fixedLength?: number;
}

function formatRowName(rowIndex: number): string {
  return `w${Array.from(String(rowIndex + 1), (digit) => "₀₁₂₃₄₅₆₇₈₉"[Number(digit)]).join("")}`;
}

/** Draw w from the line, to scale if that fits. */
function drawNormal(marks: MarkBuilder, line: Line, endpoints: Point[], style: NormalStyle): Normal {
  const { viewport, theme } = marks;
  const { name, color, fixedLength } = style;
  const norm = Math.hypot(line[0], line[1]);
  const trueLength = norm / viewport.unitsPerPixel[0];
  const length = fixedLength ?? clamp(trueLength, 44 * theme.scale, 0.36 * Math.min(...viewport.size));
  const text =
    fixedLength || length === trueLength
      ? name
      : `${name} (${length < trueLength ? "shortened" : "lengthened"})`;
  const [right, up] = [line[0] / norm, line[1] / norm];
  const centerFoot = projectOntoLine(line, viewport.center);
  const preferredTail = viewport.containsPoint(centerFoot)
    ? centerFoot
    : interpolatePoints(endpoints[0], endpoints[1], 0.5);
  const reach = length + LABEL_SPACE_PX * theme.scale;
  const vector = viewport.offsetPoint([0, 0], [right * reach, up * reach]);
  const tail =
    style.tail ?? findArrowTail(line, vector, viewport.getInsetBounds(EDGE_INSET_PX), preferredTail);
  const foot = projectOntoLine(line, tail);
  const side = 11 * theme.scale;
  const rightAngle = [
    [-up, right],
    [right - up, right + up],
    [right, up],
  ];
  marks.addPath(
    rightAngle.map(([dx, dy]) => viewport.offsetPoint(foot, [dx * side, dy * side])),
    { color, width: 1.2 },
  );
  const tip = marks.addArrow(tail, [right * length, up * length], { color, text });
  return { foot, tail, tip, pixelsPerUnit: length / norm };
}

/** One unit. The caller draws the line between `endpoints`. */
export function drawUnit(
  marks: MarkBuilder,
  line: Line,
  { equalAspect, isProjected }: PlotOptions,
  tail?: Point,
): { endpoints: Point[]; normal: Normal | null } {
  marks.addRegion([line], { color: 1 });
  marks.addRegion([subtractLines([0, 0, 0], line)], { color: 0 });
  const endpoints = clipLineToBox(line, marks.viewport.visibleBounds);
  marks.addPathObstacle(endpoints);
  // On unequal axes, w would not look perpendicular to the line.
  const canDrawNormal = endpoints.length > 0 && (equalAspect || isProjected);
  const fixedLength = isProjected ? PROJECTED_NORMAL_LENGTH_PX : undefined;
  const normal = canDrawNormal ? drawNormal(marks, line, endpoints, { name: "w", tail, fixedLength }) : null;
  return { endpoints, normal };
}

/** A layer: each row is a line with its own normal. */
export function drawRows(marks: MarkBuilder, lines: Line[], highlightedRow?: number): void {
  lines.forEach((line, row) => {
    const endpoints = clipLineToBox(line, marks.viewport.visibleBounds);
    if (row === highlightedRow) marks.addRegion([line], { color: row, alpha: 0.13 });
    marks.addPath(endpoints, { color: row, width: row === highlightedRow ? 4 : 2.2 });
    if (endpoints.length) drawNormal(marks, line, endpoints, { color: row, name: formatRowName(row) });
  });
}

/** Between the centroid and the vertex where the class leads by most. */
function listRegionLabelPositions(region: Point[], differences: Line[]): Point[] {
  const bestVertex = region.reduce((best, vertex) =>
    differences.every((line) => evaluateLine(line, vertex) > evaluateLine(line, best)) ? vertex : best,
  );
  const [x, y] = [0, 1].map((axis) => region.reduce((sum, vertex) => sum + vertex[axis], 0) / region.length);
  return [0.5, 0.65, 0.35, 0.8, 0.2, 0].map((fraction) => interpolatePoints([x, y], bestVertex, fraction));
}

/** One row per class, each with the region where its score is highest. The arrows share one scale. */
export function drawClasses(
  marks: MarkBuilder,
  lines: Line[],
  { equalAspect, classNames = [] }: PlotOptions,
  highlightedRow?: number,
): void {
  const { viewport, theme } = marks;
  const maxNorm = Math.max(...lines.map(([w1, w2]) => Math.hypot(w1, w2)));
  const maxLength = 0.24 * Math.min(...viewport.size);
  const pixelsPerUnit = maxLength / maxNorm;
  const tail = clampToBox([0, 0], viewport.getInsetBounds(maxLength + EDGE_INSET_PX)); // the origin, if they fit there
  lines.forEach((line, row) => {
    const differences = lines.toSpliced(row, 1).map((otherLine) => subtractLines(line, otherLine));
    const alpha = theme.regionOpacity * (row === highlightedRow ? 2.6 : 1.3);
    const region = marks.addRegion(differences, { color: row, alpha });
    marks.addPath([...region, ...region.slice(0, 1)], { width: 1.5 });
    if (region.length > 2)
      marks.addLabel(listRegionLabelPositions(region, differences), classNames[row], "muted");
    if (equalAspect) {
      const vector: Point = [line[0] * pixelsPerUnit, line[1] * pixelsPerUnit];
      marks.addArrow(tail, vector, { color: row, text: formatRowName(row) });
    }
  });
}

/** The update as a vector sum on the normal's scale: old w + ηyx = new w. */
export function drawUpdateSum(
  marks: MarkBuilder,
  { tail, pixelsPerUnit }: Normal,
  [w1, w2]: Line,
  [oldW1, oldW2]: Point,
  { color, text }: Mark,
): void {
  const toPixels = (x: number, y: number): Point => [x * pixelsPerUnit, y * pixelsPerUnit];
  const style = { isThin: true, labelSide: -Math.sign(oldW1 * w2 - oldW2 * w1) || -1 };
  const oldTip = marks.addArrow(tail, toPixels(oldW1, oldW2), { ...style, color: "muted", text: "old w" });
  marks.addArrow(oldTip, toPixels(w1 - oldW1, w2 - oldW2), { ...style, color, text: text ?? "" });
}

export function drawPerpendicular(marks: MarkBuilder, line: Line, point: Point): void {
  const foot = projectOntoLine(line, point);
  marks.addPath([point, foot], { color: "muted", dash: "dotted" });
  marks.addDot(foot, "muted", 2.5);
}
