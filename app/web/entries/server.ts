// The entry point of the page that a server sends.

import { createDocumentChannel, embedServerPlot, onConnectionLost } from "../plot/bokeh.ts";
import { restoreHashAfterReload } from "../storage/url-hash.ts";
import { createTextTransport } from "../transport/text-transport.ts";
import { App } from "../ui/app.ts";
import { replayPendingActions, watchConnection } from "../ui/connection.ts";
import { startSession } from "../ui/session.ts";
import { getElement } from "../util/dom.ts";

const root = getElement(document, ".app");
const startingNote = getElement(document, ".starting");
const plotView = await embedServerPlot(document.body.dataset.token ?? "", getElement(root, ".plot")).catch(
  (error) => {
    startingNote.textContent =
      "The lab could not connect to its server. A proxy must pass WebSocket connections on.";
    throw error;
  },
);
const app = new App(root, plotView, createTextTransport(createDocumentChannel(plotView)), window);
restoreHashAfterReload();
const handleDisconnect = watchConnection(root, app.rpc, {
  onDisconnect() {
    startingNote.remove();
    app.player.pause();
    app.urlState?.write();
  },
  // Before the first view, the reload itself repeats what is pending, and stored actions must be kept.
  getPendingActions: () => (root.dataset.page ? app.dispatcher.getPendingActions() : null),
});
onConnectionLost(plotView, handleDisconnect);
await startSession(app, { ownsUrl: true });
startingNote.remove();
replayPendingActions(app.dispatcher, app.toast);
