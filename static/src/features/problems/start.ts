// The side panel's Problems tab: what `brickshark audit` and `brickshark check` find.

import { selectRecord } from "../../app/actions";
import { addCommand } from "../../app/commands";
import { moment } from "../../app/moments";
import { state } from "../../app/state";
import { addTab } from "../../app/tabs";
import { NONE, type Problem } from "../../engine/protocol";
import { button, element } from "../../ui/dom";
import { count, plural } from "../../ui/format";
import { redraw } from "../../ui/redraw";
import { checkbox, Feed, feedLine } from "../events/feed";
import { startConnections } from "./connections";

export function startProblems(): void {
  const showConnections = startConnections();
  const open = Object.assign(button("", showConnections, "Connections"), { id: "show-connections" });
  const routineText = element("span", "", "Routine notes");
  const routine = checkbox(routineText, () => feed.restart());
  routine.label.title = "Odd things that normal traffic is full of, such as an update before its construction";
  const unjudged = Object.assign(element("div", ""), { id: "unjudged" });
  let summary = "";

  const feed: Feed<Problem> = new Feed({
    isShown: () => state.tab === "problems",
    async ask(capture, part) {
      const answer = await capture.ask("problems", { ...part, routine: routine.box.checked });
      const { done, unexplained, errors, notes, routines, connections, failed } = answer;
      const tally = [plural(errors, "error"), plural(notes, "note")];
      if (unexplained > 0) tally.unshift(`${count(unexplained)} unexplained`);
      summary = unexplained + errors + notes === 0 ? "No problems found" : tally.join(", ");
      unjudged.replaceChildren(...answer.unjudged.map((sentence) => element("p", "", sentence)));
      routineText.textContent = done ? plural(routines, "routine note") : "Routine notes";
      redraw(open, () => {
        open.replaceChildren(done ? plural(connections, "connection") : "Connections");
        if (failed > 0) open.append(", ", element("span", "failed", `${count(failed)} failed`));
      });
      return answer;
    },
    line: ({ record, seconds, severity, rule, message }) =>
      feedLine(
        { error: "failed", unexplained: "unexplained", note: "" }[severity],
        () => record !== NONE && selectRecord(record, seconds),
        element(
          "span",
          "about",
          element("time", "", moment(seconds, 1)),
          element("span", "kind", `${severity} · ${rule}`),
        ),
        message,
      ),
    describe: () => summary,
  });

  const panel = element(
    "div",
    "feed-panel",
    element("div", "feed-header", open, routine.label),
    feed.list,
    unjudged,
    feed.footer,
  );
  addTab("problems", "Problems", Object.assign(panel, { id: "problems" }));
  addCommand({ name: "Show connections: states, timings and failed logins", run: showConnections });
}
