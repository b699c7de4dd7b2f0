package sandbox

import (
	"fmt"
	"path/filepath"

	"brickshark/decode/lego/gamedata/load"
	"brickshark/decode/lego/serverdb"
	"brickshark/viewer/game/lego/aftermath"
)

// Aftermath is what a server left behind. It has a Crash, or a State, or a note that says why not.
type Aftermath struct {
	Crash *aftermath.Crash
	State *aftermath.State
	Notes []string
}

// End has the server save and shut down, and looks at what it left. The folder stays until Stop.
func (s *Sandbox) End() (left Aftermath) {
	grace := s.grace
	if s.noticed.Load() != nil {
		grace /= 5 // master would wait for the program that crashed
	}
	halted := s.supervisor.halt(grace)
	if left.Crash = s.crash(halted.Deaths); left.Crash != nil {
		return left
	}
	if halted.Forced {
		left.Notes = append(left.Notes, fmt.Sprintf("The server did not shut down within %v, so it may not have saved everything.", grace))
	}
	rows, err := load.Belongings(filepath.Join(s.Dir, databaseFile), func(all []serverdb.Row) []serverdb.Row { return all })
	if err != nil {
		left.Notes = append(left.Notes, fmt.Sprintf("The end state is not kept: %v.", err))
		return left
	}
	left.State = aftermath.NewState(rows)
	return left
}
