package property

import "fmt"

// Missing says, in sentences, what the capture and the game data leave unknown about the world's models.
func (w *World) Missing(hasDatabase bool) []string {
	unread := map[int64]bool{}
	for _, model := range w.Models {
		if model.Unread {
			unread[model.Object] = true
		}
	}
	sentences := []string{}
	if len(unread) > 0 {
		why := "that needs the game's database"
		if hasDatabase {
			why = "their packets do not read with this database, so try the server's own"
		}
		sentences = append(sentences, fmt.Sprintf("Places and moves are missing for %s: %s.", models(len(unread)), why))
	}
	unsent := 0
	for _, wasSent := range w.sent {
		if !wasSent {
			unsent++
		}
	}
	if unsent > 0 {
		sentences = append(sentences, fmt.Sprintf("The server lists %s that the capture does not show.", models(unsent)))
	}
	return sentences
}

func models(count int) string {
	if count == 1 {
		return "1 model"
	}
	return fmt.Sprint(count, " models")
}
