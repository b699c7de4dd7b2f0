export function startFilter(): void {}
