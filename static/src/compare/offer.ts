// The line that offers to compare two bundles that were dropped together.
import { button, byId, element } from "../dom";
import { watch } from "../state";

const line = element("div", "message");
let accept: (file: File) => void;

export function offerComparison(file: File | undefined): void {
  line.hidden = !file;
  if (!file) return;
  const withdraw = () => offerComparison(undefined);
  const compare = () => {
    withdraw();
    accept(file);
  };
  line.replaceChildren(
    element("p", "", "Compare this capture's answers with those in ", element("strong", "", file.name), "?"),
    button("primary", compare, "Compare"),
    button("", withdraw, "Dismiss"),
  );
}

export function startOffer(onAccept: (file: File) => void): void {
  accept = onAccept;
  line.id = "compare-offer";
  byId("messages").after(line);
  watch(["capture"], () => offerComparison(undefined));
}
