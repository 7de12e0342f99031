// The plot's glyph renderers and their data sources, by name.

import {
  type Columns,
  createImageArray,
  createModel,
  type GlyphRenderer,
  type PlotView,
  type Properties,
} from "./bokeh.ts";
import type { Bounds } from "./geometry.ts";

interface LayerSpec {
  glyph: string;
  /** The column behind each glyph property. */
  fields: Record<string, string>;
  extraColumns?: string[];
  /** What changes with every step is an overlay, which has its own canvas. */
  level?: "overlay";
}

const XY_FIELDS = { x: "x", y: "y" };
const POINT_FIELDS = {
  ...XY_FIELDS,
  marker: "shape",
  size: "size",
  fill_color: "color",
  line_color: "outline",
};

// In painting order.
const LAYER_SPECS = {
  point_raster: { glyph: "ImageRGBA", fields: { ...XY_FIELDS, image: "image", dw: "dw", dh: "dh" } },
  held_out: { glyph: "Scatter", fields: POINT_FIELDS, extraColumns: ["label"] },
  points: { glyph: "Scatter", fields: POINT_FIELDS, extraColumns: ["label"] },
  rings: { glyph: "Scatter", fields: XY_FIELDS }, // hidden: rings.ts paints these faster than Bokeh
  boundary: { glyph: "Line", fields: XY_FIELDS, level: "overlay" },
  arrow: {
    glyph: "Segment",
    fields: { x0: "x0", y0: "y0", x1: "x1", y1: "y1", line_color: "color" },
    level: "overlay",
  },
} satisfies Record<string, LayerSpec>;

export type LayerName = keyof typeof LAYER_SPECS;

function createRenderer(name: string, { glyph, fields, extraColumns = [], level }: LayerSpec) {
  const data = Object.fromEntries([...Object.values(fields), ...extraColumns].map((column) => [column, []]));
  const fieldSpecs = Object.fromEntries(
    Object.entries(fields).map(([property, field]) => [property, { field }]),
  );
  return createModel<GlyphRenderer>("GlyphRenderer", {
    data_source: createModel("ColumnDataSource", { name, data, selected: createModel("Selection") }),
    glyph: createModel(glyph, fieldSpecs),
    view: createModel("CDSView"),
    level: level ?? "glyph",
  });
}

function isEmpty(columns: Columns): boolean {
  return Object.values(columns)[0].length === 0;
}

export class Layers {
  readonly #renderers: Record<string, GlyphRenderer>;

  constructor(view: PlotView) {
    const specs = Object.entries(LAYER_SPECS);
    this.#renderers = Object.fromEntries(specs.map(([name, spec]) => [name, createRenderer(name, spec)]));
    view.model.renderers = Object.values(this.#renderers);
  }

  setStyle(name: LayerName, properties: Properties): void {
    this.#renderers[name].glyph.setv(properties);
  }

  /** Omitted columns become empty. */
  setColumns(name: LayerName, columns: Columns = {}): void {
    const renderer = this.#renderers[name];
    const source = renderer.data_source;
    const data = Object.fromEntries(
      Object.keys(source.data).map((column) => [column, columns[column] ?? []]),
    );
    if (!isEmpty(source.data) || !isEmpty(data)) source.setv({ data }, { check_eq: false });
    if (!renderer.visible) renderer.visible = true;
  }

  /** Hide the layer, and store `columns` in place, so that Bokeh does not index points that it never draws. */
  setHiddenColumns(name: LayerName, columns: Columns): void {
    const renderer = this.#renderers[name];
    if (renderer.visible) this.setColumns(name);
    Object.assign(renderer.data_source.data, columns);
    renderer.visible = false;
  }

  setRows(name: LayerName, rows: Properties[]): void {
    const columnNames = Object.keys(this.#renderers[name].data_source.data);
    this.setColumns(
      name,
      Object.fromEntries(columnNames.map((column) => [column, rows.map((row) => row[column])])),
    );
  }

  /** `pixels` holds RGBA values, bottom row first. */
  setImage(name: LayerName, pixels: Uint32Array, width: number, [left, right, bottom, top]: Bounds): void {
    const image = createImageArray(pixels, width, pixels.length / width);
    this.setColumns(name, { image: [image], x: [left], y: [bottom], dw: [right - left], dh: [top - bottom] });
  }
}
