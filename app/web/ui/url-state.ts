// Writes the Scene and the step on screen to the URL. The tab also stores the last URL of each page,
// so that a reload keeps the work of the pages that are not on screen.

import type { Viewport } from "../plot/viewport.ts";
import { putBlob } from "../storage/blob-store.ts";
import { sessionStore } from "../storage/key-value.ts";
import { getBaseUrl, getHash, replaceHash, saveHashForReload } from "../storage/url-hash.ts";
import type { QuerySender } from "../transport/client.ts";
import type { StoreBlob, UrlFields, View } from "../transport/protocol.ts";
import { downloadBlob } from "../transport/transfer.ts";
import type { Player } from "./player.ts";
import type { Toast } from "./toast.ts";
import { formatViewField } from "./view-field.ts";

const STORAGE_PREFIX = "address-";
// Safari throws after 100 writes in 30 s.
const MAX_WRITE_COUNT = 28;
const WRITE_WINDOW_MS = 10_000;
const THROTTLED_WRITE_DELAY_MS = 700;

export class UrlState {
  readonly #player: Pick<Player, "step" | "isPlaying">;
  readonly #viewport: Viewport;
  readonly #client: QuerySender;
  readonly #toast: Toast;
  readonly #redirectHash?: (hash: string) => void;
  readonly #pendingBlobKeys = new Set<string>();
  readonly #blobKeyBySlot = new Map<string, string>();
  readonly #visitedPages = new Set<string>();
  #view: Pick<View, "page" | "tool" | "lesson"> | null = null;
  #fields: UrlFields | null = null;
  #writtenHash = "";
  #writeTimes: number[] = [];
  #timer: number | undefined;

  /** A figure passes `redirectHash`, so that its own URL stays as it was embedded. */
  constructor(
    player: Pick<Player, "step" | "isPlaying">,
    viewport: Viewport,
    client: QuerySender,
    toast: Toast,
    redirectHash?: (hash: string) => void,
  ) {
    this.#redirectHash = redirectHash;
    this.#player = player;
    this.#viewport = viewport;
    this.#client = client;
    this.#toast = toast;
    addEventListener("beforeunload", (event) => {
      if (this.#isStoringPoints) event.preventDefault();
      else if (this.#isUrlCurrent) this.write(); // for the browser's Back button
    });
    addEventListener("pagehide", () => {
      const hash = this.#isUrlCurrent && this.#formatHash();
      if (hash) saveHashForReload(hash);
    });
  }

  /** False if the user has changed the URL to a link that has not opened yet. */
  get #isUrlCurrent(): boolean {
    return !this.#writtenHash || getHash() === this.#writtenHash;
  }

  get #isStoringPoints(): boolean {
    return this.#pendingBlobKeys.has(this.#fields?.points ?? "");
  }

  getLink(): string {
    this.write();
    return getBaseUrl() + getHash();
  }

  /** The hash that `page` had before the reload, unless it has been shown since. */
  getStoredHash(page: string): string | null {
    return this.#visitedPages.has(page) ? null : sessionStore.getText(STORAGE_PREFIX + page);
  }

  applyView({ urlFields, page, tool, lesson }: View): void {
    this.#fields = urlFields ?? this.#fields;
    this.#view = { page, tool, lesson };
    if (!lesson) this.#visitedPages.add(page);
  }

  scheduleWrite(): void {
    const now = performance.now();
    this.#writeTimes = this.#writeTimes.filter((time) => time > now - WRITE_WINDOW_MS);
    if (!this.#player.isPlaying && this.#writeTimes.length < MAX_WRITE_COUNT) this.write();
    else this.#timer ??= window.setTimeout(() => this.write(), THROTTLED_WRITE_DELAY_MS);
  }

  write(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    const hash = this.#formatHash();
    if (!hash) return;
    this.#redirectHash?.(hash);
    if (this.#redirectHash) return;
    this.#writtenHash = hash;
    if (hash === getHash()) return;
    this.#writeTimes.push(performance.now());
    replaceHash(hash);
    if (this.#view && !this.#view.lesson) sessionStore.setText(STORAGE_PREFIX + this.#view.page, hash);
  }

  #formatHash(): string | null {
    // Until the points are stored, only the previous URL can be opened.
    if (!this.#view || !this.#fields || this.#isStoringPoints) return null;
    const { tool, lesson } = this.#view;
    const fields = {
      lesson: lesson?.lesson,
      part: lesson?.part,
      draw: lesson?.draw,
      step: this.#player.step,
      tool: tool || null,
      view: formatViewField(this.#viewport),
      ...this.#fields,
    };
    const parameters = new URLSearchParams();
    for (const [key, value] of Object.entries(fields)) {
      if (value !== undefined && value !== null) parameters.set(key, String(value));
    }
    return `#${parameters}`;
  }

  async persistBlob({ key, slot, downloadId }: StoreBlob): Promise<void> {
    this.#pendingBlobKeys.add(key);
    const blob = await downloadBlob(this.#client, downloadId);
    if (blob) {
      const isPersisted = await putBlob(key, blob, this.#blobKeyBySlot.get(slot));
      this.#blobKeyBySlot.set(slot, key);
      if (!isPersisted) {
        this.#toast.showError(
          "This browser cannot keep these points over a reload. Save the Scene file from Share.",
        );
      }
    }
    this.#pendingBlobKeys.delete(key);
    this.write();
  }
}
