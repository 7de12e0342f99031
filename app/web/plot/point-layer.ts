// The labelled points, with the edits that the session has not confirmed yet.

import type { PlotOptions, PointPatch, PointPatches } from "../transport/protocol.ts";
import { decodeBase64 } from "../util/base64.ts";
import type { Point } from "./geometry.ts";
import type { LayerName, Layers } from "./layers.ts";
import type { MarkBuilder } from "./marks.ts";
import { type PointColumns, rasterizePoints } from "./point-raster.ts";
import { listPointStyles } from "./point-styles.ts";
import type { PlotTheme } from "./theme.ts";
import type { Viewport } from "./viewport.ts";

const MAX_MARKER_COUNT = 600;
const ENLARGED_SHAPES = ["triangle", "diamond", "inverted_triangle", "plus", "star", "triangle_pin"]; // these cover less of their box
const NO_POINTS: PointColumns = { x: new Float64Array(), y: new Float64Array(), label: new Int8Array() };

interface DrawingContext {
  readonly layers: Layers;
  readonly viewport: Viewport;
  readonly theme: PlotTheme;
  readonly options: PlotOptions;
}

function appendPoints(
  points: PointColumns,
  keptCount: number,
  added: Record<keyof PointColumns, ArrayLike<number>>,
): PointColumns {
  const length = keptCount + added.x.length;
  const result = { x: new Float64Array(length), y: new Float64Array(length), label: new Int8Array(length) };
  for (const column of ["x", "y", "label"] as const) {
    result[column].set(points[column].subarray(0, keptCount));
    result[column].set(added[column], keptCount);
  }
  return result;
}

function applyPatch(points: PointColumns, { keptCount, x, y, label }: PointPatch): PointColumns {
  return appendPoints(points, keptCount, {
    x: new Float64Array(decodeBase64(x)),
    y: new Float64Array(decodeBase64(y)),
    label: new Int8Array(decodeBase64(label)),
  });
}

export class PointLayer {
  readonly pendingPoints: { x: number; y: number; label: number }[] = [];
  draggedPoint: { row: number; position: Point } | null = null;
  readonly #context: DrawingContext;
  #training = NO_POINTS;
  #test = NO_POINTS;
  #drawn = NO_POINTS;
  #loadedCount = 0;

  constructor(context: DrawingContext) {
    this.#context = context;
  }

  get pointCount(): number {
    return this.#drawn.x.length;
  }

  get isRasterized(): boolean {
    return this.pointCount + this.#test.x.length > MAX_MARKER_COUNT;
  }

  /** In pixels. */
  get markerSize(): number {
    const { pointCount } = this;
    return (
      this.#context.theme.scale * (this.isRasterized ? 4 : pointCount > 250 ? 8 : pointCount > 12 ? 11 : 15)
    );
  }

  get ringRadius(): number {
    return 0.675 * this.markerSize + 2.5 * this.#context.theme.scale;
  }

  applyPatches({ training, test }: PointPatches): void {
    this.#training = applyPatch(this.#training, training);
    this.#test = applyPatch(this.#test, test);
    if (this.#training.x.length - training.keptCount > 1) this.#loadedCount = this.#training.x.length;
  }

  draw(): void {
    this.#drawn = appendPoints(this.#training, this.#training.x.length, {
      x: this.pendingPoints.map(({ x }) => x),
      y: this.pendingPoints.map(({ y }) => y),
      label: this.pendingPoints.map(({ label }) => label),
    });
    if (this.draggedPoint) {
      const { row, position } = this.draggedPoint;
      [this.#drawn.x[row], this.#drawn.y[row]] = position;
    }
    const size = this.markerSize;
    this.#drawMarkers("points", this.#drawn, size);
    this.#drawMarkers("held_out", this.#test, size);
    this.drawRaster();
  }

  drawRaster(): void {
    const { layers, viewport, theme, options } = this.#context;
    if (this.isRasterized) {
      const { pixels, width } = rasterizePoints(
        viewport,
        theme,
        options,
        this.#drawn,
        this.#test,
        this.#loadedCount,
      );
      layers.setImage("point_raster", pixels, width, viewport.visibleBounds);
    } else {
      layers.setColumns("point_raster");
    }
  }

  getPosition(row: number): Point {
    return [this.#drawn.x[row], this.#drawn.y[row]];
  }

  /** The nearest point within `radiusPixels`, or −1. */
  findNearestRow(position: Point, radiusPixels: number): number {
    let nearestRow = -1;
    let nearestDistance = radiusPixels;
    const xRadius = radiusPixels * this.#context.viewport.unitsPerPixel[0];
    for (let row = 0; row < this.pointCount; row++) {
      if (Math.abs(this.#drawn.x[row] - position[0]) > xRadius) continue;
      const distance = this.#context.viewport.getPixelDistance(position, this.getPosition(row));
      if (distance <= nearestDistance) [nearestRow, nearestDistance] = [row, distance];
    }
    return nearestRow;
  }

  /** As `findNearestRow`, but rasterized points are too dense to hover over. */
  findMarkerRow(position: Point, radiusPixels: number): number {
    return this.isRasterized ? -1 : this.findNearestRow(position, radiusPixels);
  }

  /** Keep the labels off the markers. Rasterized points are too many to avoid. */
  addObstacles(marks: MarkBuilder): void {
    if (this.isRasterized) return;
    for (const { x, y } of [this.#drawn, this.#test]) {
      for (let row = 0; row < x.length; row++) marks.addCircleObstacle([x[row], y[row]], this.ringRadius);
    }
  }

  /** Of rasterized points only the latest counts, which a double click would cover. */
  isUnderClick(position: Point, radiusPixels: number): boolean {
    if (!this.isRasterized) return this.findNearestRow(position, radiusPixels) >= 0;
    return (
      this.#context.viewport.getPixelDistance(position, this.getPosition(this.pointCount - 1)) <= radiusPixels
    );
  }

  #drawMarkers(name: LayerName, { x, y, label }: PointColumns, size: number): void {
    const { layers, theme, options } = this.#context;
    const isBinary = options.classNames?.length === 2 && !options.targetLabels;
    const columns = { x, y, label: isBinary ? label.map((classIndex) => 2 * classIndex - 1) : label };
    if (this.isRasterized) {
      layers.setHiddenColumns(name, columns);
      return;
    }
    const styles = listPointStyles(theme, options, name === "held_out");
    const pointStyles = Array.from(label, (index) => styles[index % styles.length]);
    layers.setColumns(name, {
      ...columns,
      color: pointStyles.map(({ fill }) => fill),
      outline: pointStyles.map(({ outline }) => outline),
      shape: pointStyles.map(({ shape }) => shape),
      size: pointStyles.map(({ shape }) => size * (ENLARGED_SHAPES.includes(shape) ? 1.22 : 1)),
    });
  }
}
