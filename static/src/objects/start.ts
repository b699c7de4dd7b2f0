export function startObjects(): void {}
