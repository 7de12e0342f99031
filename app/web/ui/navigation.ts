// Opens links, pages and lessons.

import type { Viewport } from "../plot/viewport.ts";
import { getBlob } from "../storage/blob-store.ts";
import { loadLessonProgress } from "../storage/lesson-progress.ts";
import type { ActionArgs, ActionName, Client } from "../transport/client.ts";
import type { Toast } from "./toast.ts";
import { uploadWithProgress } from "./uploads.ts";
import type { UrlState } from "./url-state.ts";
import { applyViewField } from "./view-field.ts";

function parseInteger(text: string | undefined): number | undefined {
  return text && Number.isSafeInteger(Number(text)) ? Number(text) : undefined;
}

export class Navigation {
  readonly #client: Client;
  readonly #toast: Toast;
  readonly #viewport: Viewport;
  readonly #urlState: UrlState | null;

  constructor(client: Client, toast: Toast, viewport: Viewport, urlState: UrlState | null) {
    this.#viewport = viewport;
    this.#client = client;
    this.#toast = toast;
    this.#urlState = urlState;
  }

  /** Resolves to whether `hash` named something, and it opened. */
  async openHash(hash: string): Promise<boolean> {
    const fields: Partial<Record<string, string>> = Object.fromEntries(new URLSearchParams(hash.slice(1)));
    const { page, lesson, scene, step, tool, points, file, columns, sample } = fields;
    const isInLesson =
      (lesson !== undefined || page === "lessons") &&
      (await this.#openLesson({ lesson, part: parseInteger(fields.part), draw: parseInteger(fields.draw) }));
    if (scene === undefined)
      return isInLesson || (page !== undefined && this.#tryAction("visit", { name: page }));

    await this.#uploadStoredBlob(points);
    const link = { scene, step, tool, points, sample, columns, in_lesson: isInLesson };
    if (!(await this.#tryAction("open_link", link))) return false;
    applyViewField(this.#viewport, hash);
    if (file && columns && (await this.#uploadStoredBlob(file)))
      await this.#tryAction("attach_source", { file, columns });
    return true;
  }

  async openPage(name: string, tool?: string): Promise<void> {
    if (name === "lessons") {
      await this.#openLesson(loadLessonProgress().position);
    } else {
      await this.#restorePage(name);
      await this.#tryAction("visit", { name, tool });
    }
  }

  async copyPointsToNetwork(): Promise<void> {
    // Restored first, so that Undo leads back to the Network page's earlier work.
    if (await this.#restorePage("network")) await this.#tryAction("visit", { name: "perceptron" });
    await this.#tryAction("carry", {});
  }

  #openLesson(position: ActionArgs<"lesson">): Promise<boolean> {
    return this.#tryAction("lesson", { ...position, solved: loadLessonProgress().solved });
  }

  async #restorePage(name: string): Promise<boolean> {
    const hash = this.#urlState?.getStoredHash(name);
    this.#urlState?.write();
    return hash ? this.openHash(hash) : false;
  }

  /** Only the browser that stored a blob has it. */
  async #uploadStoredBlob(key: string | undefined): Promise<boolean> {
    const blob = key ? await getBlob(key) : undefined;
    return blob ? uploadWithProgress(this.#client, this.#toast, blob) : false;
  }

  async #tryAction<Name extends ActionName>(action: Name, args: ActionArgs<Name>): Promise<boolean> {
    return (await this.#client.dispatchAction(action, args, { transitionMs: 0 })).type === "view";
  }
}
