// What a character has at the playhead. Each line leads to the packet that set it.

import { selectRecord } from "../../app/actions";
import { moment } from "../../app/moments";
import { state } from "../../app/state";
import type {
  ProgressBag,
  ProgressItem,
  ProgressLastValue,
  ProgressMission,
  ProgressPart,
  ProgressSheet,
  ProgressSource,
  ProgressTask,
  ProgressUnlock,
} from "../../engine/protocol";
import { button, element } from "../../ui/dom";
import { count } from "../../ui/format";

/** The sections that the user has opened or closed, by title. */
const unfolded = new Map<string, boolean>();

/** A longer section starts folded, so that those below it are in reach. */
const LONGEST_OPEN = 20;

const numberOr = (value: number | null, unknown: string) => (value === null ? unknown : count(value));

function line(key: string, name: string, value: string, source: ProgressSource | null, about = ""): HTMLElement {
  const cells = [element("span", "name", name), element("span", "value", value)];
  if (!source) return element("div", "sheet-line", ...cells, element("time", ""));
  const go = () => selectRecord(source.i, source.seconds);
  const made = button("sheet-line", go, ...cells, element("time", "", moment(source.seconds, 1)));
  made.classList.toggle("outdated", source.outdated === true);
  made.dataset.key = key;
  const doubt = source.outdated ? "It may be outdated: packets are missing." : "";
  made.title = [about, `Go to packet ${source.i}, which set it.`, doubt].filter(Boolean).join("\n");
  return made;
}

function numberLine(name: string, last: ProgressLastValue | null): HTMLElement {
  if (!last) return line(name, name, "unknown", null);
  return line(name, name, last.outdated ? `unknown, was ${count(last.value)}` : count(last.value), last);
}

const templateOf = (lot: number) => `${state.summary?.template} ${lot}`;

function itemLine(item: ProgressItem): HTMLElement {
  const amount = `× ${numberOr(item.count, "?")}`;
  const worn = item.count === 1 ? "equipped" : `equipped · ${amount}`;
  const value = item.equipped ? worn : amount;
  return line(`item ${item.id}`, item.name, value, item, `${templateOf(item.lot)}, slot ${item.slot}, ID ${item.id}`);
}

function taskLine(mission: ProgressMission, { number, text, progress, target, source }: ProgressTask): HTMLElement {
  const value = numberOr(progress, "?") + (target === null ? "" : ` of ${count(target)}`);
  const made = line(`task ${mission.id} ${number}`, text, value, source);
  made.classList.add("task");
  return made;
}

function missionLines(mission: ProgressMission): HTMLElement[] {
  const times = mission.completions !== null && mission.completions > (mission.state === "complete" ? 1 : 0);
  const value = mission.state + (times ? ` · done ${mission.completions}×` : "");
  const head = line(`mission ${mission.id}`, mission.name, value, mission, `ID ${mission.id}`);
  return [head, ...mission.tasks.map((task) => taskLine(mission, task))];
}

const unlockLine = (unlock: ProgressUnlock) => line(unlock.name, unlock.name, "", unlock, `ID ${unlock.id}`);

/** Only an open section has its lines made. A search opens those that it finds something in. */
class Sections {
  readonly all: HTMLElement[] = [];

  constructor(
    private readonly sheet: ProgressSheet,
    private readonly search: string,
  ) {}

  add<Thing>(
    title: string,
    part: ProgressPart | null,
    things: Thing[],
    how: {
      lines(thing: Thing): HTMLElement | HTMLElement[];
      words(thing: Thing): string;
      open?: boolean;
      of?: number | null;
    },
  ): void {
    const found = things.filter((thing) => how.words(thing).toLowerCase().includes(this.search));
    if (this.search && found.length === 0) return;
    const tally = this.search ? `${found.length} found` : this.tally(part, things.length, how.of ?? null);
    const summary = element("summary", "", title, element("span", "", tally));
    summary.dataset.key = title;
    const box = element("details", things.length === 0 ? "empty" : "", summary);
    const fill = () => box.append(...found.flatMap(how.lines));
    box.open = this.search !== "" || (unfolded.get(title) ?? (how.open === true && things.length <= LONGEST_OPEN));
    if (box.open) fill();
    summary.onclick = () => {
      if (!this.search) unfolded.set(title, !box.open);
      if (box.children.length === 1) fill();
    };
    this.all.push(box);
  }

