package progress

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"sort"

	"brickshark/decode/lego/gamedata"
	"brickshark/decode/sorting"
	"brickshark/viewer/progress"
	"brickshark/world3d"
)

func (b *Books) characterOf(player *world3d.Player) *character {
	if c := b.characters[player.Character]; c != nil {
		return c
	}
	return newCharacter()
}

// Revision is the last record that may have changed the sheet, or -1.
func (b *Books) Revision(player *world3d.Player, records int) int {
	if f, found := b.characterOf(player).revisions.before(records); found {
		return f.index
	}
	return -1
}

// Sheet is a player's state after the first records of the capture.
func (b *Books) Sheet(player *world3d.Player, records int) progress.Sheet {
	c := b.characterOf(player)
	s := c.stays[max(sort.Search(len(c.stays), func(n int) bool { return c.stays[n].start >= records })-1, 0)]
	sheet := b.sheetOf(s, records)
	sheet.Character, sheet.Name = player.Character, player.Label()
	sheet.Notes = b.notes(player, c, s, records)
	sheet.Unexplained = []progress.LedgerLine{}
	for _, d := range c.deals {
		if d.kind == progress.Unexplained && d.index < records {
			sheet.Unexplained = append(sheet.Unexplained, b.entry(d))
		}
	}
	return sheet
}

func (b *Books) notes(player *world3d.Player, c *character, s *stay, records int) []string {
	notes := []string{}
	isLater := func(other *stay) bool { return other.saved && other.start >= records }
	switch later := slices.IndexFunc(c.stays, isLater); {
	case s.saved:
	case later >= 0:
		notes = append(notes, fmt.Sprintf("Their save has not arrived yet. It comes with packet %d, as they enter a world.", c.stays[later].start))
	case !player.Captured:
		notes = append(notes, "Only what others saw of this player is known, as they last saw it. A capture of the player's own connection would have the rest.")
	default:
		notes = append(notes, "The capture has no save of this character, so only what its packets mention is known. "+
			"A save comes with each entry into a world, and clips leave it out.")
	}
	if loss, lost := s.losses.before(records); lost {
		notes = append(notes, fmt.Sprintf("At packet %d %s. What was known before may be outdated, until the next save.", loss.index, loss.value))
	}
	if len(b.tables.ObjectNames) == 0 && len(s.stacks)+len(s.worn) > 0 {
		notes = append(notes, "Items go by number without the game's database or the client's locale.xml.")
	}
	switch {
	case len(s.missions) == 0:
	case b.tables.Unfinished:
		notes = append(notes, "Tasks, and which missions are achievements, are not known until the rest of the game's database is read.")
	case len(b.tables.Missions.Rows()) == 0:
		notes = append(notes, "Tasks, and which missions are achievements, need a CDServer.sqlite or cdclient.fdb with the tables Missions and MissionTasks. "+
			"If one is remembered from an older Brickshark, add it again.")
	case len(b.tables.MissionNames.Rows()) == 0:
		notes = append(notes, "The names of missions and tasks need the client's locale.xml.")
	}
	return notes
}

// view is a stay after the first records of the capture.
type view struct {
	*Books
	*stay
	records int
}

func sourceOf[T any](v view, f fact[T]) progress.Source {
	return progress.Source{Index: f.index, Seconds: v.x.Seconds(v.x.Time(f.index)), Outdated: isOutdated(v.stay, f, v.records)}
}

func (b *Books) sheetOf(s *stay, records int) progress.Sheet {
	v := view{b, s, records}
	sheet := progress.Sheet{ScoreName: "U-score", Unknown: []progress.Part{}}
	number := func(part progress.Part, h history[int64]) (now *int64, last *progress.LastValue) {
		if f, found := h.before(records); found {
			last = &progress.LastValue{Source: sourceOf(v, f), Value: f.value}
		}
		if last == nil || last.Outdated {
			sheet.Unknown = append(sheet.Unknown, part)
			return nil, last
		}
		return new(last.Value), last
	}
	sheet.Coins, sheet.Sources.Coins = number(progress.Coins, s.coins)
	sheet.Level, sheet.Sources.Level = number(progress.Level, s.level)
	sheet.Score, sheet.Sources.Score = number(progress.Score, s.score)

	list, isListed := s.wornLists.before(records)
	knowsWorn := isListed && !isOutdated(s, list, records)
	if !knowsWorn {
		sheet.Unknown = append(sheet.Unknown, progress.Equipment)
	}
	if !s.isWhole(records) {
		sheet.Unknown = append(sheet.Unknown, progress.Items, progress.Missions, progress.Flags, progress.Emotes)
	}
	sheet.Equipment, sheet.Items, sheet.Missions = v.equipment(), v.items(knowsWorn), v.missionList()
	sheet.Bags = v.bags(sheet.Items)
	sheet.Flags = v.unlocks(s.flags, func(id int64) string { return fmt.Sprint("Flag ", id) })
	sheet.Emotes = v.unlocks(s.emotes, func(id int64) string { return capital(b.tables.EmoteName(int32(id))) })
	return sheet
}

