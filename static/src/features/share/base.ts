// Where copied links point: this page, or a public copy of it that the user names.

import { byId } from "../../ui/dom";
import { hostedPaths, sitePath } from "../hosting/hosted";
import { parseBase, warningAbout } from "./addresses";

const KEY = "brickshark.v1.publicBase";

const input = byId<HTMLInputElement>("share-base");
const here = () => location.origin + location.pathname;
const base = () => parseBase(input.value, new URL(here()));

/** The hosted files of the capture on screen, as a link names them. A page of another origin can open none of them. */
export function linkedPaths(): string[] {
  const url = base();
  if (!url || url.href === here()) return hostedPaths();
  return url.origin === location.origin ? hostedPaths().map(sitePath) : [];
}

export function linkTo(fragment: string, withHostedFiles: boolean): string {
  const link = base() ?? new URL(here());
  for (const path of withHostedFiles ? linkedPaths() : []) link.searchParams.append("open", path);
  return `${link.href}#${fragment}`;
}

/** Call as the dialog opens, since another tab or the library may have changed what is stored. */
export function restoreBase(): void {
  try {
    input.value = localStorage.getItem(KEY) ?? "";
  } catch {
    // Without storage, what was typed lasts until a reload.
  }
  byId("base-warning").textContent = warningAbout(base());
}

export function startBase(onChange: () => void): void {
  input.placeholder = here();
  input.oninput = () => {
    let text = warningAbout(base());
    try {
      if (input.value.trim()) localStorage.setItem(KEY, input.value);
      else localStorage.removeItem(KEY);
    } catch {
      text ||= "This browser will not remember the address.";
    }
    byId("base-warning").textContent = text;
    onChange();
  };
}
