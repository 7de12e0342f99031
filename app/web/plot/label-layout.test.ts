import assert from "node:assert/strict";
import { test } from "node:test";
import type { Point } from "./geometry.ts";
import { type LabelRequest, layOutLabels, listAnchorsAround, type Obstacles } from "./label-layout.ts";

const FRAME_SIZE: Point = [400, 400];

function createRequest(position: Point): LabelRequest {
  return { text: "w", color: "#000000", size: [40, 10], anchors: listAnchorsAround(position, 0), gap: 10 };
}

function layOut(positions: Point[], obstacles: Partial<Obstacles> = {}) {
  return layOutLabels(positions.map(createRequest), { paths: [], circles: [], ...obstacles }, FRAME_SIZE);
}

test("a label takes its preferred side when that is clear", () => {
  assert.deepEqual(layOut([[200, 200]])[0].center, [230, 200]);
});

test("a label moves off a line", () => {
  const path: Point[] = [
    [225, 0],
    [225, 400],
  ];
  const [{ center, isObstructed }] = layOut([[200, 200]], { paths: [path] });
  assert.ok(center[0] + 20 < 225 && !isObstructed);
});

test("a gap in a path is no obstacle", () => {
  const path: Point[] = [
    [225, 0],
    [225, 100],
    [NaN, NaN],
    [225, 300],
    [225, 400],
  ];
  assert.deepEqual(layOut([[200, 200]], { paths: [path] })[0].center, [230, 200]);
});

test("labels of one position do not overlap", () => {
  const [first, second] = layOut([
    [200, 200],
    [200, 200],
  ]).map(({ center }) => center);
  assert.ok(Math.abs(first[0] - second[0]) >= 40 || Math.abs(first[1] - second[1]) >= 10);
});

test("a label in a corner stays inside the frame", () => {
  const [x, y] = layOut([[398, 2]])[0].center;
  assert.ok(x + 20 <= 400 && y - 5 >= 0);
});

test("a label with no clear position is marked", () => {
  assert.ok(layOut([[200, 200]], { circles: [{ center: [200, 200], radius: 150 }] })[0].isObstructed);
});

test("a region's label stays on its anchor, even if that is not clear", () => {
  const request = { ...createRequest([200, 200]), gap: null };
  const obstacles: Obstacles = { paths: [], circles: [{ center: [200, 200], radius: 5 }] };
  assert.deepEqual(layOutLabels([request], obstacles, FRAME_SIZE)[0].center, [200, 200]);
});
