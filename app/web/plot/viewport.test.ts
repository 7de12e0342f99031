import assert from "node:assert/strict";
import { test } from "node:test";
import { Viewport } from "./viewport.ts";

function createViewport(hasEqualAspect = true): Viewport {
  const viewport = new Viewport(
    () => [1024, 512],
    () => {},
  );
  viewport.dataBounds = [-4, 4, -4, 4];
  viewport.hasEqualAspect = hasEqualAspect;
  viewport.updateRanges();
  return viewport;
}

test("equal aspect widens the bounds to the frame", () => {
  assert.deepEqual(createViewport().visibleBounds, [-8, 8, -4, 4]);
});

test("unequal aspect shows exactly the data bounds", () => {
  assert.deepEqual(createViewport(false).visibleBounds, [-4, 4, -4, 4]);
});

test("zoomAt keeps the anchor under the same pixel", () => {
  const viewport = createViewport();
  viewport.zoomAt([4, 2], 2);
  assert.deepEqual(viewport.toDataCoordinates([768, 128]), [4, 2]);
  assert.deepEqual(viewport.visibleBounds, [-2, 6, -1, 3]);
});

test("roundPoint rounds to short decimals, or to the grid", () => {
  const viewport = createViewport();
  assert.deepEqual(viewport.roundPoint([0.1 + 0.2, -1.5749]), [0.3, -1.57]);
  assert.deepEqual(viewport.roundPoint([0.6, -1.5749], true), [1, -2]);
});

test("roundPoint keeps a coordinate that is too large to round", () => {
  assert.deepEqual(createViewport().roundPoint([1e100, 1]), [1e100, 1]);
});

test("showBounds fits the given bounds and keeps one scale", () => {
  const viewport = createViewport();
  viewport.showBounds([1, 2, 0, 1]);
  assert.deepEqual(viewport.visibleBounds, [0.5, 2.5, 0, 1]);
  assert.deepEqual(viewport.toPixels([1, 1]), [256, 0]);
});
