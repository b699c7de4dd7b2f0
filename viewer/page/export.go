package page

import (
	"bufio"
	"errors"

	"brickshark/viewer/export/excerpt"
	"brickshark/viewer/page/stage"
)

type exportRequest struct {
	From, To                float64
	Player                  int // -1 for everyone
	Anonymise, KeepCommands bool
}

// export starts a job whose result is the summary's sentences.
func (s *Session) export(c *capture, request exportRequest) (int, error) {
	choice := excerpt.Choice{From: c.TimeAt(request.From), To: c.TimeAt(request.To)}
	if request.Player >= 0 {
		player := c.Scene().Player(request.Player)
		if player == nil || player.Character == 0 {
			return 0, errors.New("the capture does not say which character that is")
		}
		choice.Character = player.Character
	}
	return c.startJob(func(pause func(float64) error) (Outcome, error) {
		file := s.NewFile()
		out := bufio.NewWriterSize(file, 1<<20)
		summary, err := excerpt.Export(out, c.Index, choice, excerpt.Options{
			Anonymise: request.Anonymise, KeepCommands: request.KeepCommands, Progress: pause,
		})
		if err != nil {
			return Outcome{}, err
		}
		return Outcome{Result: summary.Sentences(), File: file}, out.Flush()
	})
}

// characters lists the players that an export can be narrowed to.
func (c *capture) characters() []stage.Entry {
	entries := []stage.Entry{}
	for _, player := range c.Scene().Players {
		if player.Captured && player.Character != 0 {
			entries = append(entries, stage.Entry{Number: player.Number, Name: player.Label()})
		}
	}
	return entries
}