  private tally(part: ProgressPart | null, total: number, size: number | null): string {
    if (part && this.sheet.unknown.includes(part)) return total === 0 ? "unknown" : `${count(total)} known`;
    if (size !== null) return `${count(total)} of ${count(size)} slots`;
    return total === 0 ? "none" : count(total);
  }
}

function addBags(sections: Sections, sheet: ProgressSheet): void {
  const itemsOf = (bag: ProgressBag) => sheet.items.filter((item) => item.inventory === bag.inventory);
  const how = { lines: itemLine, words: (item: ProgressItem) => `${item.name} ${item.lot} ${item.id}` };
  const shown = sheet.bags.filter((bag, place) => place === 0 || itemsOf(bag).length > 0);
  if (shown.length === 0) sections.add("Bags", "items", [], how);
  for (const bag of shown)
    sections.add(bag.name, "items", itemsOf(bag), { ...how, open: bag === shown[0], of: bag.size });
}

function addMissions(sections: Sections, { missions }: ProgressSheet): void {
  const words = (mission: ProgressMission) =>
    [mission.name, mission.id, ...mission.tasks.map(({ text }) => text)].join(" ");
  const add = (title: string, achievement: boolean, complete: boolean) => {
    const some = missions.filter(
      (m) => (m.achievement === true) === achievement && (m.state === "complete") === complete,
    );
    const isFirst = !achievement && !complete;
    if (some.length > 0 || isFirst)
      sections.add(title, "missions", some, { lines: missionLines, words, open: isFirst });
  };
  const areTold = missions.length === 0 || missions.some(({ achievement }) => achievement !== null);
  add(areTold ? "Missions" : "Missions or achievements", false, false);
  add("Achievements under way", true, false);
  add(areTold ? "Completed missions" : "Completed", false, true);
  add("Completed achievements", true, true);
}

/** search is in lower case. */
export function drawSheet(sheet: ProgressSheet, search: string): HTMLElement[] {
  const sections = new Sections(sheet, search);
  if (sheet.unexplained.length > 0) {
    sections.add("Not explained by the capture", null, sheet.unexplained, {
      lines: (entry) => line(entry.text, entry.text.replace(/^[^:]*: /, ""), "", entry),
      words: ({ text }) => text,
      open: true,
    });
    sections.all[0]?.classList.add("unexplained");
  }
  sections.add("Equipment", "equipment", sheet.equipment, {
    lines: (worn) => line(`worn ${worn.id}`, worn.name, "", worn, `${templateOf(worn.lot)}, ID ${worn.id}`),
    words: (worn) => `${worn.name} ${worn.lot}`,
    open: true,
  });
  addBags(sections, sheet);
  addMissions(sections, sheet);
  const unlocks = { lines: unlockLine, words: (unlock: ProgressUnlock) => `${unlock.name} ${unlock.id}` };
  sections.add("Flags", "flags", sheet.flags, unlocks);
  sections.add("Emotes", "emotes", sheet.emotes, unlocks);
  if (search) return sections.all.length > 0 ? sections.all : [element("p", "quiet", "Nothing known has those words.")];

  const { coins, level, score } = sheet.sources;
  return [
    numberLine("Coins", coins),
    numberLine("Level", level),
    numberLine(sheet.scoreName, score),
    ...sheet.notes.map((note) => element("p", "", note)),
    ...sections.all,
  ];
}
