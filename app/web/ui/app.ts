// Composes the parts of the page, and shows each view and frame in them.

import type { PlotView } from "../plot/bokeh.ts";
import { paintPixelImages } from "../plot/pixel-images.ts";
import { Plot } from "../plot/plot.ts";
import { SpaceView } from "../plot/space-view.ts";
import { readTheme } from "../plot/theme.ts";
import { saveLessonProgress } from "../storage/lesson-progress.ts";
import type { ActionArgs, ActionReply } from "../transport/client.ts";
import type { Frame, View } from "../transport/protocol.ts";
import { RpcClient } from "../transport/rpc.ts";
import type { Transport } from "../transport/transport.ts";
import { coalesceCalls, runAfterPaint } from "../util/async.ts";
import { getActiveElement, getElement, prefersReducedMotion } from "../util/dom.ts";
import { createAnnouncer } from "./announcer.ts";
import { ClickTool } from "./click-tool.ts";
import { initializeColorScheme } from "./color-scheme.ts";
import { type Command, listenToButtons, listenToFields } from "./controls.ts";
import { Dispatcher } from "./dispatcher.ts";
import { DragController } from "./drags.ts";
import { listenToDrawingPad } from "./drawing-pad.ts";
import { runEffect } from "./effects.ts";
import { revertRejectedFields } from "./field-state.ts";
import { fitWidth } from "./fit-width.ts";
import { listenToPointer } from "./gestures.ts";
import { Highlighter } from "./highlighter.ts";
import { listenToCursorKeys } from "./keyboard-cursor.ts";
import { listenToMatrixInputs } from "./matrix-input.ts";
import { lockMinHeight } from "./min-height.ts";
import { NewRow } from "./new-row.ts";
import { Player } from "./player.ts";
import { PlayerControls } from "./player-controls.ts";
import { Probe } from "./probe.ts";
import { listenToShortcuts } from "./shortcuts.ts";
import { fillSlots, fillSlotsKeepingFocus } from "./slots.ts";
import { Stepper } from "./stepper.ts";
import { listenToTablePaste } from "./table-paste.ts";
import { Toast } from "./toast.ts";
import { followPath, followStep, scrollToCurrentRow } from "./trace.ts";
import { listenToUnits } from "./unit-pointer.ts";
import type { UrlState } from "./url-state.ts";
import { listenToWeightSpace } from "./weight-space.ts";
import { listenToWorkPaste } from "./work-paste.ts";

const START_DELAY_MS = 350;
const RESUME_DELAY_MS = 120;

export class App {
  readonly root: HTMLElement;
  /** Receives the keys, drops and pastes that are meant for the lab. */
  readonly eventTarget: GlobalEventHandlers;
  readonly rpc: RpcClient;
  readonly toast: Toast;
  readonly plot: Plot;
  readonly player: Player;
  readonly dispatcher: Dispatcher;
  /** By `data-action`. An entry point may add its own. */
  readonly commands: Record<string, Command>;
  /** Set by an entry point that owns the URL. */
  urlState: UrlState | null = null;
  readonly #playerControls: PlayerControls;
  readonly #clickTool: ClickTool;
  readonly #highlighter: Highlighter;
  readonly #probe: Probe;
  readonly #newRow: NewRow;
  readonly #space: SpaceView;
  readonly #stepper: Stepper;
  readonly #resetMinHeight: () => void;
  #hasRandomStart = false;

