package replaycmd

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/netip"

	"brickshark/cmd/brickshark/internal/asheron/replayer"
	"brickshark/cmd/brickshark/internal/replay"
	"brickshark/viewer/game/asheron"
	"brickshark/viewer/game/lego"
	"brickshark/viewer/index"
)

// targetScript is a capture of any game that replay-target can play.
type targetScript struct {
	players int
	port    uint16 // the defaults
	speed   float64
	play    func(ctx context.Context, server netip.AddrPort, accounts []replay.Account, options replay.Options, seen io.Writer) (replay.Outcome, error)
}

func scriptForTarget(x *index.Index) (targetScript, error) {
	switch x.Game().(type) {
	case lego.Game:
		return legoScript(x)
	case asheron.Game:
		return asheronScript(x)
	}
	return targetScript{}, fmt.Errorf("a capture of %s cannot be replayed; that is only for LEGO Universe and Asheron's Call", x.Game().Terms().Title)
}

func legoScript(x *index.Index) (targetScript, error) {
	script, err := replay.NewScript(x)
	if err != nil {
		return targetScript{}, err
	}
	play := func(ctx context.Context, server netip.AddrPort, accounts []replay.Account, options replay.Options, seen io.Writer) (replay.Outcome, error) {
		return replay.Play(ctx, script, replay.Target{Auth: server, Accounts: accounts}, options, seen)
	}
	return targetScript{players: len(script.Characters), port: 1001, speed: replay.DefaultSpeed, play: play}, nil
}

// asheronScript keeps the recorded pace, since nearly all that a character does there takes the server's time.
func asheronScript(x *index.Index) (targetScript, error) {
	script, err := replayer.NewScript(x)
	if err != nil {
		return targetScript{}, err
	}
	play := func(ctx context.Context, server netip.AddrPort, accounts []replay.Account, options replay.Options, seen io.Writer) (replay.Outcome, error) {
		return replayer.Play(ctx, script, replayer.Target{Server: server, Accounts: accounts}, options, seen)
	}
	return targetScript{players: script.Players, port: replayer.DefaultPort, speed: 1, play: play}, nil
}

// refuseSandbox points to what does work.
func refuseSandbox(x *index.Index) error {
	if _, is := x.Game().(asheron.Game); is {
		return errors.New("a sandbox is only for LEGO Universe; replay-target plays this capture against an ACE server that you run")
	}
	return nil
}
