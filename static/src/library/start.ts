export function startLibrary(): void {}
export function showLibrary(): void {}
export function addBookmark(): void {}
