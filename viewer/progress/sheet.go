package progress

// Sheet is what a character had at one moment. Whatever the capture does not say is nil, never zero.
type Sheet struct {
	Character int64  `json:"character,string"`
	Name      string `json:"name"`

	Coins   *int64  `json:"coins"`
	Level   *int64  `json:"level"`
	Score   *int64  `json:"score"`
	Sources Sources `json:"sources"`

	Bags      []Bag     `json:"bags"`
	Items     []Item    `json:"items"` // by inventory and slot
	Equipment []Worn    `json:"equipment"`
	Missions  []Mission `json:"missions"` // by ID
	Flags     []Unlock  `json:"flags"`    // those that are set
	Emotes    []Unlock  `json:"emotes"`

	Unknown     []Part       `json:"unknown"`     // the numbers that are nil, and the lists that may lack something
	Notes       []string     `json:"notes"`       // why, and what would add it
	Unexplained []LedgerLine `json:"unexplained"` // the ledger's entries of that kind, so far
	ScoreName   string       `json:"scoreName"`   // what the game calls Score
}

// Part names a part of a sheet by its JSON key.
type Part string

// The parts that can be unknown.
const (
	Coins     Part = "coins"
	Level     Part = "level"
	Score     Part = "score"
	Items     Part = "items"
	Equipment Part = "equipment"
	Missions  Part = "missions"
	Flags     Part = "flags"
	Emotes    Part = "emotes"
)

// Source is the record that set something.
type Source struct {
	Index    int     `json:"i"`
	Seconds  float64 `json:"seconds"`
	Outdated bool    `json:"outdated,omitempty"` // packets that may have changed it are missing
}

// Sources has nil for a number that no record has given yet.
type Sources struct {
	Coins *LastValue `json:"coins"`
	Level *LastValue `json:"level"`
	Score *LastValue `json:"score"`
}

// LastValue is a number as it was last known.
type LastValue struct {
	Source
	Value int64 `json:"value"`
}

// Bag is one inventory.
type Bag struct {
	Inventory int32   `json:"inventory"`
	Name      string  `json:"name"`
	Size      *int64  `json:"size"`
	Source    *Source `json:"source"` // of Size
}

// Item is one stack.
type Item struct {
	ID        int64  `json:"id,string"`
	Template  int32  `json:"lot"`
	Name      string `json:"name"`
	Count     *int64 `json:"count"`
	Inventory int32  `json:"inventory"`
	Slot      int32  `json:"slot"`
	Equipped  *bool  `json:"equipped"`
	Source
}

// Worn is an equipped item. It need not be in a bag.
type Worn struct {
	ID       int64  `json:"id,string"`
	Template int32  `json:"lot"`
	Name     string `json:"name"`
	Source
}

// Stage is how far a mission is.
type Stage string

// The stages.
const (
	Available Stage = "available"
	Open      Stage = "open" // active or ready: the capture does not say which
	Active    Stage = "active"
	Ready     Stage = "ready"
	Complete  Stage = "complete"
	Failed    Stage = "failed"
)

// Mission is one that the character has begun, or completed.
type Mission struct {
	ID          int32  `json:"id"`
	Name        string `json:"name"`
	Achievement *bool  `json:"achievement"`
	State       Stage  `json:"state"`
	Completions *int64 `json:"completions"`
	Tasks       []Task `json:"tasks"` // none once it is complete
	Source
}

// Task is one step of a mission.
type Task struct {
	Number   int     `json:"number"` // from 0
	Text     string  `json:"text"`
	Progress *int64  `json:"progress"`
	Target   *int64  `json:"target"`
	Source   *Source `json:"source"` // of Progress
}

// Unlock is a flag or an emote that the character has.
type Unlock struct {
	ID   int64  `json:"id"`
	Name string `json:"name"`
	Source
}

// Cause is what a ledger's entry is about.
type Cause string

// The causes.
const (
	Entered     Cause = "entered"
	Bought      Cause = "bought"
	Sold        Cause = "sold"
	Looted      Cause = "looted"
	Rewarded    Cause = "rewarded"
	Traded      Cause = "traded"
	Mailed      Cause = "mailed"
	Moved       Cause = "moved"
	Used        Cause = "used"
	Deleted     Cause = "deleted"
	Levelled    Cause = "levelled"
	Other       Cause = "other"
	Missing     Cause = "missing"     // the capture lacks packets here
	Unexplained Cause = "unexplained" // a save differs from what was worked out
)

// LedgerLine is one line of a ledger.
type LedgerLine struct {
	Index   int      `json:"i"` // the first record that shows it
	Seconds float64  `json:"seconds"`
	Kind    Cause    `json:"kind"`
	Text    string   `json:"text"`
	Coins   *int64   `json:"coins"`   // gained, or if negative lost
	Balance *int64   `json:"balance"` // the coins afterwards
	Items   []Amount `json:"items"`
}

// Amount is items that were gained, or if negative lost.
type Amount struct {
	Template int32  `json:"lot"`
	Name     string `json:"name"`
	Count    int64  `json:"count"`
}
