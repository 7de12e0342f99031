// When the server is lost, the page says so, waits for it and reloads. Unanswered actions are then sent again.

import { sessionStore } from "../storage/key-value.ts";
import type { ActionDispatcher, RawAction } from "../transport/client.ts";
import type { RpcClient } from "../transport/rpc.ts";
import { sleep } from "../util/async.ts";
import { getElement, setControlsInert } from "../util/dom.ts";
import type { Toast } from "./toast.ts";

const STORAGE_KEY = "unanswered";
const TIMEOUT_MS = 5000;
const RETRY_INTERVAL_MS = 1500;

export interface ConnectionHost {
  onDisconnect(): void;
  /** Null leaves the stored actions as they are. */
  getPendingActions(): RawAction[] | null;
}

async function isServerReachable(): Promise<boolean> {
  // A static file, because a request for the page would start a session.
  const { src } = getElement<HTMLScriptElement>(document, "script[src*='bokeh.min']");
  try {
    return (await fetch(src, { method: "HEAD", cache: "no-store", signal: AbortSignal.timeout(TIMEOUT_MS) }))
      .ok;
  } catch {
    return false;
  }
}

/** Returns the function to call when the socket closes. */
export function watchConnection(root: HTMLElement, rpc: RpcClient, host: ConnectionHost): () => void {
  let isDisconnected = false;
  let isChecking = false;

  async function handleDisconnect(): Promise<void> {
    if (isDisconnected) return;
    isDisconnected = true;
    host.onDisconnect();
    setControlsInert(root, true);
    getElement(root, ".connection-error").hidden = false;
    do await sleep(RETRY_INTERVAL_MS);
    while (!(await isServerReachable()));
    // The upload that `open_file` refers to is gone with the session.
    const actions = host.getPendingActions()?.filter(({ action }) => action !== "open_file");
    if (actions) sessionStore.setText(STORAGE_KEY, JSON.stringify(actions));
    location.reload();
  }

  // After a system sleep, a socket can appear open long after the server has closed it.
  async function checkConnection(): Promise<void> {
    if (isChecking || isDisconnected) return;
    isChecking = true;
    const pingTime = performance.now();
    void rpc.sendRequest({ action: "ping" });
    await sleep(TIMEOUT_MS);
    isChecking = false;
    if (rpc.lastMessageTime < pingTime) await handleDisconnect();
  }

  addEventListener("offline", checkConnection);
  addEventListener("online", checkConnection);
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden) void checkConnection();
  });
  setInterval(() => {
    if (rpc.oldestRequestTime < performance.now() - TIMEOUT_MS / 2) void checkConnection();
  }, 1000);
  return handleDisconnect;
}

export function replayPendingActions(dispatcher: ActionDispatcher, toast: Toast): void {
  const actions = sessionStore.getJson<RawAction[]>(STORAGE_KEY);
  sessionStore.setText(STORAGE_KEY, null);
  if (!actions) return;
  for (const action of actions) void dispatcher.dispatchRawAction(action);
  toast.showMessage("Connected again. Your work is as you left it.");
}
