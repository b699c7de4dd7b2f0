package progress

import (
	"fmt"
	"maps"
	"slices"
	"strconv"

	"brickshark/viewer/progress"
)

// differences words how a save departs from the sheet that was worked out before it. Only what was known counts: an
// outdated value is expected to differ, and unless the sheet was whole, so is anything that it lacks.
func differences(worked, saved *progress.Sheet, wasWhole bool) (found []string) {
	if slices.Contains(saved.Unknown, progress.Items) {
		return nil
	}
	differs := func(what, before, after string) {
		found = append(found, fmt.Sprintf("%s: the save has %s, and the packets before it give %s", what, after, before))
	}
	number := func(what string, before, after *int64) {
		if before != nil && after != nil && *before != *after {
			differs(what, strconv.FormatInt(*before, 10), strconv.FormatInt(*after, 10))
		}
	}
	number("coins", worked.Coins, saved.Coins)
	number("level", worked.Level, saved.Level)
	number(saved.ScoreName, worked.Score, saved.Score)

	pair(worked.Items, saved.Items, func(item *progress.Item) int64 { return item.ID }, func(before, after *progress.Item) {
		either := firstOf(before, after)
		if !isSaved(either.Inventory) || before == nil && !wasWhole || before != nil && before.Outdated {
			return
		}
		if was, is := stackText(before, after), stackText(after, before); was != is {
			differs(either.Name, was, is)
		}
	})
	pair(worked.Missions, saved.Missions, func(m *progress.Mission) int64 { return int64(m.ID) }, func(before, after *progress.Mission) {
		name := firstOf(before, after).Name
		switch {
		case before == nil && !wasWhole, before != nil && before.Outdated:
		case stageText(before, after) != stageText(after, before):
			differs(name, stageText(before, after), stageText(after, before))
		case before != nil && after != nil:
			number(name+", times completed", before.Completions, after.Completions)
			pair(before.Tasks, after.Tasks, func(t *progress.Task) int64 { return int64(t.Number) }, func(before, after *progress.Task) {
				if before != nil && after != nil && before.Source != nil && !before.Source.Outdated {
					number(name+", "+after.Text, before.Progress, after.Progress)
				}
			})
		}
	})
	unlock := func(before, after *progress.Unlock) {
		if before == nil && wasWhole {
			differs(after.Name, "it off", "it on")
		} else if after == nil && !before.Outdated {
			differs(before.Name, "it on", "it off")
		}
	}
	idOf := func(u *progress.Unlock) int64 { return u.ID }
	pair(worked.Flags, saved.Flags, idOf, unlock)
	pair(worked.Emotes, saved.Emotes, idOf, unlock)
	return found
}

// pair visits the things of two lists by key, with nil where one list lacks it.
func pair[T any](first, second []T, key func(*T) int64, visit func(a, b *T)) {
	pairs := map[int64][2]*T{}
	for side, list := range [2][]T{first, second} {
		for n := range list {
			both := pairs[key(&list[n])]
			both[side] = &list[n]
			pairs[key(&list[n])] = both
		}
	}
	for _, k := range slices.Sorted(maps.Keys(pairs)) {
		visit(pairs[k][0], pairs[k][1])
	}
}

func firstOf[T any](a, b *T) *T {
	if a != nil {
		return a
	}
	return b
}

// stackText describes a stack by what can be compared with the other.
func stackText(item, other *progress.Item) string {
	if item == nil {
		return "none"
	}
	other = firstOf(other, item)
	text := "some"
	if item.Count != nil && other.Count != nil {
		text = strconv.FormatInt(*item.Count, 10)
	}
	if item.Template != other.Template {
		text += fmt.Sprintf(" of LOT %d", item.Template)
	}
	text += " in " + inventoryName(item.Inventory)
	if item.Slot != other.Slot {
		text += fmt.Sprintf(" (slot %d)", item.Slot)
	}
	if item.Equipped != nil && other.Equipped != nil && *item.Equipped != *other.Equipped {
		text += map[bool]string{true: " (equipped)", false: " (not equipped)"}[*item.Equipped]
	}
	return text
}

// stageText describes a mission by what can be compared with the other.
func stageText(mission, other *progress.Mission) string {
	switch {
	case mission == nil || mission.State == progress.Available:
		return "it not begun"
	case other != nil && other.State == progress.Open && (mission.State == progress.Active || mission.State == progress.Ready):
		return "it " + string(progress.Open)
	}
	return "it " + string(mission.State)
}
