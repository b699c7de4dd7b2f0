package progress

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"brickshark/viewer/progress"
	"brickshark/world3d"
)

// ledger is a character's deals, and what may explain the next change.
type ledger struct {
	deals   []*deal
	request *request
	rewards []reward
	burst   *deal  // the last that no request explains
	partner string // in a trade
}

// deal is the changes that have one cause.
type deal struct {
	cause
	index          int
	coins, balance maybe
	score          int64
	gains, losses  []progress.Amount // both with positive counts
	destination    int32             // the inventory of the last gain
}

func (m moment) newDeal(c cause) *deal {
	d := &deal{cause: c, index: m.i, coins: known(0), balance: m.current(m.coins, m.i)}
	m.deals = append(m.deals, d)
	return d
}

// tell adds an entry that is only words.
func (m moment) tell(kind progress.Cause, text string) {
	d := m.newDeal(cause{kind: kind, opening: text})
	if kind == progress.Missing || kind == progress.Unexplained {
		d.coins = maybe{}
	}
	if kind == progress.Missing {
		d.balance = maybe{}
	}
}

func (d *deal) add(lot int32, count int64) {
	list := &d.gains
	if count < 0 {
		list, count = &d.losses, -count
	}
	if at := slices.IndexFunc(*list, func(a progress.Amount) bool { return a.Template == lot }); at >= 0 {
		(*list)[at].Count += count
	} else {
		*list = append(*list, progress.Amount{Template: lot, Count: count})
	}
}

// Ledger lists the deals that begin among the first records of the capture.
func (b *Books) Ledger(player *world3d.Player, records int) []progress.LedgerLine {
	entries := []progress.LedgerLine{}
	for _, d := range b.characterOf(player).deals {
		if d.index < records {
			entries = append(entries, b.entry(d))
		}
	}
	return entries
}

func (b *Books) entry(d *deal) progress.LedgerLine {
	e := progress.LedgerLine{
		Index: d.index, Seconds: b.x.Seconds(b.x.Time(d.index)), Kind: d.kind,
		Coins: d.coins.pointer(), Balance: d.balance.pointer(), Items: []progress.Amount{},
	}
	goods := func(amounts []progress.Amount, sign int64) (texts []string) {
		for _, a := range amounts {
			name := b.itemName(a.Template)
			e.Items = append(e.Items, progress.Amount{Template: a.Template, Name: name, Count: sign * a.Count})
			texts = append(texts, fmt.Sprint(a.Count, " ", name))
		}
		return texts
	}
	gained, lost := goods(d.gains, 1), goods(d.losses, -1)
	// A server moves items between inventories by making new ones and removing the old.
	if d.kind == progress.Other && len(gained) > 0 && slices.Equal(d.gains, d.losses) && d.coins == known(0) && d.score == 0 {
		e.Kind, e.Items = progress.Moved, []progress.Amount{}
		e.Text = fmt.Sprintf("moved %s to %s", listed(gained), inventoryName(d.destination))
		return e
	}
	note := func(amount int64, text func(int64) string) {
		if amount > 0 {
			gained = append(gained, text(amount))
		} else if amount < 0 {
			lost = append(lost, text(-amount))
		}
	}
	note(d.coins.number, coinsText)
	note(d.score, func(score int64) string { return fmt.Sprint(score, " U-score") })
	e.Text = d.sentence(gained, lost)
	return e
}

func (d *deal) sentence(gained, lost []string) string {
	gainVerb, lossVerb := cmp.Or(d.gained, "got"), cmp.Or(d.lost, "lost")
	var clauses []string
	clause := func(verb string, things []string) {
		if len(things) > 0 {
			clauses = append(clauses, verb+" "+listed(things))
		}
	}
	if d.opening != "" {
		clauses = append(clauses, d.opening)
	}
	switch isExchange := len(gained) > 0 && len(lost) > 0; {
	case isExchange && d.kind == progress.Bought:
		clauses = append(clauses, fmt.Sprintf("%s %s for %s", gainVerb, listed(gained), listed(lost)))
	case isExchange && d.kind == progress.Sold:
		clauses = append(clauses, fmt.Sprintf("%s %s for %s", lossVerb, listed(lost), listed(gained)))
	default:
		clause(lossVerb, lost)
		clause(gainVerb, gained)
	}
	hasUntoldCoins := !d.coins.known && d.balance.known && d.kind != progress.Unexplained
	if len(clauses) == 0 {
		clauses = append(clauses, "had a change of coins")
	}
	text := strings.TrimSpace(listed(clauses) + " " + d.ending)
	if hasUntoldCoins {
		text += ", and then had " + coinsText(d.balance.number)
	}
	return text
}

func coinsText(coins int64) string {
	if coins == 1 {
		return "1 coin"
	}
	return fmt.Sprint(coins, " coins")
}

// listed is "a", "a and b", or "a, b and c".
func listed(things []string) string {
	if last := len(things) - 1; last > 0 {
		return strings.Join(things[:last], ", ") + " and " + things[last]
	}
	return strings.Join(things, "")
}
