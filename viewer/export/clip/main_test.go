package clip_test

import (
	"testing"

	"brickshark/viewer/export/clip"
	"brickshark/viewer/game/all"
)

func TestMain(m *testing.M) {
	clip.Games = all.Games
	m.Run()
}
