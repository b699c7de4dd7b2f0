package wire

import "math"

// While describing, each field and group goes the first of these ways that applies:
//
//	into the tree    there is no Skim, or it is inside a wanted group    field.go
//	nowhere          JSON does not show it                               hidden.go
//	to a Transcript  the Skim is that of one                             transcribe.go
//	by Wanted        into the tree if it is wanted, and else nowhere     prune.go
//
// Where nothing can be shown, quickEnd is set to skimEnd, so that fields are read as if there were no tree.

// Skim asks for a pruned tree: the wanted fields with all that is inside them, and the groups on the way to them. All
// other fields are merely read, which is several times quicker. Names, values and nesting are those of the whole tree.
// Bit ranges, labels, framing and places in lists are not. The tree is valid until the Skim is used again.
type Skim struct {
	Wanted
	// Unsure says that the last tree may lack something wanted, and must not be used: reading failed, or a layout asked
	// whether it was Describing, and so might have shown more.
	Unsure bool

	pending []pendingGroup // the open groups that are not wanted
	made    int            // how many of those are in the tree, as the way to something wanted
	inside  int            // how many open groups are wanted, or within one that is
	hidden  int            // how many open groups are left out of JSON, or within one that is
	last    outcome        // of the last field or group
	found   int
	root    Field

	transcript *Transcript // takes the fields in place of the tree, if it is set
}

type pendingGroup struct {
	name, tag, under string
	shape            Shape
}

// outcome is what a Skim did with a field.
type outcome uint8

const (
	leftOut  outcome = iota // JSON does not show it, or it is a group that has only begun
	unwanted                // another value might have been wanted
	kept
)

// settle ends a field that is not put into the tree, or the start of such a group.
func (c *Codec) settle(as outcome) { c.tree.next, c.skim.last = modifiers{}, as }

// bypassesTree reports whether a field here goes anywhere but straight into the tree. There must be a tree.
func (c *Codec) bypassesTree() bool { return c.skim != nil && c.skim.inside == 0 }

func (s *Skim) inList() bool { return len(s.pending) > 0 && s.pending[len(s.pending)-1].shape == Array }

// Skim makes Describe prune its trees, until it is called with nil.
func (c *Codec) Skim(s *Skim) { c.skim = s }

func (c *Codec) startSkim() *Field {
	s := c.skim
	if s.root.arena != nil {
		s.root.arena.reset()
	}
	s.root.Shape, s.root.Children = Object, nil
	c.builder.start(&s.root)
	if s.transcript != nil {
		s.transcript.start()
	}
	s.Unsure, s.pending, s.made, s.inside, s.hidden, s.last = false, s.pending[:0], 0, 0, 0, leftOut
	c.tree, c.quickEnd, c.skimEnd = &c.builder, -1, c.end
	return &s.root
}

// abandonSkim marks the Skim as Unsure, and merely reads the rest of the packet.
func (c *Codec) abandonSkim() {
	const neverClosed = math.MaxInt / 2 // more hidden groups than a packet can end
	c.skim.Unsure, c.skim.hidden, c.skim.last = true, neverClosed, leftOut
	c.quickEnd = c.skimEnd
}

// Searching is the Skim that is looking for some of the fields here, or nil. It is for a layout that remembers which
// of its parts had nothing wanted.
func (c *Codec) Searching() *Skim {
	if c.tree == nil || !c.bypassesTree() || c.transcribing() {
		return nil
	}
	return c.skim
}

// Found counts the wanted fields and groups of all packets so far. It does not count what is inside those groups.
func (s *Skim) Found() int { return s.found }
