package packet_test

// differences lists, by packet, the other decoders' fields whose values we rightly do not have, and why.
var differences = map[string]map[string]string{
	"AUTH LOGIN_REQUEST": {"password": secret},
	"CLIENT LOGIN_RESPONSE": {
		"session_key": secret, "cdn_key": secret, "type_": "we show a stamp's type by name, as DarkflameServer does",
	},
	"CLIENT GAME_MSG TEAM_GET_STATUS_RESPONSE": {"team_buffer": teamBuffer, "sTeamBuffer": teamBuffer},
	"CLIENT GAME_MSG TEAM_INVITE_CONFIRM":      {"sTeamBuffer": teamBuffer},
	"CLIENT GAME_MSG MOVE_ITEM_IN_INVENTORY":   {"dest_inv_type": otherDefault},
	"WORLD GAME_MSG MOVE_ITEM_IN_INVENTORY":    {"dest_inv_type": otherDefault},
	"RAKNET RAKNET_4":                          {"password": secret},
	"WORLD VALIDATION":                         {"session_key": secret},
}

const (
	secret       = "secrets are never fields"
	teamBuffer   = "they keep as bytes what we read as members, in the form that DarkflameServer's chat server writes"
	otherDefault = "it is not sent, and we show DarkflameServer's default"
)
