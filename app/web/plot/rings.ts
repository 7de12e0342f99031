// The rings around misclassified points. There can be hundreds in every frame, and without a GPU,
// copying an image of one is much cheaper than stroking it.

import { getCanvasContext } from "../util/dom.ts";
import { type Context, paintStrokes, type Rings } from "./drawing.ts";

const MAX_STROKED_COUNT = 60;

const sprite = document.createElement("canvas");
let spriteKey = "";

function updateSprite(style: Rings["style"], pixelRatio: number): void {
  const key = JSON.stringify([style, pixelRatio]);
  if (key === spriteKey) return;
  spriteKey = key;
  const side = 2 * Math.ceil((style.radius + style.width) * pixelRatio) + 1;
  Object.assign(sprite, { width: side, height: side });
  const context = getCanvasContext(sprite);
  context.setTransform(pixelRatio, 0, 0, pixelRatio, side / 2, side / 2);
  paintStrokes(context, [{ ...style, center: [0, 0] }]);
}

export function paintRings(context: Context, { centers, style }: Rings): void {
  // An exported picture has a canvas of its own, or none.
  if (centers.length <= MAX_STROKED_COUNT || !context.canvas.isConnected) {
    paintStrokes(
      context,
      centers.map((center) => ({ ...style, center })),
    );
    return;
  }
  const { a: pixelRatio, e: left, f: top } = context.getTransform();
  updateSprite(style, pixelRatio);
  const offset = sprite.width / 2;
  context.save();
  context.resetTransform();
  for (const [x, y] of centers) {
    context.drawImage(
      sprite,
      Math.round(left + x * pixelRatio - offset),
      Math.round(top + y * pixelRatio - offset),
    );
  }
  context.restore();
}
