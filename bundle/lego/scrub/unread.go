package scrub

import (
	"bytes"
	"encoding/binary"
	"slices"
	"strconv"

	"brickshark/bundle"
	"brickshark/decode/lego/ldf"
	"brickshark/decode/lego/replica"
	"brickshark/decode/wire"
)

// portUnread replaces the characters' IDs in a record's last bits, which have no layout. At each bit offset an ID may
// be eight bytes, decimal text, or inside an object's compressed settings.
func (r *rewriter) portUnread(record *bundle.Record, bits int) {
	data, start := slices.Clone(record.Data), 8*len(record.Data)-bits
	wire.MapIDsInBits(data, start, r.ids.of)
	r.allowance = wire.MaxExpansion
	for shift := 0; shift < 8 && !r.BinaryIDsOnly; shift++ {
		data = editShifted(data, start/8, shift, func(aligned []byte) []byte {
			r.portDigits(aligned, 1)
			r.portDigits(aligned, 2)
			if replica.Is(record.Data) {
				return r.portCompressed(aligned)
			}
			return aligned
		})
	}
	setData(record, data)
}

// editShifted lets edit change the whole bytes that start shift bits into data[first], and their number.
func editShifted(data []byte, first, shift int, edit func(aligned []byte) []byte) []byte {
	if shift == 0 {
		return append(data[:first:first], edit(data[first:])...)
	}
	aligned := make([]byte, len(data)-first-1)
	for i := range aligned {
		aligned[i] = data[first+i]<<shift | data[first+i+1]>>(8-shift)
	}
	low := byte(0xFF) >> shift
	out, carried := data[:first:first], data[first]&^low
	for _, b := range edit(aligned) {
		out, carried = append(out, carried|b>>shift), b<<(8-shift)
	}
	return append(out, carried|data[len(data)-1]&low)
}

// idDigits is the length of every character's ID and every placeholder.
const idDigits = 19

// portDigits replaces IDs in text of unitSize bytes to a character, in place. Nothing marks where such a text ends.
func (r *rewriter) portDigits(data []byte, unitSize int) {
	for first := range unitSize {
		var digits []byte
		for at := first; at+unitSize <= len(data); at += unitSize {
			if data[at] < '0' || data[at] > '9' || unitSize == 2 && data[at+1] != 0 {
				digits = digits[:0]
				continue
			}
			digits = append(digits, data[at])
			if len(digits) < idDigits {
				continue
			}
			id, err := strconv.ParseInt(string(digits[len(digits)-idDigits:]), 10, 64)
			if err != nil || id&wire.StoredBit == 0 || r.ids.of(id) == id {
				continue
			}
			for i, digit := range strconv.AppendInt(nil, r.ids.of(id), 10) {
				data[at-(idDigits-1-i)*unitSize] = digit
			}
			digits = digits[:0]
		}
	}
}

// A compressed list is u32 size, the byte 1, u32 inflated size, u32 compressed size, and zlib.
const (
	flagAt         = 4
	inflatedSizeAt = 5
	zlibAt         = 13
)

// portCompressed edits each compressed name-value list. Its sizes and zlib's checksum rule out a find by chance.
func (r *rewriter) portCompressed(data []byte) []byte {
	for at := 0; at+zlibAt < len(data); at++ {
		const deflate = 8 // zlib's first four bits
		if data[at+flagAt] != 1 || data[at+zlibAt]&0x0F != deflate {
			continue
		}
		inflated := int64(binary.LittleEndian.Uint32(data[at+inflatedSizeAt:]))
		end := int64(at+zlibAt) + int64(binary.LittleEndian.Uint32(data[at+zlibAt-4:]))
		if end > int64(len(data)) || inflated > int64(r.allowance) {
			continue
		}
		r.allowance -= int(inflated)
		var list sizedList
		var codec wire.Codec
		codec.Read(data[at:end])
		list.Wire(&codec)
		if !codec.OK() {
			continue
		}
		wire.Edit(&list, &r.editor)
		if edited, _, err := wire.Encode(&list); err == nil && !bytes.Equal(edited, data[at:end]) {
			data, end = slices.Concat(data[:at], edited, data[end:]), int64(at+len(edited))
		}
		at = int(end) - 1
	}
	return data
}

type sizedList struct{ list ldf.Sized }

func (s *sizedList) Wire(c *wire.Codec) { s.list.Wire(c, "") }
