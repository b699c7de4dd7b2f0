// The bar, the messages, the drop zone, and which screen is shown.

import { DEMOS } from "../engine/protocol";
import { button, byId, element } from "../ui/dom";
import { dateAndTime, elapsed, plural } from "../ui/format";
import { redraw, watchPresses } from "../ui/redraw";
import { readDrop, sortFolder } from "./folders";
import { dateAt, roughly } from "./moments";
import { closeCapture, openDemo, openDrop } from "./opening";
import { type Message, state, update, watch } from "./state";

function pageState(): string {
  if (state.activity) return "loading";
  if (state.messages.some(({ kind }) => kind === "error")) return "error";
  return state.capture || gameDataDropped ? "ready" : "empty";
}

// Game data that is merely remembered leaves the page empty.
let gameDataDropped = false;

function showBar(): void {
  const { capture, summary, activity } = state;
  byId("welcome").hidden = capture !== null;
  byId("workspace").hidden = byId("close").hidden = capture === null;
  byId("file-name").textContent = capture?.name ?? "";
  document.title = capture ? `${capture.name} · Brickshark` : "Brickshark";
  byId("times-badge").hidden = !summary?.inventedTimes;
  byId("times-badge").textContent = summary?.estimatedTimes ? "Times are estimated" : "Times are invented";
  byId("clip-badge").hidden = !summary?.clip;
  byId("demo-badge").hidden = !summary?.demo;

  byId("workspace").classList.toggle("estimated-times", summary?.estimatedTimes === true);
  byId("workspace").classList.toggle("model-only", summary?.model === true);
  const facts =
    summary && !summary.model
      ? [
          summary.sceneClip ? "no packets" : plural(summary.records, "record"),
          roughly(elapsed(summary.duration, summary.duration < 10 ? 1 : 0)),
        ]
      : [];
  const start = dateAt(0);
  if (summary?.records && !summary.clip && !Number.isNaN(start.getTime())) {
    facts.push(dateAndTime(start));
  }
  if (summary?.lostPackets) facts.push(`${plural(summary.lostPackets, "packet")} lost`);
  byId("file-facts").textContent = facts.join(" · ");

  const progress = summary && !summary.done ? summary.progress : null;
  byId("activity").textContent =
    activity && `${activity}…${progress === null ? "" : ` ${Math.floor(progress * 100)}%`}`;
  byId("progress").classList.toggle("unknown", progress === null);
  byId("progress").style.width = progress === null ? "" : `${progress * 100}%`;
}

function messageLine(message: Message): HTMLElement {
  const dismiss = () => update({ messages: state.messages.filter((other) => other !== message) });
  const text = element("p", "", element("strong", "", message.subject && `${message.subject}: `), message.text);
  const line = element("div", `message ${message.kind}`, text, button("", dismiss, "Dismiss"));
  if (message.wayOn) text.after(button("primary", message.wayOn.run, message.wayOn.label));
  if (message.kind === "error") line.role = "alert";
  return line;
}

function acceptDrops(): void {
  const input = byId<HTMLInputElement>("files");
  input.onchange = () => {
    if (input.files?.length) openDrop({ files: [...input.files], emptyFolders: [] });
    input.value = "";
  };
  const folder = byId<HTMLInputElement>("folder");
  folder.onchange = () => {
    const files = [...(folder.files ?? [])];
    const name = files[0]?.webkitRelativePath.split("/")[0];
    if (name)
      openDrop(
        sortFolder(
          name,
          files.map((file) => ({ path: file.webkitRelativePath, file })),
        ),
      );
    folder.value = "";
  };
  for (const id of ["pick-folder", "pick-folder-too"]) byId(id).onclick = () => folder.click();
  byId("open").onclick = () => input.click();
  const hint = (on: boolean) => document.body.classList.toggle("dropping", on);
  document.ondragover = (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    hint(true);
  };
  document.ondragleave = (event) => {
    if (event.relatedTarget === null) hint(false);
  };
  document.ondrop = (event) => {
    hint(false);
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    openDrop(readDrop(event.dataTransfer));
  };
}

function demoButton({ title, link }: (typeof DEMOS)[number]): HTMLElement {
  const made = button("primary", () => openDemo(link), `${title} demo`);
  made.id = link.replace(".", "-");
  return made;
}

function showMessages(): void {
  const box = byId("messages");
  redraw(box, () => box.replaceChildren(...state.messages.map(messageLine)));
}

export function startShell(): void {
  watchPresses();
  const darkScheme = matchMedia("(prefers-color-scheme: dark)");
  darkScheme.onchange = () => update({ dark: darkScheme.matches });
  update({ dark: darkScheme.matches });
  acceptDrops();
  byId("demos").append(...DEMOS.map(demoButton));
  byId("close").onclick = closeCapture;
  watch(["capture", "summary", "activity"], showBar);
  // On a phone the demos are below the fold.
  watch(["capture"], () => scrollTo(0, 0));
  watch(["messages"], showMessages);
  watch(["gameData", "capture"], () => {
    gameDataDropped = state.activity !== "" && (state.gameData.files.length > 0 || state.gameData.client !== "");
  });
  watch(["capture", "activity", "messages"], () => {
    document.body.dataset.state = pageState();
  });
}
