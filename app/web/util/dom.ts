export function getElement<Type extends Element = HTMLElement>(parent: ParentNode, selector: string): Type {
  const element = parent.querySelector<Type>(selector);
  if (!element) throw new Error(`No element matches ${selector}.`);
  return element;
}

/** The event's target or its nearest ancestor that matches `selector`. */
export function findTarget<Type extends Element = HTMLElement>(event: Event, selector: string): Type | null {
  return event.target instanceof Element ? event.target.closest<Type>(selector) : null;
}

/** `document.activeElement` stops at the host of the shadow root that Panel renders into. */
export function getActiveElement(node: Node): HTMLElement | null {
  const root = node.getRootNode() as Partial<DocumentOrShadowRoot>;
  return root.activeElement instanceof HTMLElement ? root.activeElement : null;
}

export function getCanvasContext(
  canvas: HTMLCanvasElement,
  settings?: CanvasRenderingContext2DSettings,
): CanvasRenderingContext2D {
  const context = canvas.getContext("2d", settings);
  if (!context) throw new Error("The canvas has no 2D context.");
  return context;
}

export function prefersReducedMotion(): boolean {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}

/** Dialogs and messages stay usable. */
export function setControlsInert(root: HTMLElement, isInert: boolean): void {
  for (const element of root.querySelectorAll<HTMLElement>("header, main")) element.inert = isInert;
}
