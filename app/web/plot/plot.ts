// Draws frames on the Bokeh plot.

import type { Frame, PlotOptions, View } from "../transport/protocol.ts";
import { decodeBase64 } from "../util/base64.ts";
import { getElement, prefersReducedMotion } from "../util/dom.ts";
import { disablePaintThrottle, getFrameBox, onFrameResize, type PlotView } from "./bokeh.ts";
import {
  drawClasses,
  drawPerpendicular,
  drawRows,
  drawUnit,
  drawUpdateSum,
  type Normal,
} from "./boundary.ts";
import type { Line, Point } from "./geometry.ts";
import { Layers } from "./layers.ts";
import { MarkBuilder } from "./marks.ts";
import { Painter } from "./painter.ts";
import { PointLayer } from "./point-layer.ts";
import { computeMargins, drawContours, labelRegions, shadeRegions } from "./regions.ts";
import { applyTheme, setAxisLabels } from "./style.ts";
import { type PlotTheme, readTheme } from "./theme.ts";
import { Transition } from "./transition.ts";
import { paintUnitMaps } from "./unit-maps.ts";
import { Viewport } from "./viewport.ts";

export interface Pointer {
  position: Point;
  isKeyboard?: boolean;
}

/** A frame can be drawn only under options with the same key. */
function getFrameFormatKey({ kind, classNames, isProjected }: PlotOptions): string {
  return `${kind} ${classNames?.length} ${isProjected}`;
}

export class Plot {
  readonly view: PlotView;
  readonly layers: Layers;
  readonly painter: Painter;
  readonly viewport: Viewport;
  readonly points = new PointLayer(this);
  theme: PlotTheme;
  options: PlotOptions = { kind: "none" };
  frame: Partial<Frame> = {};
  normal: Normal | null = null;
  pointer: Pointer | null = null;
  highlight: { row?: number; point?: number } = {};
  /** During a drag, these replace the frame's line and the Layer page's x. */
  draggedLine: { line: Line; tail?: Point } | null = null;
  draggedInput: Point | null = null;
  isPlaying = false;
  /** For a picture that sets the problem without its solution. */
  isPointsOnly = false;
  readonly #root: HTMLElement;
  readonly #outsideNote: HTMLElement;
  /** The frame's lines, flattened, or a network's scores. */
  readonly #transition = new Transition(() => this.draw());
  #defaultViewKey = "";

  constructor(view: PlotView, root: HTMLElement, onViewportChange: () => void) {
    disablePaintThrottle(view);
    this.view = view;
    this.#root = root;
    this.#outsideNote = getElement(root, ".outside-note");
    this.theme = readTheme(root);
    this.layers = new Layers(view);
    this.painter = new Painter(view, getElement(root, ".plot"), () => this.theme);
    this.viewport = new Viewport(
      () => [getFrameBox(view).width, getFrameBox(view).height],
      () => {
        this.#applyViewport();
        onViewportChange();
      },
    );
    onFrameResize(view, () => this.viewport.updateRanges());
    this.setTheme(this.theme);
  }

  /** The lines as drawn, which may be between two frames. */
  get lines(): Line[] {
    const { values } = this.#transition;
    const lineCount = this.frame.scoreGrid ? 0 : values.length / 3;
    return Array.from({ length: lineCount }, (_, row) => [
      values[3 * row],
      values[3 * row + 1],
      values[3 * row + 2],
    ]);
  }

  setTheme(theme: PlotTheme): void {
    this.theme = theme;
    applyTheme(this.view, this.layers, this.theme);
    this.points.draw();
    this.viewport.updateRanges();
  }

  /** Set what is the same at every step. New data resets the zoom; a click does not. */
  setScene({ plot: options, defaultBounds, points }: View): void {
    if (getFrameFormatKey(options) !== getFrameFormatKey(this.options)) {
      this.frame = {};
      this.#transition.setValues([]);
    }
    this.options = options;
    setAxisLabels(this.view, options.axisLabels);
    if (points) {
      this.points.applyPatches(points);
      this.points.draw();
    }
    const defaultViewKey = `${defaultBounds} ${options.equalAspect} ${options.kind}`;
    if (defaultViewKey !== this.#defaultViewKey && options.bounds) {
      this.viewport.dataBounds = options.bounds;
      this.viewport.hasEqualAspect = options.equalAspect ?? false;
      this.viewport.resetZoom();
    }
    this.#defaultViewKey = defaultViewKey;
  }

