package page

import (
	"bytes"
	"errors"
	"io"

	"brickshark/viewer/game"
	"brickshark/viewer/viewlink"
)

type demoRequest struct {
	Game string // its key
}

func (s *Session) openDemo(id int, request demoRequest) (Summary, error) {
	of, err := s.games.WithKey(request.Game)
	if err != nil {
		return Summary{}, errors.New("this Brickshark has no demo of that game")
	}
	var file bytes.Buffer
	if err := writeDemo(of, &file); err != nil {
		return Summary{}, err
	}
	summary, err := s.open(id, inMemory(file.Bytes()))
	if err == nil {
		s.captures[id].linkName = viewlink.DemoOf(request.Game)
	}
	return summary, err
}

func writeDemo(of game.Game, out io.Writer) error {
	demonstrator, is := of.(game.Demonstrator)
	if !is {
		return errors.New("this Brickshark has no demo of " + of.Terms().Title)
	}
	return demonstrator.WriteDemo(out)
}
