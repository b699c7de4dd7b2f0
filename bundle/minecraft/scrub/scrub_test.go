package scrub_test

import (
	"bytes"
	"crypto/md5"
	"encoding/base64"
	"encoding/hex"
	"encoding/json"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"brickshark/bundle"
	"brickshark/bundle/bundletest"
	"brickshark/bundle/minecraft/scrub"
	"brickshark/bundle/minecraft/session"
	"brickshark/bundle/minecraft/sessiontest"
	neutral "brickshark/bundle/scrub"
	"brickshark/decode/fixtures"
	"brickshark/decode/minecraft/chat"
	"brickshark/decode/minecraft/packet"
	"brickshark/decode/wire"
)

type storer func(packet.State, wire.Direction, []byte) ([][]byte, error)

func recordsOf(data ...[]byte) (records []bundle.Record) {
	for _, d := range data {
		records = append(records, bundle.Record{Source: bundle.SourceWorld, Account: 7, Peer: bundle.NewPeer([4]byte{203, 0, 113, 9}, 50000), Data: d})
	}
	return records
}

func captureOf(store storer, bodies ...wire.Layout) []byte {
	var data [][]byte
	for _, body := range bodies {
		packetType, _ := packet.TypeOf(body)
		data = append(data, fixtures.Must(store(packetType.State, packetType.Direction, fixtures.Must(packet.Marshal(body))))...)
	}
	return bundletest.File(session.Metadata(), recordsOf(data...))
}

func export(file []byte, options scrub.Options) ([]byte, neutral.Summary) {
	var out bytes.Buffer
	records, metadata := bundletest.Records(file), fixtures.Must(bundle.NewReader(bytes.NewReader(file), int64(len(file)))).Metadata()
	summary := fixtures.Must(scrub.Export(&out, metadata, func(visit func(*bundle.Record) error) error {
		for i := range records {
			if err := visit(&records[i]); err != nil {
				return err
			}
		}
		return nil
	}, options))
	return out.Bytes(), summary
}

func anonymise(file []byte) ([]byte, neutral.Summary) {
	return export(file, scrub.Options{Anonymise: true})
}

func eachPacket(file []byte, visit func(data []byte, p *packet.Packet, status wire.Status)) {
	var joiner packet.Joiner
	for _, record := range bundletest.Records(file) {
		if data := joiner.Add(record.Data); data != nil {
			p, status := new(packet.Decoder).Decode(data)
			visit(data, p, status)
		}
	}
}

var base64OfJSON = regexp.MustCompile(`e[wy][A-Za-z0-9+/]{14,}`)

// haystack is a bundle, its packets inflated, and the JSON that any of those holds as base64.
func haystack(file []byte) [][]byte {
	straws := [][]byte{file}
	eachPacket(file, func(data []byte, p *packet.Packet, _ wire.Status) {
		_, payload, _ := packet.Load(data)
		straws = append(straws, payload)
		for _, text := range base64OfJSON.FindAll(payload, -1) {
			decoded, _ := base64.RawStdEncoding.DecodeString(string(text))
			straws = append(straws, decoded)
		}
	})
	return straws
}

func inexact(file []byte) (names []string) {
	eachPacket(file, func(_ []byte, p *packet.Packet, status wire.Status) {
		if status != wire.Exact {
			names = append(names, p.String())
		}
	})
	return slices.Compact(slices.Sorted(slices.Values(names)))
}

// requireGone also requires that the original has each.
func requireGone(t *testing.T, original, anonymous []byte, private ...string) {
	t.Helper()
	before, after := bytes.Join(haystack(original), nil), bytes.ToLower(bytes.Join(haystack(anonymous), nil))
	raw := bytes.Join(haystack(anonymous), nil)
	for _, text := range private {
		was := bytes.Contains(before, []byte(text))
		if is := bytes.Contains(raw, []byte(text)) || text == strings.ToValidUTF8(text, "") && bytes.Contains(after, []byte(strings.ToLower(text))); !was || is {
			t.Errorf("%q is in the original: %v; after anonymising: %v", text, was, is)
		}
	}
}

func offlineUUID(name string) packet.UUID {
	uuid := packet.UUID(md5.Sum([]byte("OfflinePlayer:" + name)))
	uuid[6], uuid[8] = uuid[6]&0x0F|0x30, uuid[8]&0x3F|0x80
	return uuid
}

func speeches(file []byte) (lines []string) {
	eachPacket(file, func(_ []byte, p *packet.Packet, _ wire.Status) {
		if line, is := p.Body.(*packet.Chat); is {
			if !json.Valid([]byte(line.Message.Value)) {
				lines = append(lines, "not JSON")
			} else if speaker, text, speaks := chat.Speech(line.Message.Value); speaks {
				lines = append(lines, speaker+" says "+text)
			}
		}
	})
	return lines
}

