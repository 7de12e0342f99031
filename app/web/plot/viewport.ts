// The visible part of the plane. With `hasEqualAspect`, a unit has the same length on both axes at every size
// and zoom, so that right angles are drawn as right angles.

import { clamp, roundToPowerOfTen } from "../util/math.ts";
import { type Bounds, clampToBox, type Point } from "./geometry.ts";

const MIN_ZOOM = 1e-3;
const MAX_ZOOM = 1e5;

export class Viewport {
  /** What is visible before any zoom or pan. */
  dataBounds: Bounds = [-5, 5, -5, 5];
  hasEqualAspect = true;
  visibleBounds: Bounds = [-5, 5, -5, 5];
  center: Point = [0, 0];
  unitsPerPixel: Point = [1, 1];
  requestedBounds: Bounds | null = null;
  #zoom = 1;
  #panOffset: Point = [0, 0];
  readonly #getFrameSize: () => Point;
  readonly #onChange: () => void;

  constructor(getFrameSize: () => Point, onChange: () => void) {
    this.#getFrameSize = getFrameSize;
    this.#onChange = onChange;
  }

  /** Width and height in pixels. */
  get size(): Point {
    const [width, height] = this.#getFrameSize();
    return [width || 1, height || 1];
  }

  get isFitted(): boolean {
    return this.#zoom === 1 && !this.#panOffset.some(Boolean);
  }

  /** Units per pixel without any zoom. */
  #getFittedUnits(): number[] {
    const [left, right, bottom, top] = this.dataBounds;
    const [width, height] = this.size;
    const units = [(right - left) / width, (top - bottom) / height];
    return this.hasEqualAspect ? units.map(() => Math.max(...units)) : units;
  }

  updateRanges(): void {
    if (this.requestedBounds) this.#fitBounds(this.requestedBounds);
    const [left, right, bottom, top] = this.dataBounds;
    const [width, height] = this.size;
    const [xUnit, yUnit] = this.#getFittedUnits().map((unit) => unit / this.#zoom);
    const [x, y] = [(left + right) / 2 + this.#panOffset[0], (bottom + top) / 2 + this.#panOffset[1]];
    const [halfWidth, halfHeight] = [(xUnit * width) / 2, (yUnit * height) / 2];
    this.unitsPerPixel = [xUnit, yUnit];
    this.center = [x, y];
    this.visibleBounds = [x - halfWidth, x + halfWidth, y - halfHeight, y + halfHeight];
    this.#onChange();
  }

  resetZoom(): void {
    this.requestedBounds = null;
    this.#zoom = 1;
    this.#panOffset = [0, 0];
    this.updateRanges();
  }

  /** Keep `bounds` just in view, at any frame size, until the next zoom or pan. */
  showBounds(bounds: Bounds): void {
    this.requestedBounds = bounds;
    this.updateRanges();
  }

  #fitBounds([left, right, bottom, top]: Bounds): void {
    const [dataLeft, dataRight, dataBottom, dataTop] = this.dataBounds;
    const [width, height] = this.size;
    const [xUnit, yUnit] = this.#getFittedUnits();
    const zoom = Math.min((xUnit * width) / (right - left), (yUnit * height) / (top - bottom));
    this.#zoom = clamp(zoom, MIN_ZOOM, MAX_ZOOM);
    this.#panOffset = [(left + right - dataLeft - dataRight) / 2, (bottom + top - dataBottom - dataTop) / 2];
  }

  panBy([dx, dy]: Point): void {
    this.requestedBounds = null;
    this.#panOffset = [this.#panOffset[0] + dx, this.#panOffset[1] + dy];
    this.updateRanges();
  }

  /** `anchor` keeps its position on screen. */
  zoomAt(anchor: Point, factor: number): void {
    const zoom = clamp(this.#zoom * factor, MIN_ZOOM, MAX_ZOOM);
    const fraction = 1 - this.#zoom / zoom;
    this.#zoom = zoom;
    this.panBy([(anchor[0] - this.center[0]) * fraction, (anchor[1] - this.center[1]) * fraction]);
  }

  /** From pixels right of and below the frame's top left corner. */
  toDataCoordinates([right, down]: Point): Point {
    return this.offsetPoint([this.visibleBounds[0], this.visibleBounds[3]], [right, -down]);
  }

  /** The inverse of `toDataCoordinates`. */
  toPixels([x, y]: Point): Point {
    const [xUnit, yUnit] = this.unitsPerPixel;
    return [(x - this.visibleBounds[0]) / xUnit, (this.visibleBounds[3] - y) / yUnit];
  }

  getInsetBounds(insetPixels: number): Bounds {
    const [left, right, bottom, top] = this.visibleBounds;
    const [xInset, yInset] = this.offsetPoint([0, 0], [insetPixels, insetPixels]);
    return [left + xInset, right - xInset, bottom + yInset, top - yInset];
  }

  containsPoint([x, y]: Point): boolean {
    const [left, right, bottom, top] = this.visibleBounds;
    return left <= x && x <= right && bottom <= y && y <= top;
  }

  clampPoint(point: Point, insetPixels: number): Point {
    return clampToBox(point, this.getInsetBounds(insetPixels));
  }

  getPixelDistance(first: Point, second: Point): number {
    const [xUnit, yUnit] = this.unitsPerPixel;
    return Math.hypot((first[0] - second[0]) / xUnit, (first[1] - second[1]) / yUnit);
  }

  /** Move `point` by a number of pixels right and up. */
  offsetPoint([x, y]: Point, [right, up]: Point): Point {
    return [x + right * this.unitsPerPixel[0], y + up * this.unitsPerPixel[1]];
  }

  /** For each axis, the power of ten to round to: about one grid cell, or else one pixel. */
  getSnapExponents(snapToGrid = false): number[] {
    const span = Math.min(...this.size);
    return this.unitsPerPixel.map((unit) =>
      snapToGrid ? Math.round(Math.log10((unit * span) / 9)) : Math.floor(Math.log10(unit * 2)),
    );
  }

  roundPoint([x, y]: Point, snapToGrid = false): Point {
    const [xExponent, yExponent] = this.getSnapExponents(snapToGrid);
    return [roundToPowerOfTen(x, xExponent), roundToPowerOfTen(y, yExponent)];
  }

  /** Round to a tenth of a grid cell, which keeps the Layer page's sums short. */
  roundToGridTenths([x, y]: Point): Point {
    const [xExponent, yExponent] = this.getSnapExponents(true);
    return [roundToPowerOfTen(x, xExponent - 1), roundToPowerOfTen(y, yExponent - 1)];
  }
}
