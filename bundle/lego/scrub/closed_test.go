package scrub_test

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"brickshark/bundle"
	"brickshark/bundle/bundletest"
	"brickshark/bundle/lego/scrub"
	"brickshark/bundle/lego/stream"
	"brickshark/decode/fixtures"
	"brickshark/decode/lego/gamedata/sd0"
	"brickshark/decode/lego/packet"
	"brickshark/decode/lego/replica"
	"brickshark/decode/wire"
)

const canary = "Canary"

func source(records []bundle.Record) scrub.Source {
	return func(visit func(*bundle.Record) error) error {
		for i := range records {
			if err := visit(&records[i]); err != nil {
				return err
			}
		}
		return nil
	}
}

func TestBytesAfterTheLastFieldAreCutAndCounted(t *testing.T) {
	for _, run := range fixtures.Runs {
		records := bundletest.Run(run)
		for i := range records {
			records[i].Data, records[i].Bits = append(records[i].Data, canary+canary+canary...), 0
		}
		file, summary := anonymise(records)
		if found := bundletest.NewHaystack(file).Text(canary); found > 0 || summary.Cut < len(records)*9/10 || summary.CutBytes < 18*summary.Cut {
			t.Errorf("%s: %d are left of %d; %+v", run, found, len(records), summary)
		}
	}
}

func TestDamagedPacketsGiveNothingAway(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, run := range fixtures.Runs {
		texts, _ := private(run)
		for range 3 {
			records := bundletest.Run(run)
			for i := range records {
				switch data := records[i].Data; random.IntN(3) {
				case 0:
					records[i].Data = data[:max(len(data)-1-random.IntN(12), 0)]
				case 1: // a packet that nobody knows
					data[min(4, len(data)-1)] = 0xEE
				}
			}
			file, _ := anonymise(records)
			haystack := bundletest.NewHaystack(file)
			for kind, all := range texts {
				for _, text := range all {
					if haystack.Text(text) > 0 {
						t.Errorf("%s: the %s %q is left", run, kind, text)
					}
				}
			}
		}
	}
}

// Every layout is filled with random values, and then with a canary wherever its kinds say that a person could be.
func TestEveryLayoutLosesWhatItsKindsCallPrivate(t *testing.T) {
	const bystander = 1<<60 | 0x0123456789ABCD
	var records []bundle.Record
	for _, registration := range packet.All() {
		p := &packet.Packet{ID: registration.ID, Object: bystander, Body: fixtures.Random(1, registration.New)}
		wire.Edit(p, &wire.Editor{
			Integer: func(kind wire.Kind, value *uint64) {
				if kind == wire.ObjectID || kind == wire.CharacterID {
					*value = bystander
				}
			},
			Text: func(kind wire.Kind, text *wire.Text) {
				if kind != wire.GameText {
					text.Overwrite(canary)
				}
			},
			Bytes: func(kind wire.Kind, data *[]byte) {
				if kind != wire.SkillStream {
					copy(*data, canary)
				}
			},
		})
		if data, bits, err := wire.Encode(p); err == nil {
			direction := map[bool]bundle.Direction{true: bundle.Sent}[registration.Direction == wire.ToClient]
			records = append(records, bundle.Record{Source: bundle.SourceWorld, Direction: direction, Data: data, Bits: uint32(bits)})
		}
	}
	if len(records) < len(packet.All())*9/10 || bundletest.NewHaystack(bundletest.File(nil, records)).Text(canary) < 100 {
		t.Fatalf("only %d packets were made", len(records))
	}
	for _, record := range records {
		if new(scrub.Redactor).Redact(&record) {
			new(packet.Decoder).Describe(record.Data, stream.Direction(&record)).Root.Walk(func(f *wire.Field) {
				if f.Kind == wire.Secret && bundletest.NewHaystack(record.Data[f.Start/8:(f.End+7)/8]).Text(canary) > 0 {
					t.Errorf("%s keeps its %s", packet.Identify(record.Data).Name(), f.Name)
				}
			})
		}
	}
	file, _ := anonymise(records)
	for _, record := range bundletest.Records(file) {
		if haystack := bundletest.NewHaystack(record.Data); haystack.Text(canary)+haystack.ID(bystander) > 0 {
			t.Errorf("%s keeps something: %q", packet.Identify(record.Data).Name(), record.Data)
		}
	}
}

func TestJunkAfterATerminatorIsGone(t *testing.T) {
	records := bundletest.Run("two-players")[:226]
	whisper := &records[225]
	copy(whisper.Data[8+8+1+4+30:], bundletest.Wide(canary)) // inside the sender's name, after its NUL
	whisper.Data, whisper.Bits = append(whisper.Data, bundletest.Wide("\x00"+canary)...), 0
	file, summary := anonymise(records)
	if after := bundletest.Records(file)[225]; bundletest.NewHaystack(file).Text(canary) > 0 || len(after.Data) != len(whisper.Data) {
		t.Errorf("%q became %q; %+v", whisper.Data, after.Data, summary)
	}
}