func TestNothingPersonalIsLeftOfTheSessions(t *testing.T) {
	for _, name := range sessiontest.Names {
		original, expected := sessiontest.Bundle(name), sessiontest.Expect(name)
		anonymous, summary := anonymise(original)
		private := []string{"127.0.0.1"}
		for _, player := range expected.Players {
			uuid := offlineUUID(player.Name)
			private = append(private, player.Name, string(uuid[:]), uuid.String())
		}
		for _, line := range expected.Chat {
			private = append(private, line.Text)
		}
		eachPacket(original, func(_ []byte, p *packet.Packet, _ wire.Status) {
			if line, is := p.Body.(*packet.ClientChat); is {
				private = append(private, line.Message.Value)
			}
		})
		requireGone(t, original, anonymous, private...)
		if summary.Records != len(sessiontest.Records(name)) || summary.Cut > 0 || inexact(anonymous) != nil {
			t.Errorf("%s: %+v, and %q do not read", name, summary, inexact(anonymous))
		}
		before, after := speeches(original), speeches(anonymous)
		standIns := map[string]string{}
		for i := range before {
			speaker, text, _ := strings.Cut(before[i], " says ")
			standIn, masked, _ := strings.Cut(after[i], " says ")
			if known, is := standIns[standIn]; is && known != speaker || masked != neutral.Mask(text) {
				t.Errorf("%s: %q became %q", name, before[i], after[i])
			}
			standIns[standIn] = speaker
		}
		if again, _ := anonymise(anonymous); len(standIns) != 2 || !bytes.Equal(again, anonymous) {
			t.Errorf("%s: the speakers are %q, or anonymising again changes it", name, standIns)
		}
	}
}

func TestNothingPersonalIsLeftOfMojangsPackets(t *testing.T) {
	var data [][]byte
	for line := range bytes.Lines(fixtures.Must(os.ReadFile(fixtures.Outside(t, "minecraft/vanilla-packets.jsonl")))) {
		var sample struct{ Hex string }
		if err := json.Unmarshal(line, &sample); err != nil {
			t.Fatal(err)
		}
		data = append(data, fixtures.Must(packet.Store(packet.Play, wire.ToClient, fixtures.Must(hex.DecodeString(sample.Hex))))...)
	}
	original := bundletest.File(session.Metadata(), recordsOf(data...))
	var private []string
	eachPacket(original, func(_ []byte, p *packet.Packet, _ wire.Status) {
		if list, is := p.Body.(*packet.PlayerInfo); is && list.Action == packet.AddPlayer {
			for _, player := range list.Data {
				private = append(private, player.Name.Value, string(player.UUID[:]))
			}
		}
	})
	anonymous, summary := anonymise(original)
	requireGone(t, original, anonymous, private...)
	if len(private) == 0 || summary.Records != 128 || inexact(anonymous) != nil {
		t.Errorf("%d were looked for; %+v, and %q do not read", len(private), summary, inexact(anonymous))
	}
}

func login(name string) wire.Layout {
	return &packet.LoginSuccess{UUID: wire.NewText(offlineUUID(name).String()), Username: wire.NewText(name)}
}

func TestStandInsTellNothingButANamesLength(t *testing.T) {
	session := func(name string) []byte {
		uuid := offlineUUID(name)
		anonymous, _ := anonymise(captureOf(packet.Store,
			login(name), &packet.NamedEntitySpawn{PlayerUUID: uuid}, &packet.ScoreboardTeam{Team: wire.NewText(name), Players: []wire.Text{wire.NewText(name)}},
			&packet.EntityMetadata{Metadata: packet.Metadata{{Type: packet.MetadataString, Text: wire.NewText(hex.EncodeToString(uuid[:]))}}},
		))
		return anonymous
	}
	one := session("Marlow")
	if !bytes.Equal(one, session("Isolde")) {
		t.Error("two players give different bundles")
	}
	for _, form := range []string{"00000000-0000-4000-8000-000000000001", "00000000000040008000000000000001", "\x40\x00\x80\x00\x00\x00\x00\x00\x00\x01"} {
		if !bytes.Contains(one, []byte(form)) {
			t.Errorf("the player is not %q", form)
		}
	}
}

