// Turns marks in data coordinates into the Drawing of one paint.

import type { Mark } from "../transport/protocol.ts";
import { getCanvasContext } from "../util/dom.ts";
import { createDrawing, type Outline } from "./drawing.ts";
import {
  type Bounds,
  clipLineToBox,
  clipPolygon,
  getCorners,
  interpolatePoints,
  type Line,
  type Point,
} from "./geometry.ts";
import {
  type LabelAnchor,
  type LabelRequest,
  layOutLabels,
  listAnchorsAround,
  type Obstacles,
} from "./label-layout.ts";
import { type Color, type PlotTheme, resolveColor } from "./theme.ts";
import type { Viewport } from "./viewport.ts";

const DASH_PATTERNS = { solid: [], dashed: [8, 7], dotted: [1, 5] };
const LINE_LABEL_FRACTIONS = [0.14, 0.86, 0.26, 0.74, 0.38, 0.62, 0.05, 0.95, 0.5];
const ARROW_LABEL_FRACTIONS = [0.5, 0.75, 0.25, 1, 0];
const LABEL_HEIGHT_PX = 13;

type MarkStyle = Pick<Mark, "color" | "alpha" | "width" | "dash" | "text">;

interface ArrowStyle {
  color?: Color | null;
  text: string;
  isThin?: boolean;
  /** 1 puts the label left of the shaft and −1 right of it. By default it lies beyond the tip. */
  labelSide?: number;
}

const measuringContext = getCanvasContext(document.createElement("canvas"));

export class MarkBuilder {
  readonly viewport: Viewport;
  readonly theme: PlotTheme;
  /** The shafts that Bokeh paints, as rows of its `arrow` source. */
  readonly arrows: { x0: number; y0: number; x1: number; y1: number; color: string }[] = [];
  readonly drawing = createDrawing();
  readonly #obstacles: Obstacles = { paths: [], circles: [] };
  readonly #labelRequests: LabelRequest[] = [];

  constructor(viewport: Viewport, theme: PlotTheme) {
    this.viewport = viewport;
    this.theme = theme;
    measuringContext.font = theme.labelFont;
  }

  addMark(mark: Mark): void {
    const { viewport, theme } = this;
    if (mark.line) this.#addLine(mark.line, mark);
    if (mark.path) this.addPath(mark.path, mark);
    if (mark.area) this.#addArea({ path: this.#toPixelPath(mark.area) }, mark);
    if (mark.labelPosition && mark.text && viewport.containsPoint(mark.labelPosition)) {
      const anchors = listAnchorsAround(viewport.toPixels(mark.labelPosition), -Math.PI / 4);
      this.#requestLabel(mark.text, mark.color, anchors, 12);
    }
    if (mark.dot) this.addDot(mark.dot, mark.color, 5);
    if (mark.circle) this.addCircle(mark.circle, 15 * theme.scale, { ...mark, width: mark.width ?? 2.5 });
    if (mark.disc) {
      const [x, y, radius] = mark.disc;
      this.#addArea({ center: viewport.toPixels([x, y]), radius: radius * theme.scale }, mark);
    }
    if (mark.band) {
      const [w1, w2, b, halfWidth] = mark.band;
      this.addRegion(
        [
          [w1, w2, b + halfWidth],
          [-w1, -w2, halfWidth - b],
        ],
        mark,
      );
    }
  }

  /** Fill and return the visible polygon where all `lines` have z > 0. */
  addRegion(lines: Line[], style: MarkStyle): Point[] {
    const polygon = lines.reduce(clipPolygon, getCorners(this.viewport.visibleBounds));
    if (polygon.length > 2) this.#addArea({ path: this.#toPixelPath(polygon) }, style);
    return polygon;
  }

