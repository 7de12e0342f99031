// The `view` field of a link: the visible bounds, if the user has zoomed or panned.

import type { Bounds } from "../plot/geometry.ts";
import type { Viewport } from "../plot/viewport.ts";
import { roundToPowerOfTen } from "../util/math.ts";

const SEPARATOR = "_"; // a comma would be percent-encoded
const MAX_DISTANCE_FACTOR = 1e6;

/** Much further out, floats could not tell the edges of a zoomed view apart. */
function getMaxEdge({ dataBounds }: Viewport): number {
  return MAX_DISTANCE_FACTOR * Math.max(...dataBounds.map(Math.abs));
}

export function formatViewField({
  isFitted,
  requestedBounds,
  visibleBounds,
  unitsPerPixel,
}: Viewport): string | undefined {
  if (isFitted) return undefined;
  if (requestedBounds) return requestedBounds.join(SEPARATOR);
  const exponents = unitsPerPixel.map((unit) => Math.floor(Math.log10(unit / 100)));
  return visibleBounds.map((edge, index) => roundToPowerOfTen(edge, exponents[index >> 1])).join(SEPARATOR);
}

/** Without a valid field, the points are fitted. */
export function applyViewField(viewport: Viewport, hash: string): void {
  const edges = new URLSearchParams(hash.slice(1)).get("view")?.split(SEPARATOR).map(Number) ?? [];
  const [left, right, bottom, top] = edges;
  const isOrdered = edges.length === 4 && left < right && bottom < top;
  if (isOrdered && edges.every((edge) => Math.abs(edge) < getMaxEdge(viewport)))
    viewport.showBounds(edges as Bounds);
  else viewport.resetZoom();
}
