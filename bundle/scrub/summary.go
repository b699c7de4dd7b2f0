package scrub

import "fmt"

// Summary says what was written.
type Summary struct {
	Anonymised bool `json:"anonymised"`
	Records    int  `json:"records"`
	Changed    int  `json:"changed"`    // packets whose bytes differ
	Characters int  `json:"characters"` // in the setup section
	IDs        int  `json:"ids"`        // replaced by placeholders
	Names      int  `json:"names"`      // replaced by stand-ins
	Commands   int  `json:"commands"`   // kept when anonymising
	Dropped    int  `json:"dropped"`    // may hold secrets and did not read
	Unread     int  `json:"unread"`     // kept, though not read to their end; never when anonymising

	Cut          int `json:"cut"` // packets that lost what was not decoded
	CutBytes     int `json:"cutBytes"`
	NeedDatabase int `json:"needDatabase"` // those of Cut that the game's database would have saved
	Documents    int `json:"documents"`    // saves, models and other packed data that did not read, and were emptied
}

// Sentences is the summary for people.
func (s Summary) Sentences() []string {
	lines := []string{fmt.Sprintf("%d records, %d changed. %d character ID(s) replaced.", s.Records, s.Changed, s.IDs)}
	add := func(count int, format string, values ...any) {
		if count > 0 {
			lines = append(lines, fmt.Sprintf(format, append([]any{count}, values...)...))
		}
	}
	if s.Anonymised {
		lines[0] += fmt.Sprintf(" %d name(s) replaced.", s.Names)
		lines = append(lines, fmt.Sprintf("%d packet(s) cut, losing %d bytes that were not decoded.", s.Cut, s.CutBytes))
	} else {
		lines = append(lines, "Passwords, keys, account names and peers are gone. Names, chat, and the addresses and hardware details in packets are still in it.")
		add(s.Cut, "%d character save(s) did not read, and were cut.")
	}
	add(s.NeedDatabase, "%d of them would be whole with the game's database: CDServer.sqlite or cdclient.fdb.")
	add(s.Commands, "%d command(s) were kept, with all that was typed in them but known names and IDs.")
	add(s.Documents, "%d save(s), model(s) or other packed field(s) did not read, and were emptied.")
	add(s.Unread, "%d packet(s) were not decoded to their end, and were kept. IDs in them are replaced only where they are recognised.")
	add(s.Dropped, "%d packet(s) that may hold secrets did not read, and were dropped.")
	return lines
}
