package link_test

import (
	"bytes"
	"context"
	"errors"
	"strings"
	"testing"
	"time"

	"brickshark/cmd/brickshark/internal/asheron/link"
	"brickshark/cmd/brickshark/internal/asheron/standin"
	"brickshark/decode/asheron/transport"
	"brickshark/decode/fixtures"
)

func TestHandshakeRecovers(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct {
		client wrap
		server standin.Options
	}{
		"lost login":           {client: first(transport.LoginRequest, 0)},
		"doubled login":        {client: first(transport.LoginRequest, 2)},
		"lost ConnectRequest":  {server: standin.Options{Wrap: first(transport.ConnectRequest, 0)}},
		"lost ConnectResponse": {client: first(transport.ConnectResponse, 0)},
		"slow password check":  {server: standin.Options{Timing: standin.Timing{PasswordCheck: 70 * time.Millisecond}}},
		"lost greetings": {server: standin.Options{Wrap: lose(func(p *transport.Packet) bool {
			return p.Flags.Has(transport.EncryptedChecksum) && !p.Flags.Has(transport.Retransmission)
		})}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			connect(t, standin.Start(t, test.server), marlowThrough(test.client))
		})
	}
}

func TestRefusals(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct {
		change      func(*link.Options)
		maxSessions int
		want        string
	}{
		"password": {func(o *link.Options) { o.Password = "hunter3" }, 0, "the server turned the account away because the password is wrong"},
		"account":  {func(o *link.Options) { o.Account = "nobody" }, 0, "the server has no such account"},
		"version":  {func(o *link.Options) { o.Version = "1801" }, 0, "needs another version of the client"},
		"full":     {func(*link.Options) {}, -1, "the server is full, or closed to players"},
	} {
		for network, spoil := range map[string]wrap{"heard": nil, "lost once": first(transport.BlobFragments, 0)} {
			t.Run(name+" "+network, func(t *testing.T) {
				t.Parallel()
				options := marlow()
				test.change(&options)
				server := standin.Start(t, standin.Options{MaxSessions: test.maxSessions, Wrap: spoil})
				_, err := link.Dial(patient(t), server.Addr(), options)
				if refusal, ok := errors.AsType[*link.Refusal](err); !ok || !strings.HasSuffix(refusal.Error(), test.want) {
					t.Errorf("got %v, want %s", err, test.want)
				}
			})
		}
	}
}

func TestSecondLoginEndsBoth(t *testing.T) {
	server := standin.Start(t, standin.Options{})
	earlier := connect(t, server, marlow())
	_, err := link.Dial(patient(t), server.Addr(), marlow())
	if refusal, ok := errors.AsType[*link.Refusal](err); !ok || refusal.Reason != link.ReasonAccountInUse {
		t.Errorf("the second login got %v", err)
	}
	if refusal := link.RefusalIn(receive(t, earlier)); refusal == nil || refusal.Reason != link.ReasonAccountInUse {
		t.Errorf("the first login got %v", refusal)
	}
	fixtures.Await(t, "both sessions to end", func() bool { return server.Sessions() == 0 })
	connect(t, server, marlow())
}

func TestUnansweredLoginNamesThePort(t *testing.T) {
	t.Parallel()
	for want, flag := range map[string]transport.Flags{"at 127.0.0.1:": transport.LoginRequest, "on UDP port": transport.ConnectResponse} {
		t.Run(want, func(t *testing.T) {
			t.Parallel()
			options := marlowThrough(lose(func(p *transport.Packet) bool { return p.Flags.Has(flag) }))
			options.Timing = link.Timing{Login: 700 * time.Millisecond}
			_, err := link.Dial(patient(t), standin.Start(t, standin.Options{}).Addr(), options)
			if !errors.Is(err, link.ErrNoAnswer) || !strings.Contains(err.Error(), want) {
				t.Errorf("got %v", err)
			}
		})
	}
}

func TestDialStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	options := marlowThrough(lose(func(*transport.Packet) bool { cancel(); return true }))
	if _, err := link.Dial(ctx, standin.Start(t, standin.Options{}).Addr(), options); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestCredentials(t *testing.T) {
	account := standin.Account{Name: "zoë_account", Password: "pässwörd € " + strings.Repeat("x", 244)}
	server := standin.Start(t, standin.Options{Accounts: []standin.Account{account}})
	var tapped []byte
	options := standin.Login(account)
	options.Tap = func(d link.Datagram) {
		if d.From == transport.Client {
			tapped = append(tapped, d.Data...)
		}
	}
	_ = connect(t, server, options).Close()
	if !bytes.Contains(tapped, []byte(link.Version)) || bytes.Contains(tapped, []byte("xxx")) || bytes.Contains(tapped, []byte("_account")) {
		t.Errorf("the tap saw %q", tapped)
	}
	for _, bad := range []standin.Account{
		{Password: "p"}, {Name: "a"}, {Name: strings.Repeat("a", 51), Password: "p"}, {Name: "a", Password: account.Password + "x"},
	} {
		if _, err := link.Dial(patient(t), server.Addr(), standin.Login(bad)); err == nil || !strings.Contains(err.Error(), "must be text") {
			t.Errorf("%+v gave %v", bad, err)
		}
	}
}

func TestBootTextIsOneHarmlessLine(t *testing.T) {
	server := standin.Start(t, standin.Options{})
	conn := connect(t, server, marlow())
	server.Boot(standin.Marlow.Name, " because\n\x1b[2Jof\x9b that")
	if got := link.RefusalIn(receive(t, conn)).Error(); got != "the server turned the account away because [2Jof that" {
		t.Errorf("got %q", got)
	}
}

// A doubled login gets the same answer as a server that is shutting down gives.
func TestServerDownIsBelievedInTheEnd(t *testing.T) {
	t.Parallel()
	server := standin.Start(t, standin.Options{Timing: standin.Timing{PasswordCheck: time.Hour}})
	_, err := link.Dial(patient(t), server.Addr(), marlowThrough(meddle(func(*transport.Packet) int { return 2 })))
	if refusal, ok := errors.AsType[*link.Refusal](err); !ok || refusal.Reason != link.ReasonServerDown {
		t.Errorf("got %v", err)
	}
}
