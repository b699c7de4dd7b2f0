// A large capture is listed to its end first, and its objects are followed afterwards. Until they reach the playhead, the
// side panel would show an earlier moment as if it were this one, so it says that it waits.

import { byId, element } from "../ui/dom";
import { state, watch } from "./state";

/** The time up to which objects are followed. */
export const readUntil = () => state.summary?.unreadFrom ?? state.summary?.duration ?? 0;

export function startUnread(): void {
  const note = element("p", "", "This moment is still being read.");
  byId("tabs").after(Object.assign(note, { id: "side-unread" }));
  watch(["summary", "time"], () => {
    byId("side").classList.toggle("unread", state.time >= (state.summary?.unreadFrom ?? Number.POSITIVE_INFINITY));
  });
}
