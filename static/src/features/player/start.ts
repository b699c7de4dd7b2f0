// The side panel's Player tab: what the followed player has at the playhead, and the ledger of how that came about.

import { follow, selectRecord } from "../../app/actions";
import { moment } from "../../app/moments";
import { refresher, sentence, state, watch } from "../../app/state";
import { addTab } from "../../app/tabs";
import type { PlayerState, ProgressLedgerLine, ProgressSheet } from "../../engine/protocol";
import { button, element } from "../../ui/dom";
import { count } from "../../ui/format";
import { redraw } from "../../ui/redraw";
import { Feed, feedLine } from "../events/feed";
import { drawSheet } from "./sheet";

const isInFront = () => state.tab === "player";

function ledgerLine({ i, seconds, kind, text, coins, balance }: ProgressLedgerLine): HTMLElement {
  const after = Object.assign(element("span", "balance", coins !== 0 && balance !== null ? count(balance) : ""), {
    title: "Coins afterwards",
  });
  const time = element("time", "", moment(seconds, 1));
  const made = feedLine(`timed ${kind}`, () => selectRecord(i, seconds), time, element("span", "text", text), after);
  made.dataset.seconds = String(seconds);
  made.classList.toggle("future", seconds > state.time);
  return made;
}

function playerMenu() {
  const menu = Object.assign(element("select", ""), { id: "player-choice", ariaLabel: "Player" });
  menu.onchange = () => follow(Number(menu.value));
  let listed = "";
  function show({ players, player }: PlayerState): void {
    if (listed !== JSON.stringify(players)) {
      listed = JSON.stringify(players);
      menu.replaceChildren(...players.map(({ number, name }) => new Option(name, String(number))));
    }
    if (menu.value !== String(player)) menu.value = String(player);
  }
  return { menu, show };
}

export function startPlayer(): void {
  const players = playerMenu();
  const search = Object.assign(element("input", ""), {
    id: "player-search",
    type: "search",
    placeholder: "Search…",
    ariaLabel: "Search the player's items, missions and flags",
    autocomplete: "off",
    spellcheck: false,
  });
  const body = Object.assign(element("div", ""), { id: "player-sheet" });
  const ledger = new Feed<ProgressLedgerLine>({
    isShown: () => isInFront() && body.hidden === true,
    ask: (capture, part) => capture.ask("ledger", { ...part, player: state.follow }),
    line: ledgerLine,
    describe: (total) => (total === 1 ? "1 entry" : `${count(total)} entries`),
  });
  function showLedger(shown: boolean): void {
    body.hidden = search.hidden = shown;
    ledger.list.hidden = ledger.footer.hidden = !shown;
    toggle.ariaPressed = String(shown);
    ledger.refresh();
  }
  const toggle = Object.assign(
    button("", () => showLedger(!body.hidden), "Ledger"),
    { id: "player-ledger", title: "Each gain and loss, with its cause" },
  );
  const head = element("div", "side-head", players.menu, search, toggle);

  let sheet: ProgressSheet | null = null;
  let revision = "";
  function draw(): void {
    if (!sheet) return;
    const focused = body.contains(document.activeElement) && (document.activeElement as HTMLElement).dataset.key;
    body.replaceChildren(...drawSheet(sheet, search.value.trim().toLowerCase()));
    if (focused) body.querySelector<HTMLElement>(`[data-key="${CSS.escape(focused)}"]`)?.focus({ preventScroll: true });
  }
  function say(text: string): void {
    sheet = null;
    body.replaceChildren(element("p", "quiet", text));
  }
  search.oninput = draw;

  let { summary } = state;
  const refresh = refresher(
    async (capture) => {
      if (!isInFront()) return;
      // Other game data gives other names to the same revision.
      const shown = summary === state.summary ? revision : "";
      summary = state.summary;
      const answer = await capture.ask("player", {
        player: state.follow,
        time: state.time,
        index: state.record,
        shown,
      });
      if (capture !== state.capture) return;
      players.show(answer);
      revision = answer.revision;
      head.hidden = answer.unavailable !== "";
      if (head.hidden && answer.done) {
        showLedger(false);
        say(sentence(answer.unavailable));
      } else if (answer.sheet) {
        sheet = answer.sheet;
        redraw(body, draw);
      } else if (revision === "") {
        say(`Reading, ${Math.floor(answer.progress * 100)}%`);
      }
      if (!answer.done && state.summary?.done) refresh();
    },
    () => (revision === "" ? 0 : 120),
  );

  const tab = addTab(
    "player",
    "Player",
    Object.assign(element("div", "feed-panel", head, body, ledger.list, ledger.footer), { id: "player" }),
  );
  watch(["summary"], () => {
    tab.button.hidden = state.summary?.hasBooks === false;
    if (tab.button.hidden) tab.offer(false);
  });
  showLedger(false);
  watch(["capture"], () => {
    search.value = revision = "";
    say("");
  });
  watch(["capture", "summary", "tab", "time", "record", "follow"], refresh);
  watch(["wallClock"], draw);
  watch(["follow"], () => ledger.restart());
  watch(["time"], () => {
    for (const line of ledger.list.querySelectorAll("button")) {
      line.classList.toggle("future", Number(line.dataset.seconds) > state.time);
    }
  });
}
