// The entry point of the static site, where Python runs in a web worker.

import { embedPlot } from "../plot/bokeh.ts";
import { getHash, restoreHashAfterReload } from "../storage/url-hash.ts";
import { createPreviewTransport } from "../transport/preview-transport.ts";
import type { Preview } from "../transport/protocol.ts";
import { WorkerTransport } from "../transport/worker-transport.ts";
import { App } from "../ui/app.ts";
import { readFigurePreview } from "../ui/figure-preview.ts";
import { LoadingIndicator } from "../ui/loading-indicator.ts";
import { startSession } from "../ui/session.ts";
import { runAfterPaint } from "../util/async.ts";
import { getElement } from "../util/dom.ts";

function readJson<Value>(selector: string): Value {
  return JSON.parse(getElement(document, selector).textContent);
}

async function enableOfflineUse(): Promise<void> {
  try {
    await navigator.serviceWorker.register("service-worker.js", { updateViaCache: "none" });
  } catch {
    // Denied on plain HTTP, and where storage is. The lab then needs the network on each visit.
  }
}

async function startSite(root: HTMLElement, indicator: LoadingIndicator): Promise<void> {
  let app: App | undefined;
  const worker = new WorkerTransport(`${document.body.dataset.directory}/worker.js`, {
    onProgress: (byteCount) => indicator.showProgress(byteCount),
    onReady() {
      indicator.hide();
      if (preview) void app?.refreshView();
      setTimeout(enableOfflineUse, 1000); // its downloads must not delay the first replies
    },
    onFailure(kind) {
      indicator.showFailure(kind, () => (kind === "crash" ? location.reload() : worker.start()));
    },
  });
  restoreHashAfterReload();
  const hash = getHash();
  const preview = hash ? await readFigurePreview(hash) : readJson<Preview>("#preview");
  if (!preview) worker.start();
  else if (!hash) indicator.showProgress(0);

  const plotView = await embedPlot(readJson("#plot"), getElement(root, ".plot"));
  const transport = preview
    ? createPreviewTransport(preview, worker, (message) => app?.toast.showError(message))
    : worker;
  app = new App(root, plotView, transport, window);
  await startSession(app, { ownsUrl: true, hasPreview: preview !== null });
  // The opening scene is painted before Python competes for the network. A figure waits until it is used.
  if (!hash) document.hidden ? worker.start() : runAfterPaint(() => worker.start());
}

const root = getElement(document, ".app");
const indicator = new LoadingIndicator(root);
if ("Bokeh" in window) await startSite(root, indicator);
else indicator.showFailure("download", () => location.reload());
