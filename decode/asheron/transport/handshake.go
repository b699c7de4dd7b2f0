package transport

import (
	"bytes"
	"slices"
)

// A ConnectRequest is f64 server time, u64 cookie, u32 client ID, the two keystreams' start values, and u32 padding.
const (
	serverStartOffset = 20
	clientStartOffset = 24
	startsEnd         = 28
)

// Redact overwrites the secrets in a whole section with zeros: a LoginRequest from its account on, and the start
// values of a ConnectRequest. all is the flags of its packet.
func Redact(flag, all Flags, section []byte) {
	switch {
	case all.Has(LoginRequest) && all&sectionFlags != LoginRequest:
		clear(section) // a login comes alone, and a false flag would shift it into other sections
	case flag == LoginRequest:
		clear(section[accountOffset(section):])
	case flag == ConnectRequest:
		clear(section[serverStartOffset:startsEnd])
	}
}

// accountOffset is where a LoginRequest's credentials start, or 0 if it does not parse that far. Before them come the
// client's version as a padded string, then u32 length, method, flags and timestamp.
func accountOffset(login []byte) int {
	const longestVersion = 16
	if len(login) < 2 {
		return 0
	}
	length := int(le.Uint16(login))
	offset := (2+length+3)&^3 + 16
	// A damaged length must not pass the credentials off as part of the version.
	if length > longestVersion || offset > len(login) ||
		slices.ContainsFunc(login[2:2+length], func(b byte) bool { return b < ' ' || b > '~' }) {
		return 0
	}
	return offset
}

func sameCredentials(login, other []byte) bool {
	return bytes.Equal(login[accountOffset(login):], other[accountOffset(other):])
}
