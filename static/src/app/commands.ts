// What the command palette offers. Each feature adds its own.

export interface Command {
  name: string;
  run: () => void;
  /** The keys that do the same, with spaces between. */
  keys?: string;
  /** By default a command needs an open capture, and nothing else. */
  available?: () => boolean;
  withoutCapture?: boolean;
}

export const commands: Command[] = [];

export function addCommand(command: Command): void {
  commands.push(command);
}

export const CONTROL = /Mac|iP/.test(navigator.platform) ? "⌘" : "Ctrl";
