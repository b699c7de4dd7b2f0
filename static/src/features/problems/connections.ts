// The connection view: each connection's states and timings as a ladder between client and server.

import { selectRecord } from "../../app/actions";
import { moment, roughly } from "../../app/moments";
import { watch } from "../../app/state";
import type { Connection, GameRoute, GameStep } from "../../engine/protocol";
import { button, element } from "../../ui/dom";
import { plural, shortName } from "../../ui/format";
import { checkbox, Feed, feedLine, walkWithArrows } from "../events/feed";

const took = (seconds: number) => (seconds < 1 ? `+${Math.round(seconds * 1000)} ms` : `+${seconds.toFixed(1)} s`);

/** All of a player's connections, with the one that is shown marked. */
function story({ who, connections, story: lines }: GameRoute, shown: number): HTMLElement[] {
  const items = lines.map((line, n) => element("li", connections[n] === shown ? "shown" : "", line));
  return [element("h3", "story", `All connections of ${who}`), element("ol", "story", ...items)];
}

/** Returns the function that opens it. */
export function startConnections(): () => void {
  const dialog = Object.assign(element("dialog", "sheet"), { id: "connections", ariaLabel: "Connections" });
  const ladder = element("section", "ladder");
  const troubled = checkbox("Only those with trouble", () => feed.restart());

  function rung(step: GameStep, before?: GameStep): HTMLElement {
    const line = button(
      "rung",
      () => {
        dialog.close();
        selectRecord(step.i, step.seconds);
      },
      element("time", "", moment(step.seconds)),
      element("span", "took", before ? roughly(took(step.seconds - before.seconds)) : ""),
      element("span", `arrow ${step.fromClient ? "up" : "down"}`, shortName(step.packet)),
      element(
        "span",
        "reached",
        step.inferred ? `${step.state} (inferred)` : step.state,
        element("span", "failed", step.remark ? ` ${step.remark}` : ""),
        element("span", "meaning", step.meaning ? ` ${step.meaning}` : ""),
      ),
    );
    line.title = `From the ${step.fromClient ? "client" : "server"}. Go to record ${step.i}`;
    line.tabIndex = before ? -1 : 0;
    return line;
  }

  function show({ number, who, server, outcome, failed, steps, player }: Connection): void {
    const rungs = element("div", "rungs", ...steps.map((step, i) => rung(step, steps[i - 1])));
    walkWithArrows(rungs);
    const ends = element("span", "ends", element("span", "", "Client"), element("span", "", "Server"));
    ladder.replaceChildren(
      element("h3", "", `${who}, ${server}`),
      element("p", failed ? "failed" : "", outcome),
      element("div", "rung heading", element("span", "", "Time"), element("span", "took", "After"), ends, "State"),
      rungs,
      ...(player && player.story.length > 1 ? story(player, number) : []),
    );
  }

  const feed: Feed<Connection> = new Feed({
    isShown: () => dialog.open,
    ask: (capture, part) => capture.ask("connections", { ...part, troubled: troubled.box.checked }),
    line(connection) {
      const { number, who, server, outcome, failed, errors } = connection;
      const line = feedLine(
        failed || errors > 0 ? "failed" : "",
        () => show(connection),
        element("span", "about", element("span", "kind", `${number}. ${who}, ${server}`)),
        errors > 0 ? `${outcome} ${plural(errors, "error")}.` : outcome,
      );
      line.onfocus = () => line.click();
      return line;
    },
    describe: (total) => plural(total, "connection"),
  });
  // A new list starts at its first connection with trouble, which is what people come for.
  new MutationObserver(() => {
    if (feed.list.querySelector("[aria-current]")) return;
    ladder.replaceChildren();
    const first = feed.list.querySelector<HTMLElement>(".failed") ?? feed.list.querySelector("button");
    if (document.activeElement === troubled.box) first?.click();
    else first?.focus();
  }).observe(feed.list, { childList: true });

  const close = button("", () => dialog.close(), "Close");
  dialog.append(
    element("header", "", element("h2", "", "Connections"), troubled.label, close),
    element("div", "halves", element("div", "feed-panel", feed.list, feed.footer), ladder),
  );
  close.autofocus = true;
  document.body.append(dialog);
  watch(["capture"], () => dialog.close());
  return () => {
    dialog.showModal();
    feed.focus();
    feed.refresh();
  };
}
