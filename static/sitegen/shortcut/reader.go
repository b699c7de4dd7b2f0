package shortcut

import (
	"errors"
	"fmt"
)

const (
	opBlock    = 0x02
	opLoop     = 0x03
	opIf       = 0x04
	opEnd      = 0x0B
	opBr       = 0x0C
	opBrTable  = 0x0E
	opLocalGet = 0x20
	opLocalSet = 0x21
	opI32Const = 0x41

	opPrefixed = 0xFC

	lastTruncation, memoryCopy, memoryFill = 7, 10, 11 // what follows opPrefixed

	noResult = 0x40 // a block's type
	typeI32  = 0x7F
)

type instruction struct {
	op      byte
	operand uint64   // the first
	table   []uint64 // of a br_table, with its default last
	bytes   []byte
}

func (in *instruction) is(op byte, operand uint64) bool { return in.op == op && in.operand == operand }

// isCount reports whether the instruction is an i32 constant that is not negative.
func (in *instruction) isCount() bool {
	const signBit = 0x40
	return in.op == opI32Const && in.bytes[len(in.bytes)-1]&signBit == 0
}

// reader keeps its first error, and is then at its end.
type reader struct {
	rest []byte
	err  error
}

func (r *reader) fail(err error) {
	if r.rest = nil; r.err == nil {
		r.err = err
	}
}

func (r *reader) take(n uint64) (data []byte) {
	if n > uint64(len(r.rest)) {
		r.fail(errors.New("the module is cut short"))
		return []byte{0}
	}
	data, r.rest = r.rest[:n], r.rest[n:]
	return data
}

func (r *reader) sized() []byte { return r.take(r.number()) }

// number reads a LEB128, signed or not. A negative one is passed over properly, but its value is of no use.
func (r *reader) number() (value uint64) {
	for shift := 0; ; shift += 7 {
		b := r.take(1)[0]
		if value |= uint64(b&0x7F) << shift; b < 0x80 {
			return value
		}
	}
}

// instruction knows those that Go emits. Any other is an error, since its length would be a guess.
func (r *reader) instruction() instruction {
	start := r.rest
	in := instruction{op: r.take(1)[0]}
	switch op := in.op; {
	case op <= 0x01, op == 0x05, op == opEnd, op == 0x0F, op == 0x1A, op == 0x1B, op >= 0x45 && op <= 0xC4:
	case op >= opBlock && op <= opIf, op == opBr, op == 0x0D, op == 0x10, op >= opLocalGet && op <= 0x24, op >= 0x3F && op <= 0x42:
		in.operand = r.number()
	case op == 0x11, op >= 0x28 && op <= 0x3E: // call_indirect, loads and stores
		r.number()
		r.number()
	case op == opBrTable:
		for n := r.number(); uint64(len(in.table)) <= n && r.err == nil; {
			in.table = append(in.table, r.number())
		}
	case op == 0x43: // f32.const
		r.take(4)
	case op == 0x44: // f64.const
		r.take(8)
	case op == opPrefixed:
		switch in.operand = r.number(); {
		case in.operand == memoryCopy:
			r.take(2)
		case in.operand == memoryFill:
			r.take(1)
		case in.operand > lastTruncation:
			r.fail(fmt.Errorf("instruction 0xFC %d is not known", in.operand))
		}
	default:
		r.fail(fmt.Errorf("instruction %#x is not known", op))
	}
	in.bytes = start[:len(start)-len(r.rest)]
	return in
}
