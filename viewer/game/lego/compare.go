package lego

import (
	"brickshark/bundle"
	"brickshark/bundle/lego/scrub"
	"brickshark/bundle/lego/stream"
	"brickshark/decode/lego/packet"
	"brickshark/decode/lego/replica"
	"brickshark/decode/wire"
	"brickshark/viewer/diff"
	"brickshark/viewer/diff/baseline"
	"brickshark/viewer/game/lego/aftermath"
	"brickshark/viewer/game/lego/pairing"
	"brickshark/viewer/index"
	"brickshark/viewer/onepacket"
)

var (
	_ diff.Comparer     = Game{}
	_ diff.ValueLister  = Game{}
	_ baseline.Measurer = Game{}
	_ onepacket.Masker  = Game{}
	_ onepacket.Guesser = Game{}
)

func (Game) Compare(recorded, replayed *index.Index, progress func(done float64) error) (*diff.Result, error) {
	result, err := pairing.Compare(recorded, replayed, progress)
	if err != nil {
		return nil, err
	}
	result.Sides = [2]*index.Index{recorded, replayed}
	aftermath.JudgeState(result, recorded.Metadata())
	return result, aftermath.JudgeCrash(result)
}

func (Game) Values(data []byte, root *wire.Field) []diff.Value { return pairing.Values(data, root) }

func (Game) Requests(x *index.Index) (baseline.Requests, error) { return pairing.Requests(x) }

func (Game) Measure(x *index.Index, visit func(*baseline.Answer)) ([]baseline.Measure, error) {
	return pairing.Measure(x, visit)
}

func (Game) Fights() baseline.Fights { return pairing.Fights }

func (Game) Mask(record bundle.Record) (masked []byte, reads bool) {
	reads = new(scrub.Redactor).Redact(&record)
	return record.Data, reads
}

func (Game) OnlyServersSend(data []byte) bool {
	return packet.Identify(data).Service() == packet.Client || replica.Is(data)
}

func (Game) Dialects() []bundle.Metadata {
	return []bundle.Metadata{
		{stream.DialectKey: stream.State(replica.Dialect{})},
		{stream.DialectKey: stream.State(replica.Dialect{Stock: true})},
	}
}
