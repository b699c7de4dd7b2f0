package fights

import (
	"fmt"

	"brickshark/bundle"
	"brickshark/viewer/game"
	"brickshark/viewer/index"
)

// log is the teller of hits.
type log struct {
	story  *game.Story
	x      *index.Index
	reader *Reader // made at the first skill, and nil without the behavior tables

	unread, firstUnread int // streams that may hold a hit
}

// NewLog tells each hit once, however many connections saw it.
func NewLog(x *index.Index, story *game.Story) game.Teller { return &log{story: story, x: x} }

func (*log) Wants(id game.ID) bool { return Has(id) }

func (l *log) Add(i int, record *bundle.Record) {
	if l.reader == nil {
		l.reader = NewReader(l.x)
	}
	if l.reader == nil {
		l.story.Lack(Missing(l.x))
		return
	}
	switch use := l.reader.Read(i, record); {
	case use == nil || use.Stream == "":
	case !use.Exact():
		if l.unread == 0 {
			l.firstUnread = i
		}
		l.unread++
	default:
		l.tell(record, use)
	}
}

func (l *log) tell(record *bundle.Record, use *Use) {
	w := words{l.x, record}
	for n, attack := range use.Attacks {
		text := w.name(use.Caster) + " " + w.attack(use, attack, past)
		if use.Ambiguous {
			text += doubt
		}
		// An echo keeps the handles and the stream of the client's message.
		same := fmt.Sprint(game.WorldOf(record), use.Stage, use.SkillHandle, use.BehaviorHandle, use.Projectile, n, attack)
		l.story.Once(use.Index, record, game.Echo{Topic: game.Combat, Subject: use.Caster, Text: same}, text)
	}
}

func (l *log) Finish() {
	switch {
	case l.unread == 1:
		l.story.Fail(l.firstUnread, game.Combat, "A skill's outcome does not read here, so a hit may be missing")
	case l.unread > 1:
		l.story.Fail(l.firstUnread, game.Combat, fmt.Sprintf("From here on, the skills in %d packets do not read, so hits may be missing", l.unread))
	}
}
