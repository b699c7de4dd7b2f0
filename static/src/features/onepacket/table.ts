// Exports the filtered list for other tools.
import { addCommand } from "../../app/commands";
import { state, watch } from "../../app/state";
import { finishJob } from "../../engine/jobs";
import { button, byId, element } from "../../ui/dom";
import { plural } from "../../ui/format";
import { listedFilter } from "../filter/start";
import { isWholeInTurn } from "../follow/turns";
import { offerFile, Task } from "../share/parts";

const FORMATS = [
  ["jsonl", "JSON Lines"],
  ["csv", "CSV"],
] as const;

const about = element("p", "");
const problem = Object.assign(element("p", "problem"), { role: "alert" });
const outcome = Object.assign(element("span", "quiet"), { id: "table-count", role: "status" });
const progress = Object.assign(element("progress", ""), { ariaLabel: "Exporting" });
const save = Object.assign(element("a", "primary"), { id: "table-save" });
const dialog = Object.assign(element("dialog", "sheet"), { id: "table", ariaLabel: "Export the list" });
const task = new Task(problem);

/** The one that the dialog names. */
let filter = "";

const canExport = () => state.summary?.model === false && isWholeInTurn();

function reset(): void {
  task.stop();
  offerFile(save.id);
  outcome.textContent = problem.textContent = "";
  Object.assign(progress, { hidden: true, value: 0 });
}

function close(): void {
  dialog.close();
  reset();
}

function start(format: string): void {
  const { capture } = state;
  if (!capture) return;
  reset();
  void task.run(async (signal) => {
    const job = await capture.ask("table", { filter, format });
    const { result, file } = await finishJob(capture, job, signal, (value) => {
      Object.assign(progress, { hidden: false, value });
    });
    progress.hidden = true;
    outcome.textContent = plural(result, "record");
    offerFile(save.id, file, `${capture.name.replace(/\.\w+$/, "")}.${format}`);
    save.focus();
  });
}

function show(): void {
  filter = listedFilter().trim();
  about.replaceChildren(...(filter ? ["The records that match ", element("code", "", filter)] : ["All records."]));
  reset();
  dialog.showModal();
}

export function startTable(): void {
  const choices = FORMATS.map(([format, name]) =>
    Object.assign(
      button("", () => start(format), name),
      { id: `table-${format}` },
    ),
  );
  dialog.append(
    element("h2", "", "Export the list"),
    about,
    element(
      "p",
      "quiet",
      "Passwords and keys are left out; names, chat and addresses are not. For SQLite, run ",
      element("code", "", "brickshark table"),
      ".",
    ),
    element("div", "line", progress, save, outcome),
    problem,
    element(
      "footer",
      "",
      ...choices,
      button("close", () => dialog.close(), "Close"),
    ),
  );
  document.body.append(dialog);
  dialog.onclose = () => {
    if (!dialog.open) task.stop();
  };
  const opener = Object.assign(button("", show, "Export…"), {
    id: "show-table",
    title: "Save these rows as JSON Lines or CSV",
  });
  byId("row-count").after(opener);
  watch(["capture", "summary"], () => {
    opener.hidden = !canExport();
    if (!canExport()) close();
  });
  watch(["capture"], close);
  for (const [format, name] of FORMATS) {
    addCommand({
      name: `Export the filtered list as ${name}…`,
      available: canExport,
      run: () => {
        show();
        start(format);
      },
    });
  }
}
