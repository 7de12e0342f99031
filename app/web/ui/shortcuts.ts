import type { ActionArgs, ActionDispatcher } from "../transport/client.ts";
import { getElement } from "../util/dom.ts";

const TEXT_FIELD_SELECTOR = "textarea, select, input:not([type=range], [type=checkbox])";
const KEYS_THAT_LEAVE_FIELDS = ["PageDown", "PageUp", "Escape"];

export interface ShortcutCommands {
  goTo(to: ActionArgs<"go">["to"]): void;
  toggleParts(): void;
  togglePlay(): void;
  togglePresentation(): void;
  changeSpeed(offset: number): void;
  randomizeStart(): void;
}

function isHandledByControl(control: Element, key: string): boolean {
  if (key === " ") return control.matches("button, summary, [type=checkbox]");
  return key.startsWith("Arrow") && control.matches("[type=range]");
}

export function listenToShortcuts(
  root: HTMLElement,
  target: GlobalEventHandlers,
  dispatcher: ActionDispatcher,
  commands: ShortcutCommands,
): void {
  // Where the player's controls are hidden, its keys would change a step that must stay or cannot be seen.
  const hasPlayer = () => getElement(root, ".player-controls").checkVisibility();
  const goTo = (to: ActionArgs<"go">["to"]) => hasPlayer() && commands.goTo(to);
  const togglePlay = () => hasPlayer() && commands.togglePlay();
  const shortcuts: Partial<Record<string, () => unknown>> = {
    " ": togglePlay,
    ArrowRight: () => goTo("step"),
    ArrowLeft: () => goTo("back"),
    u: () => goTo("update"),
    f: () => goTo("end"),
    r: () => dispatcher.dispatchAction("reset", {}),
    s: commands.randomizeStart,
    p: commands.togglePresentation,
    "+": () => commands.changeSpeed(1),
    "=": () => commands.changeSpeed(1),
    "-": () => commands.changeSpeed(-1),
  };
  // The keys that a presentation remote sends.
  const presentationShortcuts: typeof shortcuts = {
    ...shortcuts,
    PageDown: () => goTo("step"),
    PageUp: () => goTo("back"),
    a: commands.toggleParts,
    b: togglePlay,
    ".": togglePlay,
    Escape: commands.togglePresentation,
  };

  target.addEventListener("keydown", (event) => {
    const [focused] = event.composedPath();
    // Autofill sends a keydown without a key.
    if (!(focused instanceof Element) || !event.key) return;
    if (event.altKey || root.querySelector("dialog[open]")) return;
    const isPresenting = root.hasAttribute("data-present");
    if (focused.matches(TEXT_FIELD_SELECTOR)) {
      if (!isPresenting || !KEYS_THAT_LEAVE_FIELDS.includes(event.key)) return;
      (focused as HTMLElement).blur(); // this commits what was typed
    }
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    if (event.ctrlKey || event.metaKey) {
      if (key !== "z" && key !== "y") return;
      void dispatcher.dispatchAction(key === "y" || event.shiftKey ? "redo" : "undo", {});
    } else {
      const runShortcut = (isPresenting ? presentationShortcuts : shortcuts)[key];
      if (!runShortcut || isHandledByControl(focused, key)) return;
      runShortcut();
    }
    event.preventDefault();
  });
}
