package clip

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode/utf16"

	"brickshark/bundle"
	"brickshark/bundle/bundletest"
	"brickshark/decode/fixtures"
	"brickshark/decode/lego/gamedata"
	"brickshark/decode/lego/gamedata/fdb"
	"brickshark/decode/wire"
	"brickshark/viewer/export/excerpt"
	"brickshark/viewer/game"
	"brickshark/viewer/game/lego/reading"
	"brickshark/viewer/index"
	"brickshark/world3d"
)

// Games is set by TestMain, since the games import this package.
var Games *game.Set

func openRun(run string) *index.Index {
	x := fixtures.Must(indexOf(fixtures.Read(run+".bundle"), Games))
	x.UseGameData(fixtures.Must(gamedata.FromDatabase(fdb.New(fixtures.Read("cdclient.fdb")))))
	return fixtures.Must(x, x.Finish())
}

func seconds(x *index.Index, from, to int64) excerpt.Choice {
	return excerpt.Choice{From: x.Start() + from*1e6, To: x.Start() + to*1e6}
}

// received makes a clip, and opens its link.
func received(t *testing.T, x *index.Index, choice excerpt.Choice) (Clip, *index.Index) {
	t.Helper()
	clip := fixtures.Must(Make(x, choice, nil))
	file := fixtures.Must(Open(clip.Payload, Games))
	if !bytes.Equal(file, clip.Bundle) || clip.Length != len(clip.Payload) || !regexp.MustCompile(`^1[A-Za-z0-9.-]+z$`).MatchString(clip.Payload) {
		t.Fatalf("the link %.80s does not hold the bundle", clip.Payload)
	}
	return clip, fixtures.Must(indexOf(file, Games))
}

func TestSizes(t *testing.T) {
	two, property := openRun("two-players"), openRun("property")
	first := fixtures.Expect("two-players").Accounts[0].CharacterID
	alone := func(choice excerpt.Choice) excerpt.Choice {
		choice.Character = first
		return choice
	}
	for _, c := range []struct {
		name   string
		x      *index.Index
		choice excerpt.Choice
		most   int
	}{
		{"one update", two, excerpt.Choice{Records: []int{2000}}, 1700},
		{"packets, one player, 5 s", two, alone(seconds(two, 20, 25)), 6000},
		{"packets, one player, 30 s", two, alone(seconds(two, 20, 50)), 20000},
		{"packets, two players, all", two, excerpt.Choice{}, MaxPayload},
		{"packets, property, all", property, excerpt.Choice{}, 40000},
	} {
		clip, _ := received(t, c.x, c.choice)
		t.Logf("%s: %d records, %d characters %v", c.name, clip.Preview.Records, clip.Length, clip.Preview.Cut)
		if clip.Length > c.most {
			t.Errorf("%s takes %d characters", c.name, clip.Length)
		}
	}
}

func TestAClipHoldsWhatItsExcerptDoes(t *testing.T) {
	for _, run := range []string{"two-players", "property", "lossy"} {
		whole := openRun(run)
		choice := excerpt.Choice{From: whole.Time(whole.Len() / 2)}
		var file bytes.Buffer
		fixtures.Must(excerpt.Export(&file, whole, choice, excerpt.Options{Anonymise: true, WithGameData: true}))
		want := fixtures.Must(indexOf(file.Bytes(), Games))
		clip, got := received(t, whole, choice)
		if got.Len() != want.Len() || got.Start() != epoch || reading.Of(got).BlueprintCount() != reading.Of(want).BlueprintCount() || clip.Preview.Records != got.Len() {
			t.Fatalf("%s: %d records for %d, from %d", run, got.Len(), want.Len(), got.Start())
		}
		changed := 0
		for i := range got.Len() {
			a, b := fixtures.Must(got.At(i)), fixtures.Must(want.At(i))
			if math.Abs(got.Seconds(a.Time)-want.Seconds(b.Time)) > 0.001 || got.Connection(i) != want.Connection(i) || a.Character != b.Character {
				t.Fatalf("%s: record %d has another header", run, i)
			}
			if !bytes.Equal(a.Data, b.Data) || a.DataBits() != b.DataBits() {
				changed++
			}
			if !a.IsGap() && got.Describe(i, &a).Status != want.Describe(i, &b).Status {
				t.Errorf("%s: record %d reads otherwise", run, i)
			}
		}
		if changed > 20 { // saves and dates
			t.Errorf("%s: %d packets changed", run, changed)
		}
		if text := string(fixtures.Must(json.Marshal(clip.Preview))); strings.Contains(text, "null") || strings.Contains(text, "LOT ") {
			t.Errorf("%s: the preview is %s", run, text)
		}
	}
}

