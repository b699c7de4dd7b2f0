package page

import (
	"strconv"

	"brickshark/viewer/objects"
	"brickshark/world3d"
	"brickshark/world3d/render"
)

// objectSearch is the last search, which scrolling and playback ask for again and again.
type objectSearch struct {
	text    string
	records int
	found   []*world3d.Actor
}

type objectsRequest struct {
	Search      string
	From, Count int
	Time        float64
}

type objectRows struct {
	Total int         `json:"total"`
	From  int         `json:"from"`
	Rows  []objectRow `json:"rows"`
}

type objectRow struct {
	objects.Object
	Actor   int    `json:"actor"`
	Color   string `json:"color"`
	Present bool   `json:"present"`
}

func (c *capture) listObjects(request objectsRequest) (objectRows, error) {
	search := stateOf[objectSearch](c)
	if c.Len() == 0 || search.text != request.Search || search.records != c.Len() {
		*search = objectSearch{request.Search, c.Len(), objects.Search(c.Index, request.Search)}
	}
	answer := objectRows{Total: len(search.found), From: max(request.From, 0), Rows: []objectRow{}}
	for i := answer.From; i < min(answer.Total, answer.From+min(request.Count, maxRowsAtOnce)); i++ {
		answer.Rows = append(answer.Rows, c.objectRow(search.found[i], c.TimeAt(request.Time)))
	}
	return answer, nil
}

func (c *capture) objectRow(actor *world3d.Actor, now int64) objectRow {
	return objectRow{objects.Describe(c.Index, actor), int(actor.Number), render.ColorOf(actor).CSS(), objects.Present(actor, now)}
}

type findObjectRequest struct {
	ID    string
	Time  float64
	Index int // the record that names the ID, or -1
}

// findObject returns an actor's number, or -1.
func (c *capture) findObject(request findObjectRequest) (int, error) {
	id, _ := strconv.ParseInt(request.ID, 10, 64)
	actor := objects.Find(c.Index, id, c.TimeAt(request.Time))
	if actor == nil {
		return -1, nil
	}
	if request.Index < 0 || request.Index >= c.Len() {
		return int(actor.Number), nil
	}
	record, err := c.At(request.Index)
	if near := c.ActorNamed(&record, id); near != nil {
		actor = near
	}
	return int(actor.Number), err
}
