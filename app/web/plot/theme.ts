// The plot's colours and sizes, read from styles/theme.css.

import type { Mark } from "../transport/protocol.ts";

export type Color = NonNullable<Mark["color"]>;
export type PlotTheme = ReturnType<typeof readTheme>;

/** Bokeh's marker for each class index. */
export const MARKER_SHAPES = [
  "triangle",
  "circle",
  "square",
  "diamond",
  "inverted_triangle",
  "plus",
  "hex",
  "star",
  "square_pin",
  "triangle_pin",
];

export function readTheme(root: HTMLElement) {
  const style = getComputedStyle(root);
  const getVariable = (name: string) => style.getPropertyValue(`--${name}`).trim();
  const markerPaths: string[] = JSON.parse(root.dataset.markerPaths ?? "[]");
  const scale = Number(getVariable("scale"));
  return {
    text: getVariable("color-text"),
    muted: getVariable("color-text-muted"),
    axis: getVariable("color-axis"),
    surface: getVariable("color-surface"),
    ring: getVariable("color-ring"),
    success: getVariable("color-success"),
    accent: getVariable("color-accent"),
    classColors: markerPaths.map((_, classIndex) => getVariable(`color-class-${classIndex}`)),
    /** The SVG path of each class's marker, with radius 1. */
    markerPaths,
    regionOpacity: Number(getVariable("region-opacity")),
    scoreOpacity: Number(getVariable("score-opacity")),
    valueOpacity: Number(getVariable("value-opacity")),
    scale,
    /** Of the boundary and the arrow, which are thicker still on a projector. */
    lineScale: scale > 1 ? 1.4 * scale : scale,
    /** Of the image of rasterized points. */
    pixelRatio: Math.min(devicePixelRatio, 2),
    fontFamily: style.fontFamily,
    labelFont: `bold ${13 * scale}px ${style.fontFamily}`,
  };
}

export function resolveColor(theme: PlotTheme, color?: Color | null): string {
  return typeof color === "number"
    ? theme.classColors[color % theme.classColors.length]
    : theme[color ?? "text"];
}

function parseColor(hex: string): number[] {
  return [1, 3, 5].map((offset) => Number.parseInt(hex.slice(offset, offset + 2), 16));
}

/** `color` painted over `background` with this opacity. All are six-digit hex. */
export function mixColors(background: string, color: string, opacity: number): string {
  const [from, to] = [background, color].map(parseColor);
  const channels = from.map((value, index) => Math.round(value + opacity * (to[index] - value)));
  return `#${channels.map((value) => value.toString(16).padStart(2, "0")).join("")}`;
}

/** A six-digit hex colour and an alpha in [0, 255], as one little-endian RGBA pixel. */
export function packColor(hex: string, alpha: number): number {
  const [red, green, blue] = parseColor(hex);
  return ((alpha << 24) | (blue << 16) | (green << 8) | red) >>> 0;
}
