// The URL's fragment is replaced, never pushed, so that Back leaves the lab.

import { sessionStore } from "./key-value.ts";

const RELOAD_KEY = "reload-hash";

let unsavedHash: string | null = null;

export function getBaseUrl(): string {
  return location.href.split("#")[0];
}

export function getHash(): string {
  return unsavedHash ?? location.hash;
}

export function replaceHash(hash: string): void {
  try {
    history.replaceState(null, "", hash);
    unsavedHash = null;
  } catch {
    unsavedHash = hash; // denied in a sandboxed iframe
  }
}

/** A reload requests the URL as it was when the reload began, and the URL is not written at every step. */
export function saveHashForReload(hash: string): void {
  sessionStore.setText(RELOAD_KEY, hash);
}

export function restoreHashAfterReload(): void {
  const hash = sessionStore.getText(RELOAD_KEY);
  sessionStore.setText(RELOAD_KEY, null);
  const [navigation] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  if (hash && navigation?.type === "reload") replaceHash(hash);
}

export function onHashChange(listener: (hash: string) => void): void {
  addEventListener("hashchange", () => {
    unsavedHash = null;
    listener(location.hash);
  });
}
