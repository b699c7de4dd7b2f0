// Where copied links point: this page, or a public copy of it that the user names.
import { byId } from "../dom";

const KEY = "brickshark.v1.publicBase";
const LOCAL = /^(localhost\.?|.*\.localhost\.?|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/;

const input = byId<HTMLInputElement>("share-base");
const here = () => location.origin + location.pathname;

/** Null if what was typed is no web address. */
function base(): URL | null {
  const typed = input.value.trim() || here();
  const address = /^[a-z][a-z\d+.-]*:(?!\d)/i.test(typed) ? typed : `https://${typed}`;
  if (/\s/.test(typed) || !URL.canParse(address)) return null;
  const url = new URL(address);
  return /^https?:$/.test(url.protocol) ? new URL(url.origin + url.pathname) : null;
}

/** A link to a hosted capture goes on naming its files, which the address does while that capture is open. */
export function linkTo(fragment: string, withHostedFiles: boolean): string {
  const link = base() ?? new URL(here());
  const hosted = withHostedFiles ? new URLSearchParams(location.search).getAll("open") : [];
  for (const path of hosted) link.searchParams.append("open", path);
  return `${link.href}#${fragment}`;
}

function warning(): string {
  const url = base();
  if (!url) return "That is not an http or https address, so links point to this page.";
  if (!LOCAL.test(url.hostname)) return "";
  return `Links will say ${url.hostname}, which works only on this computer. Enter the address of a public Brickshark.`;
}

/** Call as the dialog opens, since another tab or the library may have changed what is stored. */
export function restoreBase(): void {
  try {
    input.value = localStorage.getItem(KEY) ?? "";
  } catch {
    // Without storage, what was typed lasts until a reload.
  }
  byId("base-warning").textContent = warning();
}

export function startBase(onChange: () => void): void {
  input.placeholder = here();
  input.oninput = () => {
    let text = warning();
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
