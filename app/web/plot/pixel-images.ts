import { decodeBase64 } from "../util/base64.ts";
import { getCanvasContext } from "../util/dom.ts";
import { type PlotTheme, packColor } from "./theme.ts";

const paintedKeys = new WeakMap<HTMLCanvasElement, string>();

/** Paint the canvases of view/images.py whose content or colours have changed. A level is an int8 opacity. */
export function paintPixelImages(root: HTMLElement, theme: PlotTheme): void {
  for (const canvas of root.querySelectorAll<HTMLCanvasElement>("canvas.pixel-image")) {
    const { palette, levels = "" } = canvas.dataset;
    const key = `${palette} ${theme.text} ${levels}`;
    if (paintedKeys.get(canvas) === key) continue;
    paintedKeys.set(canvas, key);
    const colors = (palette === "text" ? [theme.text, theme.text] : theme.classColors.slice(0, 2)).map(
      (color) => packColor(color, 0),
    );
    const pixels = Uint32Array.from(
      new Int8Array(decodeBase64(levels)),
      (level) => colors[Number(level > 0)] | ((2 * Math.abs(level)) << 24),
    );
    getCanvasContext(canvas).putImageData(
      new ImageData(new Uint8ClampedArray(pixels.buffer), canvas.width),
      0,
      0,
    );
  }
}
