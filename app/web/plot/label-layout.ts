// Places each label near what it names, clear of the lines, the points and the other labels.
// Positions are in pixels, with y downwards.

import type { Label } from "./drawing.ts";
import type { Bounds, Point } from "./geometry.ts";

const ANGLE_STEP = Math.PI / 6;
const ANGLE_OFFSETS = [0, 1, -1, 2, -2, 3, -3, 4, -4, 5, -5, 6].map((index) => index * ANGLE_STEP);
const EXTRA_GAPS_PX = [0, 9, 20];
const PADDING_PX = 2;
const COSTS = { outside: 1000, label: 100, line: 30, point: 4 };

export interface LabelAnchor {
  position: Point;
  /** The direction from `position`, in radians. */
  angle: number;
}

export interface LabelRequest {
  text: string;
  color: string;
  size: Point;
  /** In order of preference. */
  anchors: LabelAnchor[];
  /** From an anchor to the label's edge. With null, the label is centred on one, as a region's must be. */
  gap: number | null;
}

export interface Obstacles {
  /** Polylines; a NaN vertex starts a new subpath. */
  paths: Point[][];
  circles: { center: Point; radius: number }[];
}

function overlapsBox(first: Bounds, second: Bounds): boolean {
  return first[0] < second[1] && second[0] < first[1] && first[2] < second[3] && second[2] < first[3];
}

function overlapsSegment([left, right, top, bottom]: Bounds, [x0, y0]: Point, [x1, y1]: Point): boolean {
  if (!(Math.max(x0, x1) >= left && Math.min(x0, x1) <= right)) return false;
  if (!(Math.max(y0, y1) >= top && Math.min(y0, y1) <= bottom)) return false;
  // The last separating axis is the segment's normal.
  const [dx, dy] = [x1 - x0, y1 - y0];
  const offset = dx * (top + bottom - 2 * y0) - dy * (left + right - 2 * x0);
  return Math.abs(offset) <= Math.abs(dx) * (bottom - top) + Math.abs(dy) * (right - left);
}

function overlapsCircle([left, right, top, bottom]: Bounds, [x, y]: Point, radius: number): boolean {
  return Math.max(left - x, 0, x - right) ** 2 + Math.max(top - y, 0, y - bottom) ** 2 < radius ** 2;
}

function getBox([x, y]: Point, [width, height]: Point): Bounds {
  const [xRadius, yRadius] = [width / 2 + PADDING_PX, height / 2 + PADDING_PX];
  return [x - xRadius, x + xRadius, y - yRadius, y + yRadius];
}

/** The centre of a box of `size` that lies wholly beyond `gap` in the direction `angle`. */
function offsetBox([x, y]: Point, angle: number, gap: number, [width, height]: Point): Point {
  const [dx, dy] = [Math.cos(angle), Math.sin(angle)];
  const getSide = (component: number) => Math.max(-1, Math.min(1, 2.5 * component));
  return [x + dx * gap + (getSide(dx) * width) / 2, y + dy * gap + (getSide(dy) * height) / 2];
}

/** Every direction from `position`, beginning with `angle`. */
export function listAnchorsAround(position: Point, angle: number): LabelAnchor[] {
  return ANGLE_OFFSETS.map((angleOffset) => ({ position, angle: angle + angleOffset }));
}

function listCandidates({ anchors, gap, size }: LabelRequest): Point[] {
  if (gap === null) return anchors.map(({ position }) => position);
  return EXTRA_GAPS_PX.flatMap((extraGap) =>
    anchors.map(({ position, angle }) => offsetBox(position, angle, gap + extraGap, size)),
  );
}

/** Earlier requests get the better positions. */
export function layOutLabels(
  requests: LabelRequest[],
  obstacles: Obstacles,
  [width, height]: Point,
): Label[] {
  const placedBoxes: Bounds[] = [];

  function computeCost(box: Bounds): number {
    const [left, right, top, bottom] = box;
    const overflow = Math.max(-left, right - width, -top, bottom - height);
    if (overflow > 0) return COSTS.outside + overflow;
    let cost = 0;
    for (const placedBox of placedBoxes) if (overlapsBox(box, placedBox)) cost += COSTS.label;
    for (const path of obstacles.paths) {
      if (path.some((end, index) => index && overlapsSegment(box, path[index - 1], end))) cost += COSTS.line;
    }
    for (const { center, radius } of obstacles.circles) {
      if (overlapsCircle(box, center, radius)) cost += COSTS.point;
    }
    return cost;
  }

  return requests.map((request) => {
    let best = { center: request.anchors[0].position, cost: Infinity };
    for (const center of listCandidates(request)) {
      const cost = computeCost(getBox(center, request.size));
      if (cost < best.cost) best = { center, cost };
      if (!cost) break;
    }
    placedBoxes.push(getBox(best.center, request.size));
    return { text: request.text, color: request.color, center: best.center, isObstructed: best.cost > 0 };
  });
}
