// The features that need a live session, on any host: pages, links, files and exports.

import { getHash, onHashChange } from "../storage/url-hash.ts";
import type { App } from "./app.ts";
import { copyText } from "./clipboard.ts";
import type { Command } from "./controls.ts";
import { saveGif } from "./export-gif.ts";
import { savePng, saveSvg } from "./export-image.ts";
import { copyEmbedCode, initializeFigure } from "./figure.ts";
import { Navigation } from "./navigation.ts";
import { listenToSettingsForms } from "./settings-form.ts";
import { listenToFiles } from "./uploads.ts";
import { UrlState } from "./url-state.ts";
import { applyViewField, formatViewField } from "./view-field.ts";

interface SessionOptions {
  ownsUrl: boolean;
  /** The transport already has the scene that the URL names. */
  hasPreview?: boolean;
}

/** Resolves once the first view is shown. */
export async function startSession(app: App, { ownsUrl, hasPreview }: SessionOptions): Promise<void> {
  const { root, plot, player, dispatcher, toast } = app;
  const hash = getHash();
  const setFullLabHash = ownsUrl ? initializeFigure(root, hash) : undefined;
  const urlState = ownsUrl ? new UrlState(player, plot.viewport, dispatcher, toast, setFullLabHash) : null;
  const navigation = new Navigation(dispatcher, toast, plot.viewport, urlState);
  app.urlState = urlState;
  Object.assign(app.commands, {
    visit: ({ name, tool }) => navigation.openPage(name, tool),
    carry: () => navigation.copyPointsToNetwork(),
    copy_link: () => urlState && copyText(toast, urlState.getLink(), "Link copied."),
    embed: () => copyEmbedCode(root, dispatcher, formatViewField(plot.viewport)),
    save_gif: () => saveGif(root, plot, player, dispatcher, toast),
    save_png: () => savePng(root, plot),
    save_svg: () => saveSvg(root, plot),
  } satisfies Record<string, Command>);
  listenToSettingsForms(root, dispatcher);
  listenToFiles(root, app.eventTarget, dispatcher, toast);
  if (ownsUrl) onHashChange((newHash) => navigation.openHash(newHash));

  void dispatcher.sendQuery("initialize_client", {});
  const isLinkOpen = ownsUrl && !hasPreview && (await navigation.openHash(hash));
  if (!isLinkOpen) await app.refreshView(0);
  if (hasPreview && hash) applyViewField(plot.viewport, hash);
}
