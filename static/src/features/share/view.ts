import { moment } from "../../app/moments";
import { state } from "../../app/state";
import { DEMOS } from "../../engine/protocol";
import { byId } from "../../ui/dom";
import { plural } from "../../ui/format";
import { hostedPaths } from "../hosting/hosted";
import { viewNow } from "../links/view";
import { linkedPaths, linkTo } from "./base";
import { isChecked, showLink, Task } from "./parts";

const task = new Task(byId("view-problem"));

function needs(fragment: string): string {
  const keys = new URLSearchParams(fragment);
  if (keys.has("clip")) return "It carries this clip, so it needs no file.";
  if (DEMOS.some(({ link }) => link === keys.get("c"))) return "It opens the demo, which needs no file.";
  if (linkedPaths().length > 0) return "It names the hosted files, and opens them.";
  if (hostedPaths().length > 0)
    return "The site that it points to cannot open files hosted here, so whoever opens it is asked for the same file.";
  if (state.capture?.followed)
    return "It holds no packets: whoever opens it is asked for the same file, as it is now or longer.";
  return "It holds no packets: whoever opens it is asked for the same file.";
}

function show(): void {
  showLink("view", "");
  void task.run(async (signal) => {
    const made = await state.capture?.ask("viewLink", viewNow());
    if (!made || signal.aborted) return;
    const link = linkTo(isChecked("view-filter") ? made.whole : made.fragment, true);
    showLink("view", link);
    byId("view-about").textContent =
      `A link to ${moment(state.time)}, with the selection, filter, camera, followed player and layers. ${needs(made.fragment)}`;
    byId("view-length").textContent = [plural(link.length, "character"), ...made.omissions].join(" · ");
    byId("view-filter-choice").hidden = made.whole === made.fragment;
    byId("view-filter-text").textContent = state.filter;
  });
}

export function startViewPart() {
  byId("view-filter").onchange = show;
  return { show, stop: () => task.stop() };
}