  constructor(root: HTMLElement, plotView: PlotView, transport: Transport, eventTarget: GlobalEventHandlers) {
    this.root = root;
    this.eventTarget = eventTarget;
    const toggleColorScheme = initializeColorScheme(root, () => this.#refreshTheme());
    const announceState = createAnnouncer(root);
    this.rpc = new RpcClient(transport);
    this.rpc.onNotification = coalesceCalls(() => this.refreshView());
    this.toast = new Toast(root);
    this.plot = new Plot(plotView, root, () => {
      void this.#refreshScoreGrid();
      this.urlState?.scheduleWrite();
    });
    this.player = new Player({
      getTime: () => performance.now(),
      scheduleTick: runAfterPaint,
      fetchFrames: (after, speedIndex) =>
        this.dispatcher.sendQuery("get_frames", { after, speed_index: speedIndex }),
      showFrame: (frame, transitionMs) => this.#showFrame(frame, transitionMs),
      onStateChange: () => {
        this.#playerControls.refresh(this.dispatcher.isBusy);
        announceState(this.player.isPlaying);
      },
    });
    this.dispatcher = new Dispatcher(this.rpc, this.player, this.toast, {
      getViewport: () => this.plot.viewport.visibleBounds,
      beforeUserAction: () => this.#newRow.commit(),
      onUserActionSuccess: revertRejectedFields,
      onBusyChange: (isBusy) => root.setAttribute("aria-busy", String(isBusy)),
      applyReply: (reply, transitionMs) => this.#applyReply(reply, transitionMs),
    });
    this.#playerControls = new PlayerControls(root, this.player, this.dispatcher);
    this.#clickTool = new ClickTool(root, this.plot, this.dispatcher, this.toast);
    this.#highlighter = new Highlighter(root, this.plot);
    this.#probe = new Probe(root, this.plot, this.dispatcher, this.#highlighter);
    this.#newRow = new NewRow(root, this.dispatcher, this.toast);
    this.#space = new SpaceView(root, () => this.plot.theme);
    this.#stepper = new Stepper(root, this.dispatcher, {
      pause: () => this.player.pause(),
      showPartialFrame: (frame) => this.#drawFrame(frame, 0),
    });
    this.#resetMinHeight = lockMinHeight(root);
    this.commands = {
      play: () => this.#togglePlay(),
      go: ({ to }) => this.#stepper.goTo(to as ActionArgs<"go">["to"]),
      present: () => this.#togglePresentation(),
      fit: () => this.plot.fitPoints(),
      lift: () => this.#space.liftPoints(),
      theme: toggleColorScheme,
      click_tool: (_, button) => this.#clickTool.setMode(button.dataset.clickTool),
      dialog: ({ id }) => {
        if (this.player.isPlaying) void this.#togglePlay(); // an export is of the step on screen
        getElement<HTMLDialogElement>(root, `#${id}`).showModal();
      },
      close: (_, button) => button.closest("dialog")?.close(),
    };
    this.#addListeners();
  }

  refreshView(transitionMs?: number): Promise<ActionReply> {
    return this.dispatcher.dispatchAction("refresh_view", {}, { transitionMs });
  }

  #addListeners(): void {
    const { root, plot, player, dispatcher } = this;
    addEventListener("resize", () => fitWidth(root));
    listenToButtons(root, dispatcher, this.commands);
    listenToFields(root, dispatcher);
    listenToUnits(root, dispatcher);
    listenToMatrixInputs(root, dispatcher, () => player.isPlaying && this.#togglePlay());
    listenToDrawingPad(root, dispatcher);
    listenToTablePaste(root, dispatcher);
    listenToWorkPaste(root, this.eventTarget, dispatcher);
    const drags = new DragController(plot, player, dispatcher, () => this.#probe.setPointer(null));
    const tools = { plot, drags, clickTool: this.#clickTool, probe: this.#probe };
    listenToPointer(getElement(root, ".plot"), tools);
    listenToWeightSpace(root, drags);
    listenToCursorKeys(getElement(root, ".plot"), tools);
    listenToShortcuts(root, this.eventTarget, dispatcher, {
      goTo: (to) => this.#stepper.goTo(to),
      toggleParts: () => this.#stepper.toggleParts(),
      togglePlay: () => this.#togglePlay(),
      togglePresentation: () => this.#togglePresentation(),
      changeSpeed: (offset) => this.#playerControls.changeSpeed(offset),
      randomizeStart: () => this.#hasRandomStart && dispatcher.dispatchAction("new_start", {}),
    });
  }

  async #togglePlay(): Promise<void> {
    const { player, dispatcher } = this;
    this.#newRow.commit();
    dispatcher.ignorePendingPlayback();
    if (player.isPlaying) {
      player.pause();
      await this.refreshView();
      return;
    }
    if (dispatcher.isBusy || player.isAtEnd) await dispatcher.dispatchAction("replay", {});
    revertRejectedFields();
    player.play();
  }

  #togglePresentation(): void {
    this.root.toggleAttribute("data-present");
    getActiveElement(this.root)?.blur(); // or Space would activate a button that is now hidden
    this.#refreshTheme();
    this.#resetMinHeight();
    this.#stepper.refresh();
    scrollToCurrentRow(this.root);
    fitWidth(this.root);
  }

  #refreshTheme(): void {
    this.plot.setTheme(readTheme(this.root));
    this.#space.draw();
    paintPixelImages(this.root, this.plot.theme);
    this.#clickTool.refresh();
    if (this.plot.frame.unitMaps) void this.refreshView();
  }

  /** The session computes a network's scores for the visible bounds only. */
  readonly #refreshScoreGrid = coalesceCalls(async () => {
    await Promise.resolve(); // a view that moves the viewport sets its frame afterwards
    const { frame, viewport } = this.plot;
    if (frame.scoreGrid && `${frame.scoreGrid.bounds}` !== `${viewport.visibleBounds}`)
      await this.refreshView(0);
  });

  #applyReply(reply: ActionReply, transitionMs: number): void {
    if (reply.type === "view") {
      this.#applyView(reply.view, transitionMs);
    } else {
      fillSlots(this.root, reply.slots ?? {});
      this.plot.points.draw(); // without the rejected point
      this.plot.draw();
    }
  }

  #applyView(view: View, transitionMs: number): void {
    const { root, player, dispatcher } = this;
    const wasPlaying = player.isPlaying;
    const isNewPage = view.page !== root.dataset.page;
    if (isNewPage) {
      player.pause();
      player.isPausedByUser = prefersReducedMotion();
    }
    Object.assign(root.dataset, { page: view.page, tool: view.tool, plot: view.plot.kind });
    root.toggleAttribute("data-lesson", Boolean(view.lesson));
    const lessonId = root.querySelector(".lesson")?.id;
    fillSlotsKeepingFocus(root, view.slots);
    if (root.querySelector(".lesson")?.id !== lessonId) getElement(root, ".sidebar").scrollTop = 0;
    if (view.slots.panel) this.#resetMinHeight();
    this.#newRow.refresh();
    getElement<HTMLButtonElement>(root, "[data-action=undo]").disabled = !view.canUndo;
    getElement<HTMLButtonElement>(root, "[data-action=redo]").disabled = !view.canRedo;
    this.#hasRandomStart = view.hasRandomStart ?? false;
    if (view.lesson) saveLessonProgress(view.lesson);

    this.urlState?.applyView(view); // first, because a reset of the zoom writes the URL
    this.plot.setScene(view);
    this.#space.setSpace(view.plot.space);
    if (!dispatcher.isBusy) this.#clickTool.alternatingLabel = view.plot.nextLabel ?? 0;
    this.#clickTool.refresh();
    this.#playerControls.applyView(view);
    for (const effect of view.effects ?? []) void runEffect(effect, dispatcher, this.toast, this.urlState);

    const shouldPlay = view.playback === "play" || (view.playback === "resume" && !player.isPausedByUser);
    if (view.playback === "stop") player.pause();
    player.jumpToFrame(view.frame, transitionMs);
    if (isNewPage) this.#stepper.refresh();
    if (shouldPlay) player.play(wasPlaying ? RESUME_DELAY_MS : START_DELAY_MS);
  }

  #drawFrame(frame: Frame, transitionMs: number): void {
    fillSlots(this.root, frame.slots);
    paintPixelImages(this.root, this.plot.theme);
    this.plot.isPlaying = this.player.isPlaying;
    if (!frame.keepsPlot) this.plot.setFrame(frame, transitionMs);
    this.#space.setFrame(frame.space, transitionMs);
  }

  #showFrame(frame: Frame, transitionMs: number): void {
    this.#drawFrame(frame, transitionMs);
    this.#stepper.setFrame(frame);
    this.#highlighter.refresh();
    followStep(this.root, frame.step);
    followPath(this.root);
    fitWidth(this.root);
    this.urlState?.scheduleWrite();
    if (this.plot.pointer) void this.#probe.refresh();
  }
}
