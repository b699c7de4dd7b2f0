package sessions

import (
	"cmp"
	"fmt"
	"strings"

	"brickshark/decode/lego/packet"
	"brickshark/viewer/game"
	"brickshark/world3d"
)

var loginRefusals = map[uint8]string{
	0: "the server failed", 2: "the account is banned", 5: "the account is not allowed in", 6: "there is no such account",
	7: "the account is locked", 8: "wrong password", 9: "the account awaits activation", 10: "the account is disabled",
	11: "its game time has run out", 12: "its free trial has ended", 13: "its play schedule is over for now",
	14: "the account is not activated",
}

// LoginRefusal says why a login failed, with the server's own words if it sent any.
func LoginRefusal(response *packet.LoginResponse) string {
	why := cmp.Or(loginRefusals[response.Code], fmt.Sprint("code ", response.Code))
	if said := response.Error.Value; said != "" {
		why += ", “" + said + "”"
	}
	return why
}

var disconnectReasons = []string{
	"a server error", "wrong game version", "wrong server version", "wrong port", "the account logged in twice",
	"the server shut down", "the server could not load the map", "a bad session key, or the account logged in elsewhere",
	"the account was not expected", "the character was not found", "the character is damaged", "kicked", "saving failed",
	"the free trial has ended", "the play schedule is over, or too many speed reports",
}

// DisconnectReason says why a server dropped a client.
func DisconnectReason(reason uint32) string {
	if reason < uint32(len(disconnectReasons)) {
		return disconnectReasons[reason]
	}
	return fmt.Sprint("reason ", reason)
}

// DisconnectCause is the notice's reason, with the version that the server wants if it says.
func DisconnectCause(notice *packet.DisconnectNotify) string {
	if notice.Version.Set {
		return fmt.Sprintf("%s (it wants version %d)", DisconnectReason(notice.Reason), notice.Version.Value)
	}
	return DisconnectReason(notice.Reason)
}

func sentence(words string) string { return strings.ToUpper(words[:1]) + words[1:] }

// Refusals says why RakNet turned a client away, by message ID.
var Refusals = map[uint32]string{18: "the server is full", 22: "the address is banned", 23: "wrong RakNet password"}

// AccountName is a user name, or the account's number where an export has masked that, or "".
func AccountName(username string, account uint32) string {
	if strings.Trim(username, "x") == "" && account != 0 {
		return fmt.Sprint("Account ", account)
	}
	return username
}

// WorldName is a zone's name, or failing that its number.
func WorldName(x game.Capture, world world3d.WorldID) string {
	return cmp.Or(x.ZoneName(world.Zone), fmt.Sprint("zone ", world.Zone))
}
