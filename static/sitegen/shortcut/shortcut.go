// Package shortcut speeds up a Go WebAssembly program, by making its forward jumps direct and its small copies
// inline. It is not public API and may change.
//
// WebAssembly has no goto, so Go compiles a function to a loop around nested blocks and a table that picks among them:
//
//	loop  block block block  local.get 0  br_table ...  end (code)  end (code)  end (code)  end
//
// Every jump, that of a plain if too, sets local 0 and goes round the loop. Browsers do not see through that. But a
// forward jump is still inside the block that it wants the end of, and can branch straight there.
package shortcut

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
)

const (
	preamble = "\x00asm\x01\x00\x00\x00"

	typeSection, functionSection, codeSection = 1, 3, 10
)

// Apply returns a module that does the same with cheaper instructions.
func Apply(module []byte) ([]byte, error) {
	if !bytes.HasPrefix(module, []byte(preamble)) {
		return nil, errors.New("it is not a WebAssembly module")
	}
	out, r := []byte(preamble), reader{rest: module[len(preamble):]}
	typeParameters, parameters := map[uint64]uint64{}, map[uint64]uint64{} // how many each type and each function has
	for len(r.rest) > 0 {
		id, section := r.number(), r.sized()
		if id == typeSection || id == functionSection || id == codeSection {
			entries := reader{rest: section}
			count := entries.number()
			if id == codeSection {
				section = binary.AppendUvarint(nil, count)
			}
			for i := uint64(0); i < count && entries.err == nil; i++ {
				switch id {
				case typeSection:
					entries.take(1)
					typeParameters[i] = uint64(len(entries.sized()))
					entries.sized() // results
				case functionSection:
					parameters[i] = typeParameters[entries.number()]
				case codeSection:
					body, err := function(entries.sized(), parameters[i])
					if err != nil {
						return nil, fmt.Errorf("function %d: %w", i, err)
					}
					section = appendSized(section, body)
				}
			}
			r.err = errors.Join(r.err, entries.err)
		}
		out = appendSized(append(out, byte(id)), section)
	}
	return out, r.err
}

func appendSized(out, data []byte) []byte {
	return append(binary.AppendUvarint(out, uint64(len(data))), data...)
}

func function(body []byte, parameters uint64) ([]byte, error) {
	r := reader{rest: body}
	groups, locals := r.number(), parameters
	out, declarations := binary.AppendUvarint(nil, groups+1), r.rest
	for ; groups > 0 && r.err == nil; groups-- {
		locals += r.number()
		r.take(1) // their type
	}
	out = append(append(out, declarations[:len(declarations)-len(r.rest)]...), 2, typeI32) // for appendSmallMove
	var code []instruction
	for len(r.rest) > 0 {
		code = append(code, r.instruction())
	}
	if r.err != nil {
		return nil, r.err
	}
	d, hasDispatch := findDispatch(code)
	// The table's blocks close one by one. Within the code between, others open and close.
	var closed, inner uint64
	for i := 0; i < len(code); i++ {
		switch op := code[i].op; {
		case !hasDispatch || i <= d.at:
		case op == opBlock || op == opLoop || op == opIf:
			inner++
		case op == opEnd && inner > 0:
			inner--
		case op == opEnd:
			closed++
		case closed < d.blocks:
			if target, jumps := d.target(code[i:], inner+d.blocks-closed); jumps && target >= closed && target < d.blocks {
				out = binary.AppendUvarint(append(out, opBr), inner+target-closed)
				i += 2
				continue
			}
		}
		var replaced int
		if out, replaced = appendSmallMove(out, code[i:], locals); replaced > 0 {
			i += replaced - 1
		} else {
			out = append(out, code[i].bytes...)
		}
	}
	return out, nil
}

// dispatch is the table at the top of a function's loop.
type dispatch struct {
	at     int // among the instructions
	blocks uint64
	table  []uint64
}

// findDispatch also makes sure that nothing but the table reads local 0, which a direct jump no longer sets.
func findDispatch(code []instruction) (d dispatch, found bool) {
	reads := 0
	for i := range code {
		if code[i].is(opLocalGet, 0) {
			reads, d.at = reads+1, i+1
		}
	}
	if reads != 1 || d.at == len(code) || code[d.at].op != opBrTable {
		return d, false
	}
	loop := d.at - 2
	for ; loop >= 0 && code[loop].is(opBlock, noResult); loop-- {
		d.blocks++
	}
	d.table = code[d.at].table
	return d, loop >= 0 && code[loop].is(opLoop, noResult)
}

// target is the block that the table would pick, if code starts with a jump round the loop, which is that far out.
func (d *dispatch) target(code []instruction, loop uint64) (block uint64, jumps bool) {
	if len(code) < 3 || !code[0].isCount() || !code[1].is(opLocalSet, 0) || !code[2].is(opBr, loop) {
		return 0, false
	}
	return d.table[min(code[0].operand, uint64(len(d.table)-1))], true
}