func TestModelsLoseTheirTextAndKeepTheirBricks(t *testing.T) {
	const id = 1152921510794154770
	model := strings.Replace(bundletest.LXFML(1, func(int) (int, int, wire.Vec3) { return 3001, 21, wire.Vec3{1, 2, 3} }), `versionMajor="5">`,
		`versionMajor="5" name="Canary &amp; 1"><!-- Canary --><Meta owner="`+strconv.Itoa(id)+`"><Author name="1234"/><Note>Canary</Note></Meta>`, 1)
	var stage bundletest.Stage
	stage.Blueprint(1, bundletest.Deflate(model))
	stage.Blueprint(2, append(sd0.Deflate([]byte(model)), canary...))
	stage.Blueprint(3, sd0.Deflate([]byte(canary)))
	stage.Records[0].Character = id
	file, summary := anonymise(stage.Records)
	fields := fieldsOf(file, "BLUEPRINT_SAVE_RESPONSE")
	if haystack := bundletest.NewHaystack(file); haystack.Text(canary)+haystack.ID(id) > 0 || summary.Documents != 2 {
		t.Errorf("something is left in %s; %+v", fields, summary)
	}
	for _, want := range []string{`name=\"xxxxxxxxxx\"`, `<Author name=\"xxxx\"/><Note>xxxxxx</Note>`, `transformation=\"1,0,0,0,1,0,0,0,1,1,2,3\"`} {
		if !strings.Contains(fields[0], want) {
			t.Errorf("%s is not in %s", want, fields[0])
		}
	}
}

func TestAModelThatIsSentAgainIsAnonymisedAlike(t *testing.T) {
	model := func(design int) []byte {
		text := bundletest.LXFML(1, func(int) (int, int, wire.Vec3) { return design, 21, wire.Vec3{} })
		return bundletest.Deflate(strings.Replace(text, `versionMajor="5">`, `versionMajor="5" name="`+canary+`">`, 1))
	}
	var stage bundletest.Stage
	for range 3 {
		stage.Blueprint(1, model(3001))
		stage.Blueprint(2, model(3002))
		stage.Blueprint(3, sd0.Deflate([]byte(canary)))
	}
	file, summary := anonymise(stage.Records)
	fields := fieldsOf(file, "BLUEPRINT_SAVE_RESPONSE")
	if bundletest.NewHaystack(file).Text(canary) > 0 || summary.Documents != 3 || len(fields) != 9 {
		t.Fatalf("%+v: %s", summary, fields)
	}
	for i, got := range fields {
		if want := []string{`designID=\"3001\"`, `designID=\"3002\"`, ""}[i%3]; got != fields[i%3] || !strings.Contains(got, want) {
			t.Errorf("model %d is %s, and was %s", i, got, fields[i%3])
		}
	}
}

func TestStandInsAreDistinctAndNoRealName(t *testing.T) {
	var records []bundle.Record
	names := []string{"Anon02", "Bexley", "A3", "Zo\u00eb\U0001F9F1"}
	for r := range rune(60) {
		names = append(names, string(0x5000+r), "N"+strconv.Itoa(100+int(r)))
	}
	for _, name := range append(names, "BEXLEY") {
		data, _, err := wire.Encode(&packet.Packet{ID: packet.IDChatLine, Body: &packet.ChatLine{Speech: packet.Speech{Sender: wire.NewText(name)}}})
		records = append(records, bundle.Record{Direction: bundle.Sent, Time: int64(len(records)), Data: fixtures.Must(data, err)})
	}
	file, _ := anonymise(records)
	var standIns []string
	for i, fields := range fieldsOf(file, "CHAT") {
		standIn := fixtures.Parse[struct{ SenderName string }]([]byte(fields)).SenderName
		if i == len(names) {
			if standIn != standIns[1] {
				t.Errorf("in capitals, %s became %s", standIns[1], standIn)
			}
		} else if slices.Contains(names, standIn) || slices.Contains(standIns, standIn) || len(bundletest.Wide(standIn)) != len(bundletest.Wide(names[i])) {
			t.Errorf("%s became %s", names[i], standIn)
		}
		standIns = append(standIns, standIn)
	}
}

func TestAnUnreadableSecretIsDroppedInEveryMode(t *testing.T) {
	login := bundletest.Run("two-players")[2]
	login.Data = login.Data[:120]
	command := bundle.Record{Data: slices.Concat([]byte("\x53\x04\x00\x05\x00\x00\x00\x00objectID\x52\x03\x00\x00\x00\x00\xff\x00\x00\x00"), bundletest.Wide("/join hunter2"))}
	for _, anonymous := range []bool{false, true} {
		if file, summary := export(nil, []bundle.Record{login, command}, scrub.Options{Anonymise: anonymous}); len(bundletest.Records(file)) != 0 || summary.Dropped != 2 {
			t.Errorf("anonymising %v: %+v", anonymous, summary)
		}
	}
}

// Whatever comes in, all that comes out whole reads exactly.
func FuzzAnonymise(f *testing.F) {
	seen := map[packet.ID]bool{}
	for _, record := range bundletest.Run("property") {
		if id := packet.Identify(record.Data); !seen[id] {
			seen[id] = true
			f.Add(record.Data, record.Direction == bundle.Sent)
		}
	}
	f.Fuzz(func(t *testing.T, data []byte, sent bool) {
		record := bundle.Record{Source: bundle.SourceWorld, Direction: map[bool]bundle.Direction{true: bundle.Sent}[sent], Data: data}
		read := func(record *bundle.Record) wire.Status {
			return stream.NewStream(registry, replica.Dialect{}).Read(record).Status
		}
		file, _ := export(nil, []bundle.Record{record}, scrub.Options{Registry: registry, Dialect: &replica.Dialect{}, Anonymise: true})
		for _, after := range bundletest.Records(file) {
			if after.Flags&bundle.Cut == 0 && read(&record) == wire.Exact && read(&after) != wire.Exact {
				t.Errorf("%x became %x", data, after.Data)
			}
		}
	})
}
