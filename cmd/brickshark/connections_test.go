package main

import (
	"strings"
	"testing"

	"brickshark/decode/fixtures"
)

func TestConnectionsTellsEachPlayersStory(t *testing.T) {
	path := fixtures.Path("first-login.bundle")
	text, _, err := run("connections", path)
	if err != nil || !strings.Contains(text, "\ntamsin_q (BriskWaffleBadger):\n  Connected to auth (connection 0). The login was refused") {
		t.Errorf("%v\n%s", err, text)
	}
	text, _, _ = run("connections", "--json", path)
	got := fixtures.Parse[struct {
		Players     []struct{ Connections []int }
		Connections []struct {
			SentTo struct {
				Address, Arrived string
				Connection       int
			}
		}
	}]([]byte(text))
	if sent := got.Connections[1].SentTo; len(got.Players) != 1 || len(got.Players[0].Connections) != 4 ||
		sent.Address != "127.0.0.1:3000" || sent.Arrived != "yes" || sent.Connection != 2 {
		t.Errorf("%+v", got)
	}
}
