import { runAfterPaint } from "../util/async.ts";

const FRAME_MS = 16;

/** Eases an array of numbers towards a target, once for each painted frame. */
export class Transition {
  values = new Float64Array();
  readonly #onUpdate: () => void;
  #animation: { start: Float64Array; end: Float64Array; startTime: number; durationMs: number } | null = null;
  #isScheduled = false;

  constructor(onUpdate: () => void) {
    this.#onUpdate = onUpdate;
  }

  /** Does not call `onUpdate`. */
  setValues(values: ArrayLike<number>): void {
    this.#animation = null;
    this.values = Float64Array.from(values);
  }

  /** `target` has the length of `values`. */
  animateTo(target: ArrayLike<number>, durationMs: number): void {
    // One frame in the past, so that the first paint already moves.
    const startTime = performance.now() - FRAME_MS;
    this.#animation = { start: this.values, end: Float64Array.from(target), startTime, durationMs };
    if (!this.#isScheduled) this.#interpolate();
  }

  #interpolate(): void {
    if (!this.#animation) return;
    const { start, end, startTime, durationMs } = this.#animation;
    const progress = Math.min(1, (performance.now() - startTime) / durationMs);
    const remaining = (1 - progress) ** 2;
    this.values = end.map((value, index) => value + remaining * (start[index] - value));
    if (progress === 1) this.#animation = null;
    this.#onUpdate();
    if (!this.#animation) return;
    this.#isScheduled = true;
    runAfterPaint(() => {
      this.#isScheduled = false;
      this.#interpolate();
    });
  }
}