  setFrame(frame: Frame, transitionMs: number): void {
    const { scoreGrid } = frame;
    const target = scoreGrid ? new Float32Array(decodeBase64(scoreGrid.scores)) : (frame.lines ?? []).flat();
    const { values } = this.#transition;
    const canAnimate =
      transitionMs > 0 &&
      target.length === values.length &&
      `${scoreGrid?.bounds}` === `${this.frame.scoreGrid?.bounds}` &&
      scoreGrid?.labels?.length === this.frame.scoreGrid?.labels?.length &&
      values.some((value, index) => value !== target[index]) &&
      !prefersReducedMotion();
    this.frame = frame;
    if (!canAnimate) this.#transition.setValues(target);

    if (frame.projectedPoints) {
      this.points.applyPatches(frame.projectedPoints);
      this.points.draw();
    }
    if (frame.bounds && `${frame.bounds}` !== `${this.viewport.dataBounds}`) {
      this.viewport.dataBounds = frame.bounds;
      this.viewport.hasEqualAspect = false;
      this.viewport.updateRanges();
    }
    if (frame.unitMaps) paintUnitMaps(this.#root, this.theme, frame.unitMaps);
    const [x, y] = frame.rings ?? [[], []];
    this.layers.setHiddenColumns("rings", { x, y });
    if (canAnimate) this.#transition.animateTo(target, transitionMs);
    else this.draw();
  }

  fitPoints(): void {
    if (!this.frame.bounds && this.options.bounds) this.viewport.dataBounds = this.options.bounds;
    this.viewport.resetZoom();
  }

  getEventPosition({ clientX, clientY }: MouseEvent): Point {
    const { left, top } = this.view.el.getBoundingClientRect();
    const frameBox = getFrameBox(this.view);
    return this.viewport.toDataCoordinates([clientX - left - frameBox.left, clientY - top - frameBox.top]);
  }

  draw(): void {
    const marks = new MarkBuilder(this.viewport, this.theme);
    // The axes are one-pixel areas, so that they lie under the points.
    this.viewport.unitsPerPixel.forEach((unit, axis) => {
      marks.addMark({ band: [1 - axis, axis, 0, unit / 2], color: "axis", alpha: 1 });
    });
    for (const row of this.options.numberedRows ?? []) {
      marks.addMark({ labelPosition: this.points.getPosition(row), text: String(row + 1), color: "muted" });
    }
    const endpoints = this.isPointsOnly ? [] : this.#drawModel(marks);
    // While the line moves, a label that avoided the points would change position on every frame.
    if (!this.isPlaying) this.points.addObstacles(marks);
    marks.placeLabels(this.points.isRasterized);
    this.#drawPointer(marks);
    this.painter.setDrawing(marks.drawing);
    this.layers.setRows("arrow", marks.arrows);
    this.layers.setRows(
      "boundary",
      endpoints.map(([x, y]) => ({ x, y })),
    );
  }

  /** Draw all that depends on the weights, and return the ends of a single unit's boundary. */
  #drawModel(marks: MarkBuilder): Point[] {
    const { options, lines, highlight, points, frame } = this;
    const line = options.kind === "unit" ? (this.draggedLine?.line ?? lines.at(0)) : undefined;
    const { endpoints = [], normal = null } = line
      ? drawUnit(marks, line, options, this.draggedLine?.tail)
      : {};
    this.normal = normal;
    if (frame.rings) marks.addRings(frame.rings, points.ringRadius, points.isRasterized ? 0.55 : 0.72);
    if (points.isRasterized) {
      marks.addCasing(endpoints);
      if (normal) marks.addCasing([normal.tail, normal.tip]);
    }
    this.#drawScores(marks);
    if (options.kind === "rows") drawRows(marks, lines, highlight.row);
    if (options.kind === "classes") drawClasses(marks, lines, options, highlight.row);
    this.#drawAnnotations(marks, line);
    this.#outsideNote.hidden = !(line && (line[0] || line[1]) && !endpoints.length);
    return endpoints;
  }

  #drawScores(marks: MarkBuilder): void {
    const { scoreGrid } = this.frame;
    if (!scoreGrid) return;
    const margins = computeMargins(scoreGrid, this.#transition.values);
    shadeRegions(marks, scoreGrid, margins, this.options.isDiscrete);
    if (!scoreGrid.labels) return;
    drawContours(marks, scoreGrid, margins);
    // The labels would jump on every epoch.
    if (!this.isPlaying) labelRegions(marks, scoreGrid, margins);
  }

  #drawAnnotations(marks: MarkBuilder, line: Line | undefined): void {
    const { options, normal, highlight } = this;
    const { currentPoint } = this.frame;
    if (currentPoint) {
      const radius = this.points.markerSize / 2 + 11.5 * this.theme.scale;
      marks.addMark({ disc: [...currentPoint, radius / this.theme.scale], color: "accent", alpha: 0.16 });
      marks.addCircle(currentPoint, radius, { color: "accent", width: 2 });
    }
    if (options.inputPoint) {
      const position = this.draggedInput ?? options.inputPoint;
      marks.addMark({ dot: position, circle: position, labelPosition: position, text: "x", color: "accent" });
    }
    if (highlight.point !== undefined)
      marks.addMark({ circle: this.points.getPosition(highlight.point), color: "accent" });
    for (const mark of [...(options.marks ?? []), ...(this.frame.marks ?? [])]) {
      if (mark.previousWeights && line && normal)
        drawUpdateSum(marks, normal, line, mark.previousWeights, mark);
      else marks.addMark(mark);
    }
  }

  #drawPointer(marks: MarkBuilder): void {
    const { pointer, normal, options } = this;
    if (pointer && normal && options.hasProbe)
      drawPerpendicular(marks, this.draggedLine?.line ?? this.lines[0], pointer.position);
    if (pointer?.isKeyboard) {
      for (const [dx, dy] of [
        [16, 0],
        [0, 16],
      ]) {
        const path = [-1, 1].map((sign) =>
          this.viewport.offsetPoint(pointer.position, [sign * dx, sign * dy]),
        );
        marks.addPath(path, { color: "accent", width: 2 });
      }
    }
  }

  #applyViewport(): void {
    const [left, right, bottom, top] = this.viewport.visibleBounds;
    this.view.model.x_range.setv({ start: left, end: right });
    this.view.model.y_range.setv({ start: bottom, end: top });
    this.points.drawRaster();
    this.draw();
    getElement(this.#root, ".fit-button").hidden = this.viewport.isFitted;
  }
}
