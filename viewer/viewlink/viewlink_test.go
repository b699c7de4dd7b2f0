package viewlink_test

import (
	"errors"
	"fmt"
	"hash/crc32"
	"net/url"
	"reflect"
	"strings"
	"testing"

	"brickshark/decode/fixtures"
	"brickshark/viewer/game/all"
	"brickshark/viewer/viewlink"
	"brickshark/world3d/render"
)

// Its checksum is from Python's zlib and urlencode. Never change it: users hold links like it.
const version1 = "v=1&c=Ab-_0123wxyz&t=12.345678&r=7,3&o=2&p=5&free=1&cam=fly,-0.5,0.25,30,1,2.5,-3,2&hide=labels,paths&q=chat+-%22a%26b%22&sum=c79c2e66"

var itsView = viewlink.Link{
	Moment:  viewlink.None,
	Capture: "Ab-_0123wxyz", Time: 12.345678, Records: []int{7, 3}, Object: 2, Player: 5, Bystander: viewlink.None, Free: true,
	Camera: render.Camera{Mode: render.Flying, Yaw: -0.5, Pitch: 0.25, Distance: 30, Target: [3]float32{1, 2.5, -3}, Floor: 2},
	Hidden: []string{"labels", "paths"}, Filter: `chat -"a&b"`,
}

func signed(query string) string {
	return fmt.Sprintf("%s&sum=%08x", query, crc32.ChecksumIEEE([]byte(fixtures.Must(url.ParseQuery(query)).Encode())))
}

func TestVersion1ReadsHoweverItIsPassedOn(t *testing.T) {
	unsigned, _, _ := strings.Cut(version1, "&sum=")
	for _, fragment := range []string{
		version1, version1 + ").", version1 + "\r\n", strings.NewReplacer(",", "%2c", "+", "%20").Replace(version1),
		signed(unsigned + "&later=1"), itsView.String(),
	} {
		if link, err := viewlink.Parse(fragment); err != nil || !reflect.DeepEqual(link, itsView) {
			t.Errorf("%s gives %+v, %v", fragment, link, err)
		}
	}
}

func TestEveryCutAndEveryLostCharacterIsNoticed(t *testing.T) {
	for at := range len(version1) {
		for _, fragment := range []string{version1[:at], version1[:at] + version1[at+1:]} {
			if _, err := viewlink.Parse(fragment); !errors.Is(err, viewlink.ErrDamaged) {
				t.Errorf("%s gives %v", fragment, err)
			}
		}
	}
}

func TestAbsurdValuesAreNamed(t *testing.T) {
	for want, queries := range map[string][]string{
		"time":      {"t=NaN", "t=-1", "t=1e300", "t=Inf", "t="},
		"selection": {"t=1&r=-1", "t=1&r=99999999999", "t=1&r=" + strings.Repeat("1,", 99) + "1"},
		"cut-away":  {"t=1&cut=256", "t=1&cut=-1", "t=1&cut=all"},
		"player":    {"t=1&p=1.5", "t=1&o=1e9", "t=1&b="},
		"camera": {
			"t=1&cam=orbit,NaN", "t=1&cam=orbit,0,9", "t=1&cam=orbit,0,0,0", "t=1&cam=<img>", "t=1&cam=fly,0,0,9,1e38",
			"t=1&cam=top,0,0,9,0,0,0,0,0",
		},
		"filter":     {"t=1&q=" + strings.Repeat("x", 2001)},
		"capture":    {"t=1&clip=too"},
		"far longer": {"t=1&x=" + strings.Repeat("x", 1<<20)},
	} {
		for _, query := range queries {
			if _, err := viewlink.Parse(signed("v=1&c=demo&" + query)); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("%.50s gives %v", query, err)
			}
		}
	}
	if _, err := viewlink.Parse("v=2&anything"); err == nil || !strings.Contains(err.Error(), "newer") {
		t.Errorf("version 2 gives %v", err)
	}
}

func TestOnlyPacketWordsAndSmallNumbersMakeAPlainFilter(t *testing.T) {
	for want, filters := range map[bool][]string{
		true: {"", "chat -moderation", "auth, LOGIN_request", "-serialize -position 1150", "game_msg play_emote", "gap"},
		false: {
			"bexley", "Pet", "-pet", `"chat"`, "name==chat", "chat\u200b", "ser", "1152921504606846977", "65536", "0x10", "1.2.3.4",
			"chat_login_play", "_", "+12",
		},
	} {
		for _, filter := range filters {
			if viewlink.IsPlainFilter(filter, []string{"PET"}, all.Games) != want {
				t.Errorf("%q: want %v", filter, want)
			}
		}
	}
}
