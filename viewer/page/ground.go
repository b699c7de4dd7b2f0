package page

import (
	"errors"
	"io"

	"brickshark/viewer/game"
	"brickshark/viewer/page/userdata"
)

func useGround(c call, request userdata.GroundRequest) (userdata.UsedGround, error) {
	if len(c.files) != 1 {
		return userdata.UsedGround{}, errors.New("the request needs one file")
	}
	return c.session.gameData.UseGround(request.Name, c.files[0])
}

func (s *Session) rememberGround() (userdata.GameData, error) {
	return s.gameData.RememberGround(), nil
}

// openGround shows one dropped floor, as openModel does a model.
func (s *Session) openGround(id int, file *io.SectionReader) (Summary, error) {
	reader, found := game.First[userdata.GroundReader](s.games)
	if !found {
		return Summary{}, errors.New("no game has a use for the file")
	}
	floor, err := reader.ReadFloor(file)
	if err != nil {
		return Summary{}, err
	}
	if err := s.openEmpty(id, reader); err != nil {
		return Summary{}, err
	}
	s.captures[id].ShowGround(floor)
	return s.captures[id].summary(), nil
}