func TestALineKeepsItsSpeakerAndNothingElse(t *testing.T) {
	for document, want := range map[string]string{
		`"<Marlow> hi, Marlow :)"`: "<Anon01> xxxxxxxxxxxxx",
		`{"text":"<","extra":[{"text":"§eMar"},"low",{"text":"> 😀"}]}`:       "<Anon01> xx",
		`{"translate":"chat.type.text","with":[{"text":"marlow"},"a b"]}`:    "<Anon01> xxx",
		`{"translate":"multiplayer.player.left","with":["Marlow"]}`:          "Anon01 left",
		`{"translate":"Oh, %s","with":["Marlow"]}`:                           "xxx Anon01",
		`{"text":"[Op] Marlow: Marlowe"}`:                                    "xxxx Anon01: xxxxxxx",
		`{"text":"cut off by Marlow`:                                         "xxxxxxxxxxxxxxxxxxx Anon01",
		`{"translate":"commands.tp.success","with":[4155550123,"§1§2§3§4"]}`: "Moved xxxxxxxxxx to ",
	} {
		anonymous, _ := anonymise(captureOf(packet.Store, login("Marlow"), &packet.Chat{Message: wire.NewText(document)}))
		eachPacket(anonymous, func(_ []byte, p *packet.Packet, _ wire.Status) {
			if line, is := p.Body.(*packet.Chat); is && (chat.Plain(line.Message.Value) != want || !json.Valid([]byte(line.Message.Value))) {
				t.Errorf("%s became %s, want %q", document, line.Message.Value, want)
			}
		})
	}
}

func TestCommandsStayCommands(t *testing.T) {
	original := captureOf(packet.Store, login("Marlow"), &packet.ClientChat{Message: wire.NewText("/tp marlow " + offlineUUID("Marlow").String())})
	for want, keep := range map[string]bool{"/" + strings.Repeat("x", 46): false, "/tp Anon01 00000000-0000-4000-8000-000000000001": true} {
		if got, _ := export(original, scrub.Options{Anonymise: true, KeepCommands: keep}); !bytes.HasSuffix(got, []byte(want)) {
			t.Errorf("%q does not end in %q", got, want)
		}
	}
}

func TestAPacketOfSeveralRecordsIsAnonymisedWholeOrDropped(t *testing.T) {
	noise := make([]byte, 3*packet.MaxRecord/2)
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise)
	large := &packet.CustomPayload{Channel: wire.NewText("a private channel"), Data: noise}
	original := captureOf(packet.Store, large)
	parts := bundletest.Records(original)
	anonymous, summary := anonymise(original)
	requireGone(t, original, anonymous, "private", string(noise[:32]), string(noise[len(noise)-32:]))
	if len(parts) != 2 || summary.Records != 1 || summary.Dropped != 0 || inexact(anonymous) != nil {
		t.Errorf("%d parts give %+v", len(parts), summary)
	}
	for i := range parts {
		if _, summary := anonymise(bundletest.File(session.Metadata(), parts[i:i+1])); summary.Records != 0 || summary.Dropped != 1 {
			t.Errorf("part %d alone gives %+v", i, summary)
		}
	}
}

func TestWhatDoesNotReadKeepsItsHeader(t *testing.T) {
	line := fixtures.Must(packet.Records(&packet.ClientChat{Message: wire.NewText("a private line")}))[0]
	metadata := session.Summary{From: "private", Stopped: "private"}.Metadata()
	metadata["server"] = "private.example"
	anonymous, summary := anonymise(bundletest.File(metadata, recordsOf(
		line[:len(line)-1], append(slices.Clone(line), "private"...), append([]byte{line[0], 0x7E}, "private"...), append(line[:1:1], "é private"...),
	)))
	var got []string
	for _, record := range bundletest.Records(anonymous) {
		if got = append(got, string(record.Data[1:])); record.Flags != bundle.Cut || record.Peer != 0 || record.Account != 1 {
			t.Errorf("%+v", record)
		}
	}
	if !slices.Equal(got, []string{"\x01", "\x01", "\x7E", ""}) || summary.Cut != 4 || bytes.Contains(anonymous, []byte("private")) {
		t.Errorf("%q is left; %+v", anonymous, summary)
	}
}

func TestAPortableBundleLosesOnlyKeysAndPeers(t *testing.T) {
	portable, _ := export(captureOf(packet.Store, login("Marlow"), &packet.LoginClientEncryptionBegin{SharedSecret: []byte("the key")}), scrub.Options{})
	if records := bundletest.Records(portable); len(records) != 2 || records[0].Peer != 0 ||
		!bytes.Contains(portable, []byte("Marlow")) || bytes.Contains(portable, []byte("the key")) {
		t.Errorf("%q", portable)
	}
}

func FuzzWhatIsAnonymisedReads(f *testing.F) {
	for _, form := range forms {
		p := &planter{paths: map[string]string{}, form: form}
		f.Add(fixtures.Must(packet.Records(&packet.TileEntityData{NBTData: p.tags()}))[0])
		f.Add(fixtures.Must(packet.Records(&packet.Chat{Message: wire.NewText(form("Marlow"))}))[0])
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		anonymous, summary := anonymise(bundletest.File(session.Metadata(), recordsOf(data)))
		if inexact(anonymous) != nil && summary.Cut == 0 && len(data) > 2 {
			t.Errorf("%q does not read", anonymous)
		}
	})
}
