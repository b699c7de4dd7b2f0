// What the command palette offers. Each feature adds its own.

export interface Command {
  name: string;
  run: () => void;
  /** By default a command needs an open capture, and nothing else. */
  available?: () => boolean;
  withoutCapture?: boolean;
}

export const commands: Command[] = [];

export function addCommand(command: Command): void {
  commands.push(command);
}
