// Package sessiontest gives tests two captures of flying-squid and mineflayer, each of two invented players.
package sessiontest

import (
	"bytes"
	"embed"
	"fmt"
	"strings"
	"sync"

	"brickshark/bundle"
	"brickshark/bundle/bundletest"
	"brickshark/bundle/minecraft/pcapimport"
	"brickshark/bundle/minecraft/session"
	"brickshark/bundle/pcap"
	"brickshark/decode/fixtures"
	"brickshark/decode/minecraft/packet"
)

//go:embed testdata
var testdata embed.FS

// Names has the sessions. The second is under water.
var Names = []string{"meadow", "seabed"}

// PcapName is the name of a session's file.
func PcapName(name string) string {
	return map[string]string{"meadow": "meadow.pcapng", "seabed": "seabed.pcap"}[name]
}

// Pcap is a session as it was captured.
func Pcap(name string) []byte { return fixtures.Must(testdata.ReadFile("testdata/" + PcapName(name))) }

var bundles sync.Map

// Bundle is a session as a bundle's bytes, which callers share.
func Bundle(name string) []byte {
	made, _ := bundles.LoadOrStore(name, sync.OnceValue(func() []byte {
		var out bytes.Buffer
		capture := Pcap(name)
		return fixtures.Must(&out, pcapimport.Import(&out, pcap.Frames(bytes.NewReader(capture), int64(len(capture))))).Bytes()
	}))
	return made.(func() []byte)()
}

// Records has a session's records in order.
func Records(name string) []bundle.Record { return bundletest.Records(Bundle(name)) }

// Expect reads a session's expectations.
func Expect(name string) Expected {
	return fixtures.Parse[Expected](fixtures.Must(testdata.ReadFile("testdata/" + name + ".expected.json")))
}

// Expected is what the clients and the server themselves held.
type Expected struct {
	ServerPort uint16
	Players    []struct {
		Name               string
		EntityID           int32
		ClientPort         uint16
		ToServer, ToClient []string     // every packet, as "state.name"
		PositionsSent      [][3]float64 // of each position and position_look
	}
	Chat        []struct{ From, Text string } // the lines typed, without commands
	BlockEdits  []Block                       // the four changed places, at the end
	BlocksAtEnd []Block                       // 40 of the surface
}

// Block is one of the server's world.
type Block struct {
	At       [3]int32
	ID, Data int
	Name     string
}

// Erpl is a small file of two invented players, which Java's DataOutputStream wrote. Replays.java has its content.
func Erpl() []byte { return fixtures.Must(testdata.ReadFile("testdata/invented.erpl")) }

// Mcpr is a small recording of one invented player, which Java's ZipOutputStream wrote.
func Mcpr() []byte { return fixtures.Must(testdata.ReadFile("testdata/invented.mcpr")) }

// Outline has a line for each record of those two: its time, connection, entity, zone, direction and packet.
func Outline(records []bundle.Record) (lines []string) {
	const start = 1700000000000
	for _, r := range records {
		lines = append(lines, fmt.Sprintf("%d ms, %d as %d in %d, %c%s", r.Time/1000-start, r.Account, r.Character, r.Zone, "><"[r.Direction], packet.Identify(r.Data)))
	}
	return lines
}

// Notices has those of a bundle's metadata, one on each line.
func Notices(file []byte) string {
	return strings.Join(session.Notices(fixtures.Must(bundle.NewReader(bytes.NewReader(file), int64(len(file)))).Metadata()), "\n")
}
