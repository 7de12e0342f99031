// Sends actions and queries, tracks the busy state, and shows errors.

import type {
  ActionArgs,
  ActionName,
  ActionOptions,
  ActionReply,
  Client,
  QueryArgs,
  QueryName,
  QueryResult,
  RawAction,
} from "../transport/client.ts";
import type { Request } from "../transport/protocol.ts";
import type { Response, RpcClient } from "../transport/rpc.ts";
import type { Player } from "./player.ts";
import type { Toast } from "./toast.ts";

const DEFAULT_TRANSITION_MS = 240;

export interface DispatcherHost {
  getViewport(): Request["viewport"];
  /** A user action is any but `refresh_view`, which the page sends by itself. */
  beforeUserAction(): void;
  onUserActionSuccess(): void;
  onBusyChange(isBusy: boolean): void;
  applyReply(reply: ActionReply, transitionMs: number): void;
}

interface PendingAction extends RawAction {
  /** The user has pressed Play or Pause since this was sent. */
  keepsPlayback?: boolean;
  /** An error has appeared since this was sent, so the user has not read it yet. */
  keepsError?: boolean;
}

export class Dispatcher implements Client {
  readonly #rpc: RpcClient;
  readonly #player: Player;
  readonly #toast: Toast;
  readonly #host: DispatcherHost;
  readonly #pendingActions = new Set<PendingAction>();
  #exclusiveTask: Promise<void> | null = null;

  constructor(rpc: RpcClient, player: Player, toast: Toast, host: DispatcherHost) {
    this.#rpc = rpc;
    this.#player = player;
    this.#toast = toast;
    this.#host = host;
  }

  get isBusy(): boolean {
    return this.#pendingActions.size > 0;
  }

  /** Oldest first. */
  getPendingActions(): RawAction[] {
    return Array.from(this.#pendingActions, ({ action, args }) => ({ action, args }));
  }

  ignorePendingPlayback(): void {
    for (const pendingAction of this.#pendingActions) pendingAction.keepsPlayback = true;
  }

  /** Actions wait until `task` has ended, so that they cannot change the scene that it reads. Queries do not. */
  async runExclusively(task: () => Promise<void>): Promise<void> {
    const { promise, resolve } = Promise.withResolvers<void>();
    this.#exclusiveTask = promise;
    try {
      await task();
    } finally {
      this.#exclusiveTask = null;
      resolve();
    }
  }

  async sendQuery<Name extends QueryName>(query: Name, args: QueryArgs<Name>) {
    const reply = await this.#sendRequest({ action: query, args: { ...args } });
    if (reply.type === "error") this.#showError(reply.message);
    return reply.type === "result" ? (reply.result as QueryResult<Name>) : undefined;
  }

  dispatchAction<Name extends ActionName>(action: Name, args: ActionArgs<Name>, options?: ActionOptions) {
    return this.dispatchRawAction({ action, args: { ...args } }, options);
  }

  async dispatchRawAction(rawAction: RawAction, options: ActionOptions = {}): Promise<ActionReply> {
    if (this.#exclusiveTask) await this.#exclusiveTask;
    const isUserAction = rawAction.action !== "refresh_view";
    if (isUserAction) this.#host.beforeUserAction();
    const response = this.#sendRequest(rawAction) as Promise<ActionReply>;
    const pendingAction: PendingAction = { ...rawAction };
    this.#pendingActions.add(pendingAction);
    this.#host.onBusyChange(true);
    this.#player.suspend();

    const reply = await response;
    this.#pendingActions.delete(pendingAction);
    this.#host.onBusyChange(this.isBusy);
    try {
      options.onReply?.(reply);
      if (reply.type === "error") {
        this.#showError(reply.message);
      } else {
        if (pendingAction.keepsPlayback) reply.view.playback = "keep";
        if (isUserAction && !pendingAction.keepsError) this.#toast.clearError();
        if (isUserAction) this.#host.onUserActionSuccess();
      }
      this.#host.applyReply(reply, options.transitionMs ?? DEFAULT_TRANSITION_MS);
    } catch (error) {
      const cause = error instanceof Error ? error.message : error;
      this.#showError(`The page could not draw that (${cause}). If it goes on, try Undo.`);
      console.error(error);
    }
    this.#player.resume();
    return reply;
  }

  #showError(message: string): void {
    this.#toast.showError(message);
    for (const pendingAction of this.#pendingActions) pendingAction.keepsError = true;
  }

  #sendRequest({ action, args }: RawAction): Promise<Response> {
    // While an action is pending the step on screen is out of date, and the session uses its own.
    const step = this.isBusy ? null : this.#player.step;
    return this.#rpc.sendRequest({ action, args, step, viewport: this.#host.getViewport() });
  }
}
