// Package minimise shortens a replay that crashed its server, for as long as it still crashes it in the same way.
package minimise

import (
	"bytes"
	"context"
	"errors"
	"maps"
	"slices"

	"brickshark/bundle"
	"brickshark/bundle/lego/stream"
	"brickshark/decode/lego/gamemsg"
	"brickshark/decode/lego/packet"
	"brickshark/decode/lego/replica"
	"brickshark/decode/wire"
	"brickshark/viewer/game/lego/aftermath"
	"brickshark/viewer/game/lego/conversation"
	"brickshark/viewer/index"
)

// Run is what a replay saw, and how its server crashed, or nil.
type Run struct {
	Seen  *index.Index
	Crash *aftermath.Crash
}

// Result is the shortest bundle that was seen to crash the server.
type Result struct {
	Bundle      []byte
	Before, Now int  // requests, besides those that log in and load a zone
	Runs        int  // that it took
	IsMinimal   bool // it was tried without each of its requests, and needs them all
}

// ErrNotAgain says that no run crashed as the first did.
var ErrNotAgain = errors.New("the server did not crash in the same way again")

var errBudgetSpent = errors.New("the budget is spent")

// Each try is cut from what the latest crashing run saw, so that its answers are those that the shorter session gets.
type search struct {
	Result
	ctx    context.Context
	budget int
	replay func(*index.Index) (Run, error)

	base     Run
	requests []aftermath.Request // of base, up to the crash
	optional []int               // the records of those that a session can do without
}

// Shorten calls replay at most budget times. With an error, the result may still have a bundle.
func Shorten(ctx context.Context, first Run, budget int, replay func(*index.Index) (Run, error)) (Result, error) {
	s := &search{ctx: ctx, budget: budget, replay: replay}
	if err := s.rebase(first); err != nil {
		return Result{}, err
	}
	s.Before = len(s.optional)
	err := s.dropConnections()
	if err == nil && s.Bundle != nil {
		err = s.dropRequests()
	}
	switch {
	case err != nil && !errors.Is(err, errBudgetSpent):
		return s.Result, err
	case s.Bundle == nil:
		return s.Result, ErrNotAgain
	}
	s.IsMinimal = err == nil
	return s.Result, nil
}

// entering is what takes a client into a world.
var entering = []packet.ID{
	packet.IDVersionConfirm, packet.IDValidation, packet.IDLoginRequest, packet.IDCharacterLogin, packet.IDLevelLoadComplete,
	packet.MessageID(wire.ToServer, gamemsg.IDPlayerLoaded),
	packet.MessageID(wire.ToClient, gamemsg.IDServerDoneLoadingAllObjects), packet.MessageID(wire.ToClient, gamemsg.IDPlayerReady),
}

func (s *search) rebase(run Run) (err error) {
	s.base, s.optional = run, nil
	s.requests, err = run.Crash.Requests(run.Seen)
	for _, r := range s.requests {
		if !r.Connection.Auth && !slices.Contains(entering, packet.ID(run.Seen.KindAt(r.Record).ID)) {
			s.optional = append(s.optional, r.Record)
		}
	}
	return err
}

// dropConnections tries the last connection alone, then all to that server, and then all. A connection brings its
// character's save, so it needs none before it.
func (s *search) dropConnections() error {
	var toServer, all []int
	for _, r := range slices.Backward(s.requests) {
		number := r.Connection.Number
		if !slices.Contains(all, number) {
			all = append(all, number)
		}
		if s.base.Crash.Got(r) && !slices.Contains(toServer, number) {
			toServer = append(toServer, number)
		}
	}
	for _, kept := range slices.CompactFunc([][]int{toServer[:min(len(toServer), 1)], toServer, all}, slices.Equal) {
		if len(kept) == 0 {
			continue
		}
		if crashed, err := s.try(func(number int) bool { return slices.Contains(kept, number) }, nil); crashed || err != nil {
			return err
		}
	}
	return nil
}

// dropRequests first tries the last few alone, since they are most often the cause. Then it leaves out ever smaller runs.
func (s *search) dropRequests() error {
	for last := 1; last < len(s.optional); last *= 4 {
		crashed, err := s.try(nil, s.optional[:len(s.optional)-last])
		if err != nil {
			return err
		} else if crashed {
			break
		}
	}
	for size := max(len(s.optional)/2, 1); ; size = max(size/2, 1) {
		shrank := false
		for at := 0; at < len(s.optional); {
			before := len(s.optional)
			crashed, err := s.try(nil, s.optional[at:min(at+size, before)])
			switch {
			case err != nil:
				return err
			case crashed && len(s.optional) < before:
				shrank = true
			default:
				at += size
			}
		}
		if size == 1 && !shrank {
			return nil
		}
	}
}

// try replays the base with only some connections, or all if keeps is nil, and without some requests.
func (s *search) try(keeps func(connection int) bool, dropped []int) (crashed bool, err error) {
	if s.Runs == s.budget {
		return false, errBudgetSpent
	}
	s.Runs++
	var file bytes.Buffer
	if err := s.cut(&file, keeps, dropped); err != nil {
		return false, err
	}
	x, err := index.Build(s.ctx, bytes.NewReader(file.Bytes()), int64(file.Len()), s.base.Seen.Games(), s.base.Seen.GameData(), nil)
	if err != nil {
		return false, err
	}
	run, err := s.replay(x)
	if err != nil || run.Crash == nil || !run.Crash.IsLike(s.base.Crash) {
		return false, err
	}
	s.Bundle, s.Now = file.Bytes(), 0
	for _, r := range s.requests {
		if (keeps == nil || keeps(r.Connection.Number)) && has(s.optional, r.Record) && !has(dropped, r.Record) {
			s.Now++
		}
	}
	return true, s.rebase(run)
}

func has(sorted []int, record int) bool {
	_, found := slices.BinarySearch(sorted, record)
	return found
}

// cut ends with the last request before the crash. A request goes with the messages and updates that follow it.
func (s *search) cut(out *bytes.Buffer, keeps func(connection int) bool, dropped []int) error {
	x := s.base.Seen
	metadata := maps.Clone(x.Metadata())
	delete(metadata, stream.CrashKey)
	writer, err := bundle.NewWriter(out, metadata)
	if err != nil {
		return err
	}
	log, err := conversation.Split(x, nil)
	if err != nil {
		return err
	}
	last, isDropping := s.requests[len(s.requests)-1].Record, false
	err = x.Scan(nil, func(i int, record *bundle.Record) error {
		c := log.Of(i)
		if i > last || c == nil || keeps != nil && !keeps(c.Number) {
			return nil
		}
		if conversation.IsRequest(record) {
			isDropping = has(dropped, i)
		}
		if isDropping && !outlastsItsRequest(record) {
			return nil
		}
		return writer.Write(*record)
	})
	return errors.Join(err, writer.Flush())
}

// outlastsItsRequest reports whether later records may need an answer: for an object's ID, or on the way into a world.
func outlastsItsRequest(record *bundle.Record) bool {
	if !conversation.IsAnswer(record) {
		return false
	}
	id := packet.Identify(record.Data)
	return slices.Contains(entering, id) || id == packet.IDCreateCharacter || id == packet.IDLoadStaticZone ||
		replica.Is(record.Data) && record.Data[0] != byte(replica.Update)
}
