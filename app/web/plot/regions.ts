// Draws a network's scores: shaded by class and magnitude, with the boundaries between the classes.

import type { ScoreGrid } from "../transport/protocol.ts";
import { getCanvasContext } from "../util/dom.ts";
import { traceContour } from "./contour.ts";
import type { Point } from "./geometry.ts";
import type { MarkBuilder } from "./marks.ts";
import { packColor } from "./theme.ts";

const PIXELS_PER_CELL = 3;
// Offsets of the cells that a label covers, none of which may lie across a boundary.
const LABEL_CELLS = [
  [-2, -1],
  [2, -1],
  [-2, 1],
  [2, 1],
];
const DISCRETE_SHADE = 0.75;

const regionCanvas = document.createElement("canvas");

/** One grid as it is; of several, each class's lead over the best of the others. */
export function computeMargins({ size }: ScoreGrid, scores: Float64Array): Float64Array[] {
  const cellCount = size * size;
  if (scores.length === cellCount) return [scores];
  const margins = Array.from({ length: scores.length / cellCount }, () => new Float64Array(cellCount));
  for (let cell = 0; cell < cellCount; cell++) {
    let best = -Infinity;
    let second = -Infinity;
    for (let index = cell; index < scores.length; index += cellCount) {
      second = Math.max(second, Math.min(best, scores[index]));
      best = Math.max(best, scores[index]);
    }
    margins.forEach((margin, classIndex) => {
      const score = scores[classIndex * cellCount + cell];
      margin[cell] = score - (score === best ? second : best);
    });
  }
  return margins;
}

export function shadeRegions(
  marks: MarkBuilder,
  { bounds, size, limit, labels }: ScoreGrid,
  margins: Float64Array[],
  isDiscrete = false,
): void {
  const { theme } = marks;
  const width = (size - 1) * PIXELS_PER_CELL;
  const image = new ImageData(width, width);
  const pixels = new Uint32Array(image.data.buffer);
  const colors = theme.classColors.map((color) => packColor(color, 0));
  const maxAlpha = 255 * (labels ? theme.scoreOpacity : theme.valueOpacity);
  const isSigned = margins.length === 1;
  margins.forEach((margin, classIndex) => {
    // tanh(z/2) is 2σ(z) − 1, so the shade is linear in the probability.
    const shades = margin.map((z) => (limit ? Math.max(-1, Math.min(1, z / limit)) : Math.tanh(z / 2)));
    for (let row = 0; row < width; row++) {
      const rowOffset = Math.floor(row / PIXELS_PER_CELL) * size;
      const v = ((row % PIXELS_PER_CELL) + 0.5) / PIXELS_PER_CELL;
      for (let column = 0; column < width; column++) {
        const index = rowOffset + Math.floor(column / PIXELS_PER_CELL);
        const u = ((column % PIXELS_PER_CELL) + 0.5) / PIXELS_PER_CELL;
        const lower = (1 - u) * shades[index] + u * shades[index + 1];
        const upper = (1 - u) * shades[index + size] + u * shades[index + size + 1];
        const shade = (1 - v) * lower + v * upper;
        if (!isSigned && shade <= 0) continue;
        const color = colors[isSigned ? Number(shade > 0) : classIndex % colors.length];
        pixels[(width - 1 - row) * width + column] =
          color | ((maxAlpha * (isDiscrete ? DISCRETE_SHADE : Math.abs(shade))) << 24);
      }
    }
  });
  Object.assign(regionCanvas, { width, height: width });
  getCanvasContext(regionCanvas).putImageData(image, 0, 0);
  marks.addImage(regionCanvas, bounds);
}

export function drawContours(marks: MarkBuilder, { bounds, size }: ScoreGrid, margins: Float64Array[]): void {
  for (const margin of margins) marks.addPath(traceContour(margin, size, bounds), { width: 2.2 });
}

/** Label each region where its margin is great, so that colour is not the only cue. */
export function labelRegions(
  marks: MarkBuilder,
  { bounds, size, labels = [] }: ScoreGrid,
  margins: Float64Array[],
): void {
  const [left, right, bottom, top] = bounds;
  const cells = Array.from({ length: size }, (_, cell) => cell).filter(
    (cell) => cell % 2 === 0 && cell > 0.12 * size && cell < 0.86 * size,
  );
  const candidates = cells.flatMap((row) => cells.map((column) => row * size + column));
  const getPosition = (index: number): Point => [
    left + ((right - left) * (index % size)) / (size - 1),
    bottom + ((top - bottom) * Math.floor(index / size)) / (size - 1),
  ];
  const regions = margins.length === 1 ? [margins[0].map((z) => -z), margins[0]] : margins;
  regions.forEach((margin, classIndex) => {
    const indices = candidates
      .filter((candidate) => LABEL_CELLS.every(([right, up]) => margin[candidate + up * size + right] > 0))
      .sort((first, second) => margin[second] - margin[first]);
    marks.addLabel(indices.map(getPosition), labels[classIndex], "text");
  });
}
