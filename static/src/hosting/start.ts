export function startHosting(): void {}
