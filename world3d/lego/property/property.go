// Package property says what stood on each player's property, and who changed it. It is not public API and may
// change.
package property

import (
	"sort"

	"brickshark/decode/wire"
	"brickshark/world3d"
)

// Moment is a record: its place on the timeline, and its time in Unix microseconds.
type Moment struct {
	Index int
	Time  int64
}

// World is one running world in which a model, a property message or a behavior message was seen.
// Its lists are in timeline order.
type World struct {
	ID         world3d.WorldID
	Since      int64
	IsProperty bool
	Infos      []Info
	Counts     []Count
	Models     []*Model
	Events     []*Event // pointers, so that growing copies little
	Runs       []Run
	// BehaviorTimes has the time of each Behavior event.
	BehaviorTimes []int64

	sent map[int64]bool // by each object that was listed or constructed: whether it was constructed
}

// Info is a property's data from one moment on.
type Info struct {
	Moment
	Data
}

// Data is what the server says of a property.
type Data struct {
	PropertyID, OwnerID                           int64
	Name, Description, OwnerName, RejectionReason string
	Access                                        uint8
	Moderation                                    uint32
	Reputation                                    uint64
	Template                                      int32
	Map                                           uint16
	Clone                                         uint32
	MaxBuildHeightBits                            uint32 // a float32, in a form in which NaN equals itself
}

// ModerationName is "approved", "pending" or "rejected", or "" for another status.
func (d *Data) ModerationName() string {
	return map[uint32]string{0: "approved", 1: "pending", 2: "rejected"}[d.Moderation]
}

// Count is how many models the server listed.
type Count struct {
	Moment
	Models int
}

// Model is one stay of a model object, however many players saw it.
type Model struct {
	Object, Spawner, Blueprint int64 // 0 where it has none
	SavedID                    int64 // its row in the server's database, or 0 if the construction does not say
	LOT                        int32
	Behaviors                  wire.Opt[uint32] // the latest count
	Made                       Moment
	Until                      int64  // or world3d.Forever
	Spans                      []Span // none if its pose never read
	Unread                     bool   // its components did not read, so its moves are not seen

	running
	watchers []*client
	placed   bool // by an answer of the server
	awaited  bool // it came after a list that lacked it, and no event says why
	missed   bool // it was destroyed for a watcher, and nothing has confirmed that it is gone
	guess    int  // its Appeared event plus one
	run      int  // its latest run plus one
}

// Pose is a place and a rotation.
type Pose struct {
	Position wire.Vec3
	Rotation wire.Quat
}

// Span is the time for which a model kept one pose.
type Span struct {
	Moment
	Pose
	To int64 // or world3d.Forever
}

// Kind is what happened.
type Kind uint8

// DarkflameServer's tools know the kinds up to Behavior.
const (
	Placed Kind = iota
	Moved
	Removed
	Editing
	StoppedEditing
	Behavior
	Built    // a brick model was saved, for which stock sends no placement
	Appeared // the server's list gained a model that a player outside the capture placed
	Claimed
	Renamed
	PrivacyChanged
)

func (k Kind) String() string {
	return [...]string{
		"placed", "moved", "removed", "editing", "stopped editing", "behavior", "built", "appeared", "claimed", "renamed",
		"privacy changed",
	}[k]
}

// Event is one thing that happened, however many players saw it.
type Event struct {
	Moment
	Kind      Kind
	Withdrawn bool   // later packets showed that it did not happen
	ToServer  bool   // Behavior
	Message   uint16 // Behavior
	Command   string // Behavior, for CONTROL_BEHAVIORS
	Doer      int64  // a character, or 0 if it is unknown
	Model     *Model // or nil
	Pose      Pose   // Placed and Moved
	Request   *Request
	Cause     Cause // Moved
	StartedBy *Act  // Moved, or nil if it is unknown
}

// Request is a client's wish to take a model away.
type Request struct {
	Index  int
	Reason int32
	Object int64
	client *client
	time   int64
}

// ReasonName says what was to become of the model.
func (r *Request) ReasonName() string {
	if names := [...]string{"picked up", "put away", "taken apart"}; r.Reason >= 0 && int(r.Reason) < len(names) {
		return names[r.Reason]
	}
	return "removed"
}

// Run is one event, or consecutive moves or behavior messages of one model. First and Last are places in Events.
type Run struct{ First, Last, Count int }

// Role is how the doer of an event stands to the property.
type Role uint8

// The roles.
const (
	UnknownRole Role = iota
	Owner
	Visitor
)

func (r Role) String() string { return [...]string{"", "owner", "visitor"}[r] }

// RoleOf goes by the data at the time of the event, or by the first if that came later.
func (w *World) RoleOf(event *Event) Role {
	info := w.InfoOf(event)
	switch {
	case info == nil || info.OwnerID == 0 || event.Doer == 0:
		return UnknownRole
	case info.OwnerID == event.Doer:
		return Owner
	}
	return Visitor
}

// InfoOf is the data as of an event, or the first if that came later, or nil.
func (w *World) InfoOf(event *Event) *Info {
	if len(w.Infos) == 0 {
		return nil
	}
	after := sort.Search(len(w.Infos), func(i int) bool { return w.Infos[i].Index > event.Index })
	return &w.Infos[max(after-1, 0)]
}

// InfoAt is the data at a time, or nil before the first.
func (w *World) InfoAt(time int64) *Info {
	if after := sort.Search(len(w.Infos), func(i int) bool { return w.Infos[i].Time > time }); after > 0 {
		return &w.Infos[after-1]
	}
	return nil
}

// CountAt is the server's latest count at a time, or nil before the first.
func (w *World) CountAt(time int64) *Count {
	if after := sort.Search(len(w.Counts), func(i int) bool { return w.Counts[i].Time > time }); after > 0 {
		return &w.Counts[after-1]
	}
	return nil
}

// ModelsAt is the number of models that are there at a time.
func (w *World) ModelsAt(time int64) (count int) {
	for _, model := range w.Models {
		if model.Made.Time <= time && time < model.Until {
			count++
		}
	}
	return count
}

// Shown reports whether the world is a property or has models.
func (w *World) Shown() bool { return w.IsProperty || len(w.Models) > 0 }
