package watch

import (
	"encoding/json"
	"io"

	"brickshark/viewer/terminal"
)

// Write prints a line of JSON for each event. No character in it steers a terminal.
func Write(out io.Writer, events ...Event) error {
	for i := range events {
		line, err := json.Marshal(&events[i])
		if err != nil {
			return err
		}
		if _, err := io.WriteString(out, terminal.Escape(string(line))+"\n"); err != nil {
			return err
		}
	}
	return nil
}
