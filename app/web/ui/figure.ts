// The compact figure that the embed code shows in an iframe.

import { getBaseUrl } from "../storage/url-hash.ts";
import type { ActionDispatcher } from "../transport/client.ts";
import { getElement } from "../util/dom.ts";

export function copyEmbedCode(root: HTMLElement, dispatcher: ActionDispatcher, view?: string): void {
  const options = getElement(root, "#embed-options");
  const controls = Array.from(options.querySelectorAll("input"))
    .filter(({ checked }) => checked)
    .map(({ value }) => value);
  const tool = options.querySelector("select")?.value;
  void dispatcher.dispatchAction("copy_embed_code", { url: getBaseUrl(), controls, tool, view });
}

/** If `hash` names a figure, lay the page out as one, and return the setter of its link to the full lab. */
export function initializeFigure(root: HTMLElement, hash: string): ((hash: string) => void) | undefined {
  const fields = new URLSearchParams(hash.slice(1));
  const controls = fields.get("figure");
  if (controls === null) return undefined;
  root.dataset.figure = controls;
  getElement(root, ".plot").inert = !controls.split(" ").includes("edit");

  function setFullLabHash(fullLabHash: string): void {
    getElement<HTMLAnchorElement>(root, ".full-lab-link").href = getBaseUrl() + fullLabHash;
  }

  fields.delete("figure");
  fields.delete("preview");
  setFullLabHash(`#${fields}`);
  return setFullLabHash;
}
