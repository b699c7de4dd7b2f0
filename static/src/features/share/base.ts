// Where copied links point: this page, or a public copy of it that the user names.
import { byId } from "../../ui/dom";
import { hostedPaths, sitePath } from "../hosting/hosted";

const KEY = "brickshark.v1.publicBase";
const THIS_COMPUTER = /^(localhost\.?|.*\.localhost\.?|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/;
const PRIVATE_ADDRESS = /^((10\.\d+|172\.(1[6-9]|2\d|3[01])|192\.168|169\.254)\.\d+\.\d+$|\[(f[cd]..|fe[89ab].):)/;
const PRIVATE_NAME = /^([^.[]+|.*\.(local|lan|home|internal|home\.arpa))\.?$/;
const NUMERIC = /^([\d.]+|\[.*\])$/;

const input = byId<HTMLInputElement>("share-base");
const here = () => location.origin + location.pathname;

/** For an address that was typed without one. Numeric and private hosts seldom have a certificate. */
function likelyProtocol(typed: string): string {
  if (!URL.canParse(`http://${typed}`)) return "https:";
  const { host, hostname, port } = new URL(`http://${typed}`);
  if (host === location.host) return location.protocol;
  if (/^[^/?#]*:80([/?#]|$)/.test(typed)) return "http:";
  const isPlain = [THIS_COMPUTER, PRIVATE_NAME, NUMERIC].some((kind) => kind.test(hostname));
  return isPlain && !["443", "8443"].includes(port) ? "http:" : "https:";
}

/** Null if what was typed is no web address. */
function base(): URL | null {
  const typed = input.value.trim() || here();
  const address = /^[a-z][a-z\d+.-]*:(?!\d)/i.test(typed) ? typed : `${likelyProtocol(typed)}//${typed}`;
  if (/\s/.test(typed) || !URL.canParse(address)) return null;
  const url = new URL(address);
  return /^https?:$/.test(url.protocol) ? new URL(url.origin + url.pathname) : null;
}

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

function warning(): string {
  const hostname = base()?.hostname;
  if (!hostname) return "That is not an http or https address, so links point to this page.";
  if (THIS_COMPUTER.test(hostname))
    return `Links will say ${hostname}, which works only on this computer. Enter the address of a public Brickshark.`;
  const isPrivate = PRIVATE_ADDRESS.test(hostname) || PRIVATE_NAME.test(hostname);
  return isPrivate ? `Links will say ${hostname}, which works only on your own network.` : "";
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
