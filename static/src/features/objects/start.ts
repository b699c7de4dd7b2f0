// The side panel's Objects tab: the list, or the one object that is selected anywhere.

import { pick } from "../../app/actions";
import { addCommand } from "../../app/commands";
import { state, tell, update, watch, withCapture } from "../../app/state";
import { addTab } from "../../app/tabs";
import { NONE } from "../../engine/protocol";
import { element } from "../../ui/dom";
import { objectList } from "./list";
import { objectView } from "./one";

export function startObjects(): void {
  const list = objectList((actor) => {
    show(actor);
    one.focus();
    pick({ actor });
  });
  const one = objectView(() => show(NONE));

  function show(actor: number): void {
    const hadFocus = one.box.contains(document.activeElement);
    list.box.hidden = actor !== NONE;
    one.box.hidden = actor === NONE;
    one.show(actor);
    list.refresh();
    if (hadFocus && actor === NONE) list.search.select();
  }

  function search(): void {
    update({ tab: "objects" });
    show(NONE);
    list.search.select();
  }

  const panel = Object.assign(element("div", "", list.box, one.box), { id: "objects-panel" });
  addTab("objects", "Objects", panel, () => (one.box.hidden ? list.search.select() : one.focus()));
  addCommand({ name: "Find an object", run: search });
  watch(["capture"], () => show(NONE));
  // A packet about nothing leaves the object on show, and so does anything while a search is being typed.
  watch(["actor"], () => {
    if (state.actor !== NONE && document.activeElement !== list.search) show(state.actor);
  });
  watch(["object"], () => {
    const id = state.object;
    if (!id) return;
    void withCapture(async (capture) => {
      // Cleared, so that a second click on the same ID counts.
      update({ object: "" });
      const actor = await capture.ask("findObject", { id, time: state.time, index: state.record });
      if (actor === NONE)
        return tell({ kind: "notice", subject: "", text: `Object ${id} is in no world of this capture.` });
      update({ tab: "objects", actor });
      show(actor);
    });
  });
}
