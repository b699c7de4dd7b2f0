package words

import (
	"strconv"

	"brickshark/decode/lego/markup"
	"brickshark/decode/lego/packet"
)

// Save is what later packets refer to in a character's save.
type Save struct {
	Coins    int64
	HasCoins bool
	LOTs     map[int64]int32 // by item ID
}

// ReadSave reads up to any fault. A clip has no save.
func ReadSave(created *packet.CreateCharacter) Save {
	save := Save{LOTs: map[int64]int32{}}
	entry := created.Data.Entries.Find("xmlData")
	if entry == nil {
		return save
	}
	var id, lot int64
	_, _ = markup.Edit(entry.Text.Value, func(v markup.Value) string {
		if v.Element != "char" && v.Element != "i" {
			return v.Text
		}
		number, err := strconv.ParseInt(v.Text, 10, 64)
		switch v.Element + " " + v.Attribute {
		case "char cc":
			save.Coins, save.HasCoins = number, err == nil
		case "i id":
			id = number
		case "i l":
			lot = number
		}
		if id != 0 && lot != 0 {
			save.LOTs[id], id, lot = int32(lot), 0, 0
		}
		return v.Text
	})
	return save
}
