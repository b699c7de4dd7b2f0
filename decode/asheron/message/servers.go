package message

// ServersKey is where a bundle's metadata has its Servers.
const ServersKey = "bricksharkServers"

// ServersVersion is that of Servers.
const ServersVersion = 1

// Servers says which sessions were on the same server. Of a session that it leaves out, that is not known.
type Servers struct {
	Version  int        `json:"version"`
	One      bool       `json:"one,omitempty"`      // all were on the same
	Sessions [][]uint32 `json:"sessions,omitempty"` // otherwise their numbers, for each server
}
