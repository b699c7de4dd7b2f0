export function startStats(): void {}
