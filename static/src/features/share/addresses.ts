// Reading the address that the user types for a public copy of the page.

const THIS_COMPUTER = /^(localhost\.?|.*\.localhost\.?|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/;
const PRIVATE_ADDRESS = /^((10\.\d+|172\.(1[6-9]|2\d|3[01])|192\.168|169\.254)\.\d+\.\d+$|\[(f[cd]..|fe[89ab].):)/;
const PRIVATE_NAME = /^([^.[]+|.*\.(local|lan|home|internal|home\.arpa))\.?$/;
const NUMERIC = /^([\d.]+|\[.*\])$/;

/** For an address that was typed without one. Numeric and private hosts seldom have a certificate. */
function likelyProtocol(typed: string, page: URL): string {
  if (!URL.canParse(`http://${typed}`)) return "https:";
  const { host, hostname, port } = new URL(`http://${typed}`);
  if (host === page.host) return page.protocol;
  if (/^[^/?#]*:80([/?#]|$)/.test(typed)) return "http:";
  const isPlain = [THIS_COMPUTER, PRIVATE_NAME, NUMERIC].some((kind) => kind.test(hostname));
  return isPlain && !["443", "8443"].includes(port) ? "http:" : "https:";
}

/** Null if what was typed is no web address. */
export function parseBase(text: string, page: URL): URL | null {
  const typed = text.trim() || page.href;
  const address = /^[a-z][a-z\d+.-]*:(?!\d)/i.test(typed) ? typed : `${likelyProtocol(typed, page)}//${typed}`;
  if (/\s/.test(typed) || !URL.canParse(address)) return null;
  const url = new URL(address);
  return /^https?:$/.test(url.protocol) ? new URL(url.origin + url.pathname) : null;
}

export function warningAbout(base: URL | null): string {
  const hostname = base?.hostname;
  if (!hostname) return "That is not an http or https address, so links point to this page.";
  if (THIS_COMPUTER.test(hostname))
    return `Links will say ${hostname}, which works only on this computer. Enter the address of a public Brickshark.`;
  const isPrivate = PRIVATE_ADDRESS.test(hostname) || PRIVATE_NAME.test(hostname);
  return isPrivate ? `Links will say ${hostname}, which works only on your own network.` : "";
}