// plainText is a bundle's bytes at each bit offset, and its packets' fields, which covers what is compressed.
func plainText(file []byte) []byte {
	text, x := slices.Clone(file), fixtures.Must(indexOf(file, Games))
	for shift := 1; shift < 8; shift++ {
		for i := range len(file) - 1 {
			text = append(text, file[i]<<shift|file[i+1]>>(8-shift))
		}
	}
	for i := range x.Len() {
		if record := fixtures.Must(x.At(i)); !record.IsGap() {
			x.Describe(i, &record).Root.Walk(func(f *wire.Field) {
				if value, isText := f.Value.(string); isText {
					text = append(text, value...)
				}
			})
		}
	}
	if scene := x.SceneClip(); scene != nil { // the code hides what is in it
		text = fmt.Appendf(text, "%+v", *scene.Clip)
	}
	return text
}

func TestAClipHoldsNoNameChatIDOrDate(t *testing.T) {
	for _, run := range []string{"two-players", "property"} {
		whole, expected := openRun(run), fixtures.Expect(run)
		secrets := map[string][]byte{}
		add := func(text string, value any) {
			secrets[text] = fixtures.Must(binary.Append(nil, binary.LittleEndian, value))
		}
		for _, account := range expected.Accounts {
			for _, text := range append(account.SessionKeys, account.Username, account.Password, account.CharacterName) {
				add(text, utf16.Encode([]rune(text)))
			}
			// Its low bytes alone would match any small number.
			add(strconv.FormatInt(account.CharacterID, 10), account.CharacterID)
		}
		for _, line := range expected.Chat {
			if len(line.Text) > 5 {
				add(line.Text, utf16.Encode([]rune(line.Text)))
			}
		}
		add(strconv.FormatInt(whole.Start()/1e9, 10), whole.Start())
		holds := func(haystack []byte, text string) bool {
			return bytes.Contains(haystack, []byte(text)) || bytes.Contains(haystack, secrets[text])
		}
		original := plainText(fixtures.Read(run + ".bundle"))
		for text := range secrets {
			if !holds(original, text) {
				t.Errorf("%s: the search misses %q in the original", run, text)
			}
		}
		var clips []Clip
		for _, choice := range []excerpt.Choice{{}, {From: whole.Time(whole.Len() / 2)}, {Records: []int{138, 200}}} {
			clips = append(clips, fixtures.Must(Make(whole, choice, nil)))
		}
		for _, player := range whole.Scene().Players {
			clips = append(clips, fixtures.Must(MakeScene(whole, Shot{To: whole.End(), Followed: player}, nil)))
		}
		for n, clip := range clips {
			haystack := append(plainText(clip.Bundle), fixtures.Must(json.Marshal(clip.Preview))...)
			for text := range secrets {
				if holds(haystack, text) {
					t.Errorf("%s: %q is in clip %d", run, text, n)
				}
			}
		}
	}
}

func TestLargeClips(t *testing.T) {
	stage, random := bundletest.Stage{Time: 1e15}, rand.New(rand.NewPCG(1, 2))
	for range 8000 {
		stage.Time += 1000
		stage.Place(36, 1, 1, wire.Vec3{random.Float32(), random.Float32(), random.Float32()})
	}
	clip := fixtures.Must(Make(fixtures.Must(indexOf(bundletest.File(nil, stage.Records), Games)), excerpt.Choice{}, nil))
	if clip.Payload != "" || clip.Length <= MaxPayload || len(bundletest.Records(clip.Bundle)) != 8000 {
		t.Errorf("%d characters gave a payload of %d", clip.Length, len(clip.Payload))
	}
	many := slices.Repeat([]bundle.Record{{Time: 1, Data: []byte{0}}}, MaxRecords+1)
	if _, err := Make(fixtures.Must(indexOf(bundletest.File(nil, many), Games)), excerpt.Choice{}, nil); !errors.Is(err, ErrTooLarge) {
		t.Errorf("too many records give %v", err)
	}
}

func kept(name string) string { return string(fixtures.Must(os.ReadFile("testdata/" + name + ".txt"))) }

// These links were made once, from seconds 20 to 25 of two-players, and must never be made again.
func TestLinksOfVersion1StillOpen(t *testing.T) {
	whole := openRun("two-players")
	for name, leadIn := range map[string]int64{"v1-packets": excerpt.LeadIn, "v1-movement": 0} {
		x := fixtures.Must(indexOf(fixtures.Must(Open(kept(name), Games)), Games))
		if len(x.Scene().Players) != 2 || x.ZoneName(1000) != whole.ZoneName(1000) {
			t.Fatalf("%s has %d walkers in %v", name, len(x.Scene().Walkers), reading.Of(x).Tables().ZoneNames)
		}
		found := 0
		for _, walker := range x.Scene().Walkers {
			got, there := walker.PoseAt(epoch + leadIn + 3e6)
			if there {
				found++
			}
			if there && !slices.ContainsFunc(whole.Scene().Walkers, func(a *world3d.Actor) bool {
				want, there := a.PoseAt(whole.Start() + 23e6)
				return there && want.Position.Sub(got.Position).Len() < 0.1
			}) {
				t.Errorf("%s: nobody was at %v", name, got.Position)
			}
		}
		if found == 0 {
			t.Errorf("%s shows nobody", name)
		}
	}
}
