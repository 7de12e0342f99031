import type { Plot } from "../plot/plot.ts";
import { capturePicture } from "../plot/snapshot.ts";
import { saveFile } from "./save-file.ts";

const MIN_PNG_SCALE = 2;
const MIN_PNG_WIDTH_PX = 1200;

function readOptions(root: HTMLElement) {
  const isChecked = (name: string) => root.querySelector(`#picture-options [name=${name}]:checked`) !== null;
  return { isTransparent: isChecked("transparent"), isPointsOnly: isChecked("points-only") };
}

export async function savePng(root: HTMLElement, plot: Plot): Promise<void> {
  const scale = Math.max(MIN_PNG_SCALE, Math.ceil(MIN_PNG_WIDTH_PX / plot.view.el.offsetWidth));
  const { context } = await capturePicture(root, plot, { ...readOptions(root), format: "canvas", scale });
  context.canvas.toBlob((blob) => blob && saveFile("plane.png", blob));
}

export async function saveSvg(root: HTMLElement, plot: Plot): Promise<void> {
  const { serializeSvg } = await capturePicture(root, plot, {
    ...readOptions(root),
    format: "svg",
    scale: 1,
  });
  saveFile("plane.svg", serializeSvg());
}
