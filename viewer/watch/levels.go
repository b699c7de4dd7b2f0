package watch

import (
	"fmt"
	"io"
	"io/fs"
	"os"

	"brickshark/viewer/game"
	"brickshark/viewer/index"
	"brickshark/viewer/page/stage"
	"brickshark/viewer/page/userdata"
	"brickshark/world3d"
)

// Levels knows what the zones have without any packet, from the folder of a game's client.
type Levels struct {
	paths    []string
	contents []*io.SectionReader
	warn     func(notice string)

	client game.Data
	zones  map[uint16][]*world3d.Actor
}

// OpenLevels lists a folder. Its files are read when a zone is first met, and warn is then told what they lack.
func OpenLevels(folder string, warn func(notice string)) (*Levels, error) {
	l, files := &Levels{warn: warn, zones: map[uint16][]*world3d.Actor{}}, os.DirFS(folder)
	err := fs.WalkDir(files, ".", func(path string, _ fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if info, err := fs.Stat(files, path); err == nil && info.Mode().IsRegular() {
			l.paths, l.contents = append(l.paths, path), append(l.contents, io.NewSectionReader(closedFile(folder+"/"+path), 0, info.Size()))
		}
		return nil
	})
	if err != nil {
		return nil, fmt.Errorf("reading the client's folder %s: %w", folder, err)
	}
	return l, nil
}

// closedFile is opened for each read, since a client has more files than a process may hold open.
type closedFile string

func (path closedFile) ReadAt(into []byte, offset int64) (int, error) {
	file, err := os.Open(string(path))
	if err != nil {
		return 0, err
	}
	defer file.Close()
	return file.ReadAt(into, offset)
}

// of is the scenery that World 3D draws. Spawn points are left out, since what they make comes in packets.
func (l *Levels) of(x *index.Index, zone uint16) []*world3d.Actor {
	if actors, known := l.zones[zone]; known || zone == 0 {
		return actors
	}
	opener, opens := x.Game().(userdata.ClientOpener)
	reader, reads := x.Game().(stage.LevelReader)
	if !opens || !reads {
		if len(l.zones) == 0 {
			l.warn("The levels of " + x.Game().Terms().Title + " cannot be read from a client's folder.")
		}
		l.zones[zone] = nil
		return nil
	}
	if l.client == nil {
		l.client = opener.OpenClient(l.paths, l.contents)
	}
	level := reader.ReadLevel(x, l.client, zone)
	for _, notice := range level.Notices {
		l.warn(notice)
	}
	l.zones[zone] = nil
	if level.Drawn != nil {
		l.zones[zone] = level.Drawn.Scenery
	}
	return l.zones[zone]
}
