// An animated GIF of the plot at each update, with captions.

import { applyPalette, GIFEncoder, quantize } from "gifenc";
import type { Plot } from "../plot/plot.ts";
import { type CapturePicture, withPictureStyle } from "../plot/snapshot.ts";
import type { QuerySender } from "../transport/client.ts";
import { getCanvasContext, setControlsInert } from "../util/dom.ts";
import type { Dispatcher } from "./dispatcher.ts";
import type { Player } from "./player.ts";
import { saveFile } from "./save-file.ts";
import type { Toast } from "./toast.ts";

const IMAGE_WIDTH_PX = 720;
const MAX_IMAGE_HEIGHT_PX = 1400;
const CAPTION_HEIGHT_PX = 44;

let isExporting = false;

function getDelayMs(imageIndex: number, imageCount: number): number {
  if (imageIndex === imageCount - 1) return 2500;
  return imageCount <= 20 ? 900 : 350;
}

function createCanvas([plotWidth, plotHeight]: number[]): HTMLCanvasElement {
  const height = Math.min(MAX_IMAGE_HEIGHT_PX, Math.round((IMAGE_WIDTH_PX * plotHeight) / plotWidth));
  const width = Math.round((height * plotWidth) / plotHeight);
  return Object.assign(document.createElement("canvas"), { width, height: height + CAPTION_HEIGHT_PX });
}

function drawImage(canvas: HTMLCanvasElement, image: HTMLCanvasElement, caption: string, { theme }: Plot) {
  const { width, height } = canvas;
  const context = getCanvasContext(canvas);
  context.fillStyle = theme.surface;
  context.fillRect(0, 0, width, height);
  context.drawImage(image, 0, 0, width, height - CAPTION_HEIGHT_PX);
  context.fillStyle = theme.text;
  context.font = `600 18px ${theme.fontFamily}`;
  context.textBaseline = "middle";
  context.fillText(caption, 24, height - CAPTION_HEIGHT_PX / 2, width - 48);
  return context.getImageData(0, 0, width, height);
}

/** Resolves to null if a query fails. */
async function encodeRun(
  plot: Plot,
  capturePicture: CapturePicture,
  client: QuerySender,
  toast: Toast,
): Promise<BlobPart | null> {
  const steps = await client.sendQuery("get_export_steps", {});
  if (!steps) return null;
  const encoder = GIFEncoder();
  let canvas: HTMLCanvasElement | undefined; // one size, even if the window is resized meanwhile
  for (const [index, step] of steps.entries()) {
    toast.showMessage(`Drawing picture ${index + 1} of ${steps.length}`);
    const exportFrame = await client.sendQuery("get_export_frame", {
      step,
      viewport: plot.viewport.visibleBounds,
    });
    if (!exportFrame) return null;
    plot.setFrame(exportFrame.frame, 0);
    const image = (await capturePicture()).context.canvas;
    canvas ??= createCanvas([image.width, image.height]);
    const { data, width, height } = drawImage(canvas, image, exportFrame.caption, plot);
    const palette = quantize(data, 256);
    encoder.writeFrame(applyPalette(data, palette), width, height, {
      palette,
      delay: getDelayMs(index, steps.length),
    });
  }
  encoder.finish();
  toast.clear();
  return encoder.bytes();
}

export async function saveGif(
  root: HTMLElement,
  plot: Plot,
  player: Player,
  dispatcher: Dispatcher,
  toast: Toast,
): Promise<void> {
  if (isExporting) return;
  isExporting = true;
  player.pause();
  player.suspend();
  setControlsInert(root, true); // a zoom or a click would show in the pictures
  try {
    await dispatcher.runExclusively(async () => {
      const scale = IMAGE_WIDTH_PX / plot.view.el.offsetWidth;
      const content = await withPictureStyle(
        root,
        plot,
        { format: "canvas", scale, usesPageTheme: true },
        (capturePicture) => encodeRun(plot, capturePicture, dispatcher, toast),
      );
      if (content) saveFile(`${plot.options.kind === "regions" ? "network" : "perceptron"}-run.gif`, content);
    });
  } finally {
    setControlsInert(root, false);
    await dispatcher.dispatchAction("refresh_view", {}, { transitionMs: 0 });
    player.resume();
    isExporting = false;
  }
}
