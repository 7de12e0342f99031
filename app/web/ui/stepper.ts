// Moves to a step. While presenting, it can first show the next step's description part by part, over the weights
// from before that step, so that the audience can be asked. The session marks the parts with `data-part`.

import type { ActionArgs, Client } from "../transport/client.ts";
import type { Frame } from "../transport/protocol.ts";
import { getElement } from "../util/dom.ts";

const PART_PATTERN = /<\w+ data-part="(\d)"/;

type Target = ActionArgs<"go">["to"];

export interface StepperHost {
  pause(): void;
  /** Show `frame` without changing the player's step. */
  showPartialFrame(frame: Frame): void;
}

function countParts({ slots }: Frame): number {
  const numbers = (slots["step-description"] ?? "").matchAll(new RegExp(PART_PATTERN, "g"));
  return Math.max(1, ...Array.from(numbers, ([, number]) => Number(number)));
}

/** The weights of `current` with the point of `next` and its slots that have parts. Rings would show the result. */
function combineFrames(current: Frame, next: Frame): Frame {
  return {
    ...current,
    slots: Object.fromEntries(Object.entries(next.slots).filter(([, html]) => PART_PATTERN.test(html))),
    rings: null,
    currentPoint: next.projectedPoints ? null : next.currentPoint, // a projection moves with the weights
    space: current.space && { ...current.space, rings: [], currentPoint: next.space?.currentPoint ?? null },
  };
}

export class Stepper {
  readonly #root: HTMLElement;
  readonly #client: Client;
  readonly #host: StepperHost;
  readonly #checkbox: HTMLInputElement;
  #frame: Frame | null = null;
  #partCount = 0;
  #revealedCount = 0;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(root: HTMLElement, client: Client, host: StepperHost) {
    this.#root = root;
    this.#client = client;
    this.#host = host;
    this.#checkbox = getElement<HTMLInputElement>(root, ".step-in-parts input");
    this.#checkbox.addEventListener("click", ({ detail }) => detail && this.#checkbox.blur()); // so that Space plays
    this.#checkbox.addEventListener("change", () => this.refresh());
  }

  /** Call with each whole frame that is shown. */
  setFrame(frame: Frame): void {
    this.#frame = frame;
    this.#setRevealedCount(0);
  }

  toggleParts(): void {
    if (this.#checkbox.checkVisibility()) this.#checkbox.click();
  }

  /** Call when the checkbox may have been shown or hidden. */
  refresh(): void {
    const isInParts = this.#checkbox.checked && this.#checkbox.checkVisibility();
    this.#root.toggleAttribute("data-in-parts", isInParts);
    if (!isInParts && this.#revealedCount) void this.#client.dispatchAction("refresh_view", {});
  }

  goTo(to: Target): void {
    if (!this.#root.hasAttribute("data-in-parts")) void this.#client.dispatchAction("go", { to });
    // Each press must see the result of the previous one.
    else this.#queue = this.#queue.then(() => this.#goInParts(to)).catch(reportError);
  }

  async #goInParts(to: Target): Promise<unknown> {
    if (to === "back" && this.#revealedCount > 1) return this.#setRevealedCount(this.#revealedCount - 1);
    if (to === "back" && this.#revealedCount) return this.#client.dispatchAction("refresh_view", {});
    if (to === "step" && !this.#revealedCount) await this.#loadNextStep();
    const hasHiddenPart = to === "step" && this.#revealedCount + 1 < this.#partCount;
    if (hasHiddenPart) return this.#setRevealedCount(this.#revealedCount + 1);
    return this.#client.dispatchAction("go", { to });
  }

  async #loadNextStep(): Promise<void> {
    this.#host.pause();
    await this.#client.dispatchAction("refresh_view", {}); // a frame of playback omits the slower slots
    const step = this.#frame?.step ?? 0;
    const [next] = (await this.#client.sendQuery("get_frames", { after: step, speed_index: 0 })) ?? [];
    const current = this.#frame;
    // The recording of a long run skips steps, so its next frame may start from other weights.
    this.#partCount = current && next?.step === current.step + 1 ? countParts(next) : 0;
    if (current && this.#partCount > 1) this.#host.showPartialFrame(combineFrames(current, next));
  }

  #setRevealedCount(count: number): void {
    if (count === this.#revealedCount) return;
    this.#revealedCount = count;
    this.#root.dataset.revealed = String(count);
  }
}