  addImage(canvas: HTMLCanvasElement, [left, right, bottom, top]: Bounds): void {
    const [topLeft, bottomRight] = this.#toPixelPath([
      [left, top],
      [right, bottom],
    ]);
    this.drawing.image = { canvas, topLeft, bottomRight };
  }

  addPath(path: Point[], style: MarkStyle): void {
    if (path.length > 1) this.#addStroke({ path: this.addPathObstacle(path) }, style);
  }

  /** Register a path that labels must not overlap, and return it in pixels. */
  addPathObstacle(path: Point[]): Point[] {
    const pixelPath = this.#toPixelPath(path);
    this.#obstacles.paths.push(pixelPath);
    return pixelPath;
  }

  /** Register a circle that labels must not overlap, and return it in pixels. */
  addCircleObstacle(position: Point, radius: number): Outline {
    const circle = { center: this.viewport.toPixels(position), radius };
    this.#obstacles.circles.push(circle);
    return circle;
  }

  addCircle(position: Point, radius: number, style: MarkStyle): void {
    this.#addStroke(this.addCircleObstacle(position, radius), style);
  }

  addRings([xs, ys]: [number[], number[]], radius: number, alpha: number): void {
    const { viewport, theme } = this;
    this.drawing.rings = {
      centers: xs.map((x, index) => viewport.toPixels([x, ys[index]])),
      style: { radius, color: theme.ring, alpha, width: 1.4 * theme.scale, dash: [] },
    };
  }

  /** A wider stroke in the background's colour, which keeps a line distinct over dense points. */
  addCasing(path: Point[]): void {
    const { surface, lineScale } = this.theme;
    const style = { color: surface, alpha: 0.85, width: 2.5 * lineScale + 3.5, dash: [] };
    this.drawing.strokes.push({ path: this.#toPixelPath(path), ...style });
  }

  addDot(position: Point, color: Color | null | undefined, radius: number): void {
    this.#addSymbol(this.addCircleObstacle(position, radius * this.theme.scale), color);
  }

  /** The label is centred on the first of `positions` that is clear. */
  addLabel(positions: Point[], text: string, color: Color): void {
    const anchors = this.#toPixelPath(positions).map((position) => ({ position, angle: 0 }));
    if (anchors.length) this.#requestLabel(text, color, anchors, null);
  }

  /** An arrow of `dx` pixels right and `dy` pixels up. Returns its tip. */
  addArrow(tail: Point, [dx, dy]: Point, { color, text, isThin, labelSide }: ArrowStyle): Point {
    const { viewport, theme } = this;
    const length = Math.hypot(dx, dy);
    if (!(length > 0.5)) return tail;
    const tip = viewport.offsetPoint(tail, [dx, dy]);
    if (isThin) {
      this.addPath([tail, tip], { color });
    } else {
      this.arrows.push({
        x0: tail[0],
        y0: tail[1],
        x1: tip[0],
        y1: tip[1],
        color: resolveColor(theme, color),
      });
      this.addPathObstacle([tail, tip]);
    }

    const size = Math.min((isThin ? 8 : 11.5) * theme.scale, length) / length;
    const head = [
      [0.3, 0],
      [-0.7, 0.52],
      [-0.7, -0.52],
    ].map(([along, across]) =>
      viewport.offsetPoint(tip, [size * (along * dx - across * dy), size * (along * dy + across * dx)]),
    );
    this.#addSymbol({ path: this.addPathObstacle([...head, head[0]]) }, color);

    const direction = Math.atan2(-dy, dx);
    const shaftAnchors = this.#listAnchorsBeside([tail, tip], ARROW_LABEL_FRACTIONS, labelSide ?? 1);
    const [tailAnchors, tipAnchors] = [
      listAnchorsAround(viewport.toPixels(tail), direction + Math.PI),
      listAnchorsAround(viewport.toPixels(tip), direction),
    ];
    if (labelSide) this.#requestLabel(text, color, [...shaftAnchors, ...tailAnchors], 7);
    else this.#requestLabel(text, color, [...tipAnchors, ...shaftAnchors, ...tailAnchors], 11);
    return tip;
  }

  /** Call once everything that the labels must avoid has been added. If `outlinesAllLabels`, all are outlined. */
  placeLabels(outlinesAllLabels: boolean): void {
    this.drawing.labels = layOutLabels(this.#labelRequests, this.#obstacles, this.viewport.size);
    for (const label of this.drawing.labels) label.isObstructed ||= outlinesAllLabels;
  }

  #toPixelPath(path: Point[]): Point[] {
    return path.map((point) => this.viewport.toPixels(point));
  }

  #addArea(outline: Outline, { color, alpha }: MarkStyle): void {
    const { theme } = this;
    this.drawing.areas.push({
      ...outline,
      color: resolveColor(theme, color),
      alpha: alpha ?? theme.regionOpacity,
    });
  }

  #addSymbol(outline: Outline, color?: Color | null): void {
    this.drawing.symbols.push({ ...outline, color: resolveColor(this.theme, color), alpha: 1 });
  }

  #addStroke(outline: Outline, { color, alpha, width, dash }: MarkStyle): void {
    const { theme } = this;
    this.drawing.strokes.push({
      ...outline,
      color: resolveColor(theme, color),
      alpha: alpha ?? 1,
      width: (width ?? 1.5) * theme.scale,
      dash: DASH_PATTERNS[dash ?? "solid"].map((length) => length * theme.scale),
    });
  }

  #addLine(line: Line, style: MarkStyle): void {
    const endpoints = clipLineToBox(line, this.viewport.visibleBounds);
    this.addPath(endpoints, style);
    if (style.text && endpoints.length)
      this.#requestLabel(
        style.text,
        style.color,
        this.#listAnchorsBeside(endpoints, LINE_LABEL_FRACTIONS, 1),
        7,
      );
  }

  /** At `fractions` along a segment, preferably on its left (`side` 1) or right (−1). */
  #listAnchorsBeside(segment: Point[], fractions: number[], side: number): LabelAnchor[] {
    const [start, end] = this.#toPixelPath(segment);
    const direction = Math.atan2(end[1] - start[1], end[0] - start[0]);
    return fractions.flatMap((fraction) =>
      [side, -side].map((sign) => ({
        position: interpolatePoints(start, end, fraction),
        angle: direction - (sign * Math.PI) / 2,
      })),
    );
  }

  #requestLabel(text: string, color: Mark["color"], anchors: LabelAnchor[], gap: number | null): void {
    const { theme } = this;
    if (!text) return;
    this.#labelRequests.push({
      text,
      color: resolveColor(theme, color),
      size: [measuringContext.measureText(text).width, LABEL_HEIGHT_PX * theme.scale],
      anchors,
      gap: gap && gap * theme.scale,
    });
  }
}
