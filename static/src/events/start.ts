export function startEvents(): void {}
