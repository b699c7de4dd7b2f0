package wire

// Kind is what a field means, beside its type. Masking, anonymising and ID mapping work on kinds, never on byte
// patterns.
type Kind uint8

// The kinds of field.
const (
	Plain       Kind = iota // not allowed for text, which must say what it is
	Secret                  // a password or key: never described, and masked in hex
	Account                 // an account's name, number or ticket
	PlayerName              // a character's name
	Typed                   // anything else that a person typed
	Command                 // a slash command
	GameText                // text from the game's own data or code
	Document                // XML or a compressed file, which holds fields of other kinds
	CharacterID             // the object ID of a character
	ObjectID                // any object's ID, which can be a character's
	StoredID                // the ID of an item, property, blueprint or other database row, which is never a character
	LOT                     // an object template
	Address                 // a host or port
	Hardware                // about the player's computer
	Handle                  // a number that only pairs packets up, such as a network or request ID
	Clock                   // a time that differs from run to run
	Chance                  // a value, or the order of a list, that the server draws at random
	SkillStream             // a skill's opaque behavior data
	Junk                    // padding or bytes of unknown meaning, often leftover memory
	UUID                    // of a player or another entity, as 16 bytes or as text
	Skin                    // where a player's own picture is kept, or the signature of that
)

var kindNames = [...]string{
	"", "secret", "account", "player name", "typed text", "slash command", "game text", "document", "character ID",
	"object ID", "stored ID", "LOT", "address", "hardware", "handle", "clock", "random", "skill stream", "padding",
	"UUID", "skin",
}

func (k Kind) String() string { return kindNames[k] }

// IsID reports whether the field holds an ID from the one space that characters, objects and items share.
func (k Kind) IsID() bool { return k == CharacterID || k == ObjectID || k == StoredID }

// Names gives an enum's values their names.
type Names map[int64]string

// Sequence names the values from 0 up. An empty name leaves its value out.
func Sequence(names ...string) Names {
	enum := Names{}
	for value, name := range names {
		if name != "" {
			enum[int64(value)] = name
		}
	}
	return enum
}
