// Applies the theme and the axis labels to the Bokeh models.

import type { PlotView } from "./bokeh.ts";
import type { Layers } from "./layers.ts";
import type { PlotTheme } from "./theme.ts";

export function applyTheme({ model }: PlotView, layers: Layers, theme: PlotTheme): void {
  const { scale, fontFamily } = theme;
  model.setv({
    background_fill_color: null, // the painter's underlay shows through
    border_fill_color: null,
    outline_line_color: null, // without a fill, Bokeh would also stroke whatever path came before
  });
  for (const grid of model.center) grid.setv({ grid_line_color: theme.text, grid_line_alpha: 0.055 });
  for (const axis of [...model.below, ...model.left]) {
    axis.setv({
      major_label_text_color: theme.muted,
      major_label_text_font: fontFamily,
      major_label_text_font_size: `${11 * scale}px`,
      axis_label_text_color: theme.muted,
      axis_label_text_font: fontFamily,
      axis_label_text_font_size: `${13 * scale}px`,
      axis_label_text_font_style: "normal",
    });
  }
  layers.setStyle("boundary", { line_color: theme.text, line_width: 2.5 * theme.lineScale });
  layers.setStyle("arrow", { line_width: 2.2 * theme.lineScale });
}

export function setAxisLabels(view: PlotView, labels: readonly string[] = []): void {
  [view.model.below[0], view.model.left[0]].forEach(({ axis_label: label }, axis) => {
    const text = labels[axis] ?? " ";
    if (label.text === text) return;
    label.text = text;
    view.request_layout();
  });
}
