import { duration } from "../../app/actions";
import { state, watch } from "../../app/state";
import { finishJob } from "../../engine/jobs";
import { NONE } from "../../engine/protocol";
import type { Capture } from "../../engine/workers";
import { byId, element } from "../../ui/dom";
import { isChecked, offerFile, Task } from "./parts";
import { RangeFields } from "./range";

const task = new Task(byId("export-problem"));
const range = new RangeFields(byId("export-range"), forgetResult);
const character = byId<HTMLSelectElement>("export-character");
const progress = byId<HTMLProgressElement>("export-progress");
let preparedFor: Capture | null = null;
/** A followed capture can have grown by the next time that the choices are shown. */
let preparedDuration = 0;

/** What is offered always matches the choices on screen. */
function forgetResult(): void {
  offerFile("export-save");
  byId("export-summary").replaceChildren();
  byId<HTMLInputElement>("export-commands").disabled = !isChecked("export-anonymised");
}

function showRunning(running: boolean): void {
  byId<HTMLFieldSetElement>("export-choices").disabled = byId("export-start").hidden = running;
  progress.hidden = byId("export-cancel").hidden = !running;
  progress.value = 0;
}

async function start(): Promise<void> {
  forgetResult();
  showRunning(true);
  byId("export-cancel").focus();
  await task.run(async (signal) => {
    const { capture } = state;
    if (!capture) return;
    const anonymise = isChecked("export-anonymised");
    const job = await capture.ask("export", {
      ...range.read(),
      player: Number(character.value),
      anonymise,
      keepCommands: anonymise && isChecked("export-commands"),
    });
    const { result, file } = await finishJob(capture, job, signal, (done) => {
      progress.value = done;
    });
    byId("export-summary").replaceChildren(...result.map((text) => element("li", "", text)));
    // A capture's file name often holds a character's.
    offerFile(
      "export-save",
      file,
      `${anonymise ? "anonymised" : `${capture.name.replace(/\.\w+$/, "")}.portable`}.bundle`,
    );
  });
  showRunning(false);
  byId(byId("export-save").hidden ? "export-start" : "export-save").focus();
}

function show(): void {
  const { capture } = state;
  range.refresh();
  if (capture === preparedFor && duration() === preparedDuration) return;
  preparedFor = capture;
  preparedDuration = duration();
  forgetResult();
  range.set(0, duration());
  character.replaceChildren(new Option("Everyone", String(NONE)));
  void task.run(async () => {
    const players = (await capture?.ask("characters", {})) ?? [];
    character.append(...players.map(({ name, number }) => new Option(name, String(number))));
  });
}

export function startExportPart() {
  byId("export-choices").onchange = forgetResult;
  byId("export-start").onclick = start;
  byId("export-cancel").onclick = () => task.stop();
  watch(["capture", "gameData"], () => {
    preparedFor = null;
    forgetResult();
  });
  return { show, stop: () => task.stop() };
}
