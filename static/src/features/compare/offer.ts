// The line that offers to compare two bundles that were dropped together.

import { state, tell, watch } from "../../app/state";
import { button, byId, element } from "../../ui/dom";

const line = element("div", "message");

export function withdrawOffer(): void {
  line.hidden = true;
}

function offerComparison([first, file]: File[], accept: (file: File) => void): void {
  if (!first || !file) return;
  if (first !== state.capture?.file) {
    tell({
      kind: "notice",
      subject: file.name,
      text: `Not opened: one capture at a time, and ${first.name} came first.`,
    });
    return;
  }
  line.hidden = false;
  line.replaceChildren(
    element("p", "", "Compare this capture's answers with those in ", element("strong", "", file.name), "?"),
    button("primary", () => accept(file), "Compare"),
    button("", withdrawOffer, "Dismiss"),
  );
}

export function startOffer(accept: (file: File) => void): void {
  line.id = "compare-offer";
  byId("messages").after(line);
  watch(["capture"], withdrawOffer);
  watch(["droppedBundles"], () => offerComparison(state.droppedBundles, accept));
}
