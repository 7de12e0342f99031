// Paints a Drawing around Bokeh's glyphs. There are three canvases, so that the axes and the points, which lie
// between things that move, are painted only when they change.

import { getCanvasContext } from "../util/dom.ts";
import { getFrameBox, type PlotView, requestOverlayPaint, wrapOverlayPaint } from "./bokeh.ts";
import {
  type Context,
  createDrawing,
  type Drawing,
  paintAreas,
  paintFills,
  paintLabels,
  paintStrokes,
} from "./drawing.ts";
import { paintRings } from "./rings.ts";
import type { PlotTheme } from "./theme.ts";

export class Painter {
  readonly #view: PlotView;
  readonly #getTheme: () => PlotTheme;
  readonly #underlay = document.createElement("canvas");
  #drawing = createDrawing();

  /** `container` holds the plot, and has its size. */
  constructor(view: PlotView, container: HTMLElement, getTheme: () => PlotTheme) {
    this.#view = view;
    this.#getTheme = getTheme;
    this.#underlay.className = "underlay";
    container.prepend(this.#underlay);
    wrapOverlayPaint(view, (context, paintGlyphs) => {
      const { rings, strokes, symbols, labels } = this.#drawing;
      const { labelFont, surface, axis } = getTheme();
      this.#paintInFrame(context, () => {
        const { width, height } = getFrameBox(view);
        context.strokeStyle = axis;
        context.strokeRect(0, 0, width, height);
        if (rings) paintRings(context, rings);
        paintStrokes(context, strokes);
      });
      this.#paintInFrame(context, paintGlyphs, false);
      this.#paintInFrame(context, () => {
        paintFills(context, symbols);
        paintLabels(context, labels, labelFont, surface);
      });
      this.#paintUnderlay();
    });
  }

  setDrawing(drawing: Drawing): void {
    this.#drawing = drawing;
    requestOverlayPaint(this.#view);
  }

  /** Paint what the underlay shows, without its background, on a picture of the whole plot. */
  paintAreas(context: Context): void {
    this.#paintInFrame(context, () => paintAreas(context, this.#drawing));
  }

  #paintUnderlay(): void {
    const { left, top, width, height } = getFrameBox(this.#view);
    const canvas = this.#underlay;
    const style = `left: ${left}px; top: ${top}px; width: ${width}px; height: ${height}px;`;
    const [pixelWidth, pixelHeight] = [width, height].map((side) => Math.round(side * devicePixelRatio));
    if (canvas.style.cssText !== style) canvas.style.cssText = style;
    if (canvas.width !== pixelWidth) canvas.width = pixelWidth;
    if (canvas.height !== pixelHeight) canvas.height = pixelHeight;
    const context = getCanvasContext(canvas, { alpha: false });
    context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    context.fillStyle = this.#getTheme().surface;
    context.fillRect(0, 0, width + 1, height + 1);
    context.translate(0.5, 0.5); // as Bokeh does
    paintAreas(context, this.#drawing);
  }

  #paintInFrame(context: Context, paint: () => void, isOriginAtFrame = true): void {
    const { left, top, width, height } = getFrameBox(this.#view);
    context.save();
    context.beginPath();
    context.rect(left - 0.5, top - 0.5, width + 1, height + 1); // on whole pixels, which is cheaper
    context.clip();
    if (isOriginAtFrame) context.translate(left, top);
    paint();
    context.restore();
  }
}
