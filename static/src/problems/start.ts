export function startProblems(): void {}
