// The entry point of the Panel component in a notebook, where the URL and the keys outside the lab are Jupyter's.

import { layOutOnResize, type PlotView } from "../plot/bokeh.ts";
import { createTextTransport } from "../transport/text-transport.ts";
import { App } from "../ui/app.ts";
import { startSession } from "../ui/session.ts";
import { getElement } from "../util/dom.ts";

interface PanelModel {
  shell: string;
  plot: unknown;
  get_child(name: "plot"): HTMLElement;
  send_msg(text: string): void;
  on(event: "msg:custom", listener: (text: string) => void): void;
  on(event: "after_render", listener: () => void): void;
}

interface RenderContext {
  model: PanelModel;
  el: HTMLElement;
  view: { get_child_view(child: unknown): PlotView };
}

async function startApp(model: PanelModel, root: HTMLElement, plotView: PlotView): Promise<void> {
  root.classList.add("embedded");
  root.dataset.lmSuppressShortcuts = "true"; // or JupyterLab would also handle the lab's keys
  layOutOnResize(plotView);
  const transport = createTextTransport({
    sendText: (text) => model.send_msg(text),
    onText: (listener) => model.on("msg:custom", listener),
  });
  await startSession(new App(root, plotView, transport, root), { ownsUrl: false });
}

export function render({ model, el, view }: RenderContext): void {
  el.innerHTML = model.shell;
  const root = getElement(el, ".app");
  getElement(root, ".plot").append(model.get_child("plot"));
  model.on("after_render", () => setTimeout(() => startApp(model, root, view.get_child_view(model.plot))));
}