func (v view) equipment() []progress.Worn {
	list := []progress.Worn{}
	for _, id := range slices.Sorted(maps.Keys(v.worn)) {
		if f, _ := v.worn[id].before(v.records); f.value.on {
			list = append(list, progress.Worn{ID: id, Template: f.value.lot, Name: v.itemName(f.value.lot), Source: sourceOf(v, f)})
		}
	}
	return list
}

func (v view) items(knowsWorn bool) []progress.Item {
	list := []progress.Item{}
	for id, h := range v.stacks {
		f, found := h.before(v.records)
		if !found || f.value.isGone() {
			continue
		}
		item := progress.Item{
			ID: id, Template: f.value.lot, Name: v.itemName(f.value.lot), Count: f.value.count.pointer(),
			Inventory: f.value.inventory, Slot: f.value.slot, Source: sourceOf(v, f),
		}
		if knowsWorn {
			worn, _ := v.worn[id].before(v.records)
			item.Equipped = &worn.value.on
		}
		list = append(list, item)
	}
	sorting.SortFunc(list, func(a, b progress.Item) int {
		return cmp.Or(cmp.Compare(a.Inventory, b.Inventory), cmp.Compare(a.Slot, b.Slot), cmp.Compare(a.ID, b.ID))
	})
	return list
}

// bags lists the inventories that have a size or an item.
func (v view) bags(items []progress.Item) []progress.Bag {
	bags := map[int32]progress.Bag{}
	for _, item := range items {
		bags[item.Inventory] = progress.Bag{Inventory: item.Inventory, Name: inventoryName(item.Inventory)}
	}
	for inventory, h := range v.sizes {
		if f, found := h.before(v.records); found {
			bags[inventory] = progress.Bag{Inventory: inventory, Name: inventoryName(inventory), Size: &f.value, Source: new(sourceOf(v, f))}
		}
	}
	list := slices.AppendSeq([]progress.Bag{}, maps.Values(bags))
	sorting.SortFunc(list, func(a, b progress.Bag) int { return cmp.Compare(a.Inventory, b.Inventory) })
	return list
}

func (v view) unlocks(histories map[int64]history[bool], name func(id int64) string) []progress.Unlock {
	list := []progress.Unlock{}
	for _, id := range slices.Sorted(maps.Keys(histories)) {
		if f, _ := histories[id].before(v.records); f.value {
			list = append(list, progress.Unlock{ID: id, Name: name(id), Source: sourceOf(v, f)})
		}
	}
	return list
}

func (v view) missionList() []progress.Mission {
	list := []progress.Mission{}
	for _, id := range slices.Sorted(maps.Keys(v.missions)) {
		f, found := v.missions[id].before(v.records)
		if !found || f.value.state == stateForgotten {
			continue
		}
		mission := progress.Mission{
			ID: id, Name: capital(v.tables.MissionName(id)), State: stages[f.value.state], Completions: f.value.completions.pointer(),
			Tasks: []progress.Task{}, Source: sourceOf(v, f),
		}
		row, hasRow := v.tables.Mission(id)
		if hasRow {
			mission.Achievement = &row.Achievement
		}
		if isUnderWay(f.value.state) {
			mission.Tasks = v.taskList(id, row.Tasks)
		}
		if mission.State == progress.Open {
			mission.State = stageByTasks(mission.Tasks)
		}
		list = append(list, mission)
	}
	return list
}

// stageByTasks is for the original servers' saves, in which a mission is ready when all its tasks are done.
func stageByTasks(tasks []progress.Task) progress.Stage {
	isUnknown := func(t progress.Task) bool { return t.Progress == nil || t.Target == nil }
	switch {
	case slices.ContainsFunc(tasks, func(t progress.Task) bool { return !isUnknown(t) && *t.Progress < *t.Target }):
		return progress.Active
	case len(tasks) == 0 || slices.ContainsFunc(tasks, isUnknown):
		return progress.Open
	}
	return progress.Ready
}

func (v view) taskList(id int32, rows []gamedata.Task) []progress.Task {
	list := []progress.Task{}
	for number := range max(maxTasks, len(rows)) {
		f, found := v.tasks[taskKey{id, number}].before(v.records)
		if !found && number >= len(rows) {
			continue
		}
		task, done := progress.Task{Number: number, Text: capital(v.tables.TaskText(id, number))}, f.value
		if number < len(rows) {
			row := rows[number]
			task.Target = new(int64(row.Target))
			// For a collection, some servers send the collectible's ID in place of a count.
			if done.number > *task.Target {
				done = maybe{*task.Target, row.Type != collectionTask}
			}
		}
		if done.known {
			task.Progress, task.Source = done.pointer(), new(sourceOf(v, f))
		}
		list = append(list, task)
	}
	return list
}
