package packet_test

import (
	"slices"
	"strings"
)

// differences lists, by packet, the other decoders' fields whose values we rightly do not have, and why.
var differences = map[string]map[string]string{
	"AUTH LOGIN_REQUEST": {"password": secret},
	"CLIENT LOGIN_RESPONSE": {
		"session_key": secret, "cdn_key": secret, "type_": "we show a stamp's type by name, as DarkflameServer does",
	},
	"RAKNET RAKNET_4":  {"password": secret},
	"WORLD VALIDATION": {"session_key": secret},
}

const secret = "secrets are never fields"

func unexplained(name string, missing []string) []string {
	missing = slices.DeleteFunc(missing, func(value string) bool {
		for field := range differences[name] {
			if strings.Contains(value, "/"+field) {
				return true
			}
		}
		return false
	})
	if len(missing) == 0 {
		return nil
	}
	return missing
}
