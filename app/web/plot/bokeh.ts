// The part of BokehJS that the lab uses. Every use of Bokeh's undocumented API is in this file.

const MESSAGE_TYPE = "lab"; // as in hosts/document.py

export type Properties = Record<string, unknown>;
export type Columns = Record<string, ArrayLike<unknown>>;

export interface Model {
  setv(properties: Properties, options?: { check_eq: boolean }): void;
}

export interface GlyphRenderer extends Model {
  data_source: Model & { data: Columns };
  glyph: Model;
  visible: boolean;
  level: string;
  change: { emit(): void };
}

interface Axis extends Model {
  axis_label: { text: string };
}

export interface PlotView {
  el: HTMLElement;
  model: Model & {
    document: {
      on_event(name: "connection_lost", listener: () => void): void;
      on_message(type: string, listener: (text: string) => void): void;
      _trigger_on_change(event: unknown): void;
    };
    properties: Record<"inner_width" | "inner_height", { change: { connect(listener: () => void): void } }>;
    renderers: GlyphRenderer[];
    x_range: Model;
    y_range: Model;
    below: Axis[];
    left: Axis[];
    center: Model[];
  };
  frame: { bbox: { left: number; top: number; width: number; height: number } };
  is_destroyed: boolean;
  throttled_paint(): Promise<void>;
  repaint(): void;
  paint(): void;
  invalidate_dataranges: boolean;
  _invalidate_all: boolean;
  _paint_primary(context: CanvasRenderingContext2D): void;
  _paint_overlays(context: CanvasRenderingContext2D): void;
  request_layout(): void;
  compute_layout(): void;
  force_paint(paint: () => void): void;
}

declare const Bokeh: {
  Models: { get(name: string): new (properties: Properties) => Model };
  embed: {
    embed_item(item: unknown, target: HTMLElement): Promise<{ roots: PlotView[] }>;
    add_document_from_session(
      url: string,
      token: string,
      target: HTMLElement,
    ): Promise<{ roots: PlotView[] }>;
  };
  require(name: "document/events"): {
    MessageSentEvent: new (document: unknown, type: string, text: string) => unknown;
  };
  require(name: "core/util/ndarray"): {
    ndarray(values: Uint32Array, options: { dtype: "uint32"; shape: number[] }): unknown;
  };
  require(name: "core/util/canvas"): {
    CanvasLayer: new (
      format: "canvas" | "svg",
      hidpi: boolean,
    ) => {
      ctx: CanvasRenderingContext2D & { get_serialized_svg(fixNamedEntities: boolean): string };
      resize(width: number, height: number): void;
    };
  };
};

/** The model exists in the browser only: its changes are not sent to the server. */
export function createModel<Type extends Model = Model>(name: string, properties: Properties = {}): Type {
  return new (Bokeh.Models.get(name))({ ...properties, syncable: false }) as Type;
}

export async function embedPlot(item: unknown, target: HTMLElement): Promise<PlotView> {
  return (await Bokeh.embed.embed_item(item, target)).roots[0];
}

export async function embedServerPlot(token: string, target: HTMLElement): Promise<PlotView> {
  const url = `${location.origin.replace("http", "ws")}${location.pathname.replace(/\/+$/, "")}/ws`;
  return (await Bokeh.embed.add_document_from_session(url, token, target)).roots[0];
}

/** Texts to and from the server's copy of the plot's document. */
export function createDocumentChannel({ model: { document } }: PlotView) {
  const { MessageSentEvent } = Bokeh.require("document/events");
  return {
    sendText: (text: string) =>
      document._trigger_on_change(new MessageSentEvent(document, MESSAGE_TYPE, text)),
    onText: (listener: (text: string) => void) => document.on_message(MESSAGE_TYPE, listener),
  };
}

/** ImageRGBA takes only Bokeh's own array type, which has no public constructor. */
export function createImageArray(pixels: Uint32Array, width: number, height: number): unknown {
  return Bokeh.require("core/util/ndarray").ndarray(pixels, { dtype: "uint32", shape: [height, width] });
}

/** Bokeh waits 1/60 s and then for an animation frame, which halves the frame rate. */
export function disablePaintThrottle(view: PlotView): void {
  let nextPaint: Promise<void> | null = null;
  view.throttled_paint = () => {
    nextPaint ??= new Promise((resolve) => {
      requestAnimationFrame(() => {
        nextPaint = null;
        view.invalidate_dataranges = false; // the plot has none, and looking for them measures the axes
        // `repaint` also measures the axes, which change only when everything is invalid.
        if (!view.is_destroyed) view[view._invalidate_all ? "repaint" : "paint"]();
        resolve();
      });
    });
    return nextPaint;
  };
}

/** `paint` replaces the painting of the renderers at the overlay level, on screen and in exports. */
export function wrapOverlayPaint(
  view: PlotView,
  paint: (context: CanvasRenderingContext2D, paintGlyphs: () => void) => void,
): void {
  const paintOverlays = view._paint_overlays.bind(view);
  view._paint_overlays = (context) => paint(context, () => paintOverlays(context));
}

export function requestOverlayPaint(view: PlotView): void {
  view.model.renderers.find(({ level }) => level === "overlay")?.change.emit();
}

/** Panel 1.12 lays out the plot only when the whole component is resized, not when a panel opens beside it. */
export function layOutOnResize(view: PlotView): void {
  new ResizeObserver(() => view.compute_layout()).observe(view.el);
}

/** The rectangle inside the axes, in pixels from the top left of `view.el`. */
export function getFrameBox(view: PlotView): PlotView["frame"]["bbox"] {
  return view.frame.bbox;
}

export function onFrameResize(view: PlotView, listener: () => void): void {
  view.model.properties.inner_width.change.connect(listener);
  view.model.properties.inner_height.change.connect(listener);
}

export function onConnectionLost(view: PlotView, listener: () => void): void {
  view.model.document.on_event("connection_lost", listener);
}

/** A surface for a picture, with `scale` pixels for each unit of its context. */
export function createSurface(format: "canvas" | "svg", [width, height]: number[], scale: number) {
  const layer = new (Bokeh.require("core/util/canvas").CanvasLayer)(format, false);
  layer.resize(Math.round(width * scale), Math.round(height * scale));
  layer.ctx.scale(scale, scale);
  return { context: layer.ctx, serializeSvg: () => layer.ctx.get_serialized_svg(true) };
}

/** `context` comes from `createSurface`. */
export function paintPlot(view: PlotView, context: CanvasRenderingContext2D): void {
  view.force_paint(() => {
    view._paint_primary(context);
    view._paint_overlays(context);
  });
}
