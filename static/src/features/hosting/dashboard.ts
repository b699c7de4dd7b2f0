// Files from the page that opened or framed this one. docs/hosting.md has the protocol.

import { openDrop } from "../../app/opening";
import { tell } from "../../app/state";
import { button, element } from "../../ui/dom";
import { formatSize, plural } from "../../ui/format";
import { change } from "../library/shelf";
import { isTrusted, trust } from "../library/store";

const VERSION = 1;
const MOST_FILES = 16;

type Answer = "accepted" | "refused" | "busy" | "invalid";
type Choice = "once" | "always" | "refuse";

/** Not asked about again until a reload, so that a page cannot pester the user into agreeing. */
const refused = new Set<string>();
let asking = false;

function ask(origin: string, files: File[]): Promise<Choice> {
  const choose = (choice: Choice, label: string) => button(choice, () => dialog.close(choice), label);
  const refuse = choose("refuse", "Refuse");
  refuse.autofocus = true;
  const dialog = element(
    "dialog",
    "sheet",
    element("h2", "", `Open ${plural(files.length, "file")} from another page?`),
    element("p", "", element("strong", "", origin), " hands over:"),
    element(
      "ul",
      "",
      ...files.map(({ name, size }) =>
        element("li", "item", element("span", "name", name), element("span", "quiet", formatSize(size))),
      ),
    ),
    element(
      "p",
      "quiet",
      "That page learns your answer and nothing else. You can stop trusting a site in the library.",
    ),
    element("footer", "", refuse, choose("always", "Always trust this site"), choose("once", "Open once")),
  );
  dialog.id = "trust";
  dialog.ariaLabel = "Open files from another page?";
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      dialog.remove();
      resolve((dialog.returnValue || "refuse") as Choice);
    };
  });
}

async function choiceFor(origin: string, files: File[]): Promise<Choice> {
  asking = true;
  const choice = (await isTrusted(origin).catch(() => false)) ? "once" : await ask(origin, files);
  asking = false;
  return choice;
}

const areFiles = (files: unknown): files is File[] =>
  Array.isArray(files) && files.length > 0 && files.length <= MOST_FILES && [...files].every((f) => f instanceof File);

async function receive(origin: string, message: Record<string, unknown>): Promise<Answer> {
  const { brickshark: version, type, files } = message;
  if (version !== VERSION || type !== "open" || !areFiles(files)) return "invalid";
  if (refused.has(origin)) return "refused";
  if (asking) return "busy";
  const choice = await choiceFor(origin, files);
  if (choice === "refuse") {
    refused.add(origin);
    return "refused";
  }
  openDrop({ files, emptyFolders: [] });
  if (choice === "always") await change("Trusted this once only", trust(origin));
  return "accepted";
}

export function listenToDashboard(): void {
  const dashboard: Window | null = window.parent === window ? window.opener : window.parent;
  if (!dashboard) return;
  const send = (type: Answer | "ready", origin: string) => dashboard.postMessage({ brickshark: VERSION, type }, origin);
  window.addEventListener("message", async ({ source, origin, data }) => {
    if (source !== dashboard || data?.brickshark === undefined) return;
    if (/^https?:\/\//.test(origin)) return send(await receive(origin, data), origin);
    // Every sandboxed frame and local file is "null", so trusting one would trust them all.
    tell({ kind: "notice", subject: "", text: "A page without a web address offered a file, and was refused." });
    send("refused", "*");
  });
  send("ready", "*");
}
