package export

import (
	"brickshark/bundle"
	"brickshark/decode/lego/gamedata"
	"brickshark/viewer/game/lego/fights"
	"brickshark/viewer/index"
)

// skillReader reads the skills among the records of an export. The behavior tables are loaded at the first.
type skillReader struct {
	x      *index.Index
	used   *gamedata.BehaviorRows // gets the rows that were needed, if it is set
	reader *fights.Reader
}

// read is nil for any other record, and without the tables.
func (s *skillReader) read(i int, record *bundle.Record) *fights.Use {
	if record.IsGap() || !fights.Has(s.x.KindAt(i).ID) {
		return nil
	}
	if s.reader == nil {
		s.reader = fights.NewReader(s.x)
	}
	if s.reader == nil {
		return nil
	}
	s.reader.Used = s.used
	return s.reader.Read(i, record)
}

// needCast takes the earlier records without which a sync or an impact does not read.
func (n *needs) needCast(i int, record *bundle.Record) {
	use := n.skills.read(i, record)
	if use == nil {
		return
	}
	for from := use.From; from != nil && n.Allows(from.Index); from = from.From {
		if object, _ := n.Index.Subject(from.Index); idOf(n.Index, from.Index) == idConstruction {
			n.needObject(object, i)
		} else {
			n.carried[from.Index] = true
			needFrom(n.links, n.Index.Connection(from.Index), i)
		}
	}
}
