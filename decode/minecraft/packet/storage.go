package packet

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"math"
	"slices"
	"sync"

	"github.com/klauspost/compress/flate"

	"brickshark/decode/wire"
)

// A record's data is one byte, the packet's varint ID, and its body in one of three forms. The byte has the state in
// bits 0 to 2, bit 3 set for a packet to the client, and the form in the bits above. Other forms are for later versions.
const (
	stateBits   = 7
	toClientBit = 1 << 3
	formShift   = 4
)

// Form is how a record holds a packet's body.
type Form uint8

// The forms.
const (
	Plain    Form = iota
	Deflated      // raw DEFLATE
	Spread        // a Part of the deflated body
)

const (
	// MaxPayload is the protocol's limit on a packet's ID and body.
	MaxPayload = 2 << 20
	// MaxRecord is a bundle's limit on the data of a record.
	MaxRecord = 256 << 10

	partSize = MaxRecord - 16 // leaves room for the first byte, the ID and the fields of a Part
	maxParts = MaxPayload/partSize + 2
)

// The reasons that a record does not give a payload.
var (
	ErrTooLarge = errors.New("the packet is larger than the protocol's 2 MiB")
	ErrPart     = errors.New("the record holds only a part of its packet")
)

// Store gives the data of the records that hold a payload. That is one record, unless the payload is too large for one
// even when deflated. It keeps nothing of payload, and fails only above MaxPayload.
func Store(state State, direction wire.Direction, payload []byte) ([][]byte, error) {
	return store(state, direction, payload, MaxRecord)
}

// StoreDeflated is Store that deflates a payload of any size, unless it is so small that nothing would be saved.
func StoreDeflated(state State, direction wire.Direction, payload []byte) ([][]byte, error) {
	return store(state, direction, payload, 256)
}

func store(state State, direction wire.Direction, payload []byte, deflateFrom int) ([][]byte, error) {
	if len(payload) > MaxPayload {
		return nil, ErrTooLarge
	}
	first := byte(state & stateBits)
	if direction == wire.ToClient {
		first |= toClientBit
	}
	if len(payload) < deflateFrom {
		return [][]byte{slices.Concat([]byte{first}, payload)}, nil
	}
	_, idSize := readID(payload)
	id, packed := payload[:idSize], deflate(payload[idSize:])
	if 1+len(id)+len(packed) <= MaxRecord {
		return [][]byte{slices.Concat([]byte{first | byte(Deflated)<<formShift}, id, packed)}, nil
	}
	var records [][]byte
	part := Part{Count: uint8((len(packed) + partSize - 1) / partSize), Checksum: crc32.ChecksumIEEE(packed)}
	for part.Data = range slices.Chunk(packed, partSize) {
		body, _, err := wire.Encode(&part)
		if err != nil {
			return nil, err
		}
		records = append(records, slices.Concat([]byte{first | byte(Spread)<<formShift}, id, body))
		part.Index++
	}
	return records, nil
}

// Load is the inverse of Store, for one record or for what a Joiner made of several. The payload may point into data.
func Load(data []byte) (Type, []byte, error) {
	packetType, form, bodyAt := readHeader(data)
	switch {
	case len(data) == 0:
		return packetType, nil, errors.New("the record is empty")
	case form == Plain:
		return packetType, data[1:], nil
	case form == Deflated:
		payload, err := inflate(data[1:bodyAt], data[bodyAt:])
		return packetType, payload, err
	case form == Spread:
		return packetType, nil, ErrPart
	}
	return packetType, nil, fmt.Errorf("the record is stored in form %d, which this version does not know", form)
}

// Identify is the type of the packet in a record, whatever its form.
func Identify(data []byte) Type {
	packetType, _, _ := readHeader(data)
	return packetType
}

// FormOf is how a record holds its packet.
func FormOf(data []byte) Form {
	_, form, _ := readHeader(data)
	return form
}

func readHeader(data []byte) (packetType Type, form Form, bodyAt int) {
	if len(data) == 0 {
		return Type{Direction: wire.ToServer, ID: NoID}, Plain, 0
	}
	id, idSize := readID(data[1:])
	packetType = Type{State: State(data[0] & stateBits), Direction: wire.ToServer, ID: id}
	if data[0]&toClientBit != 0 {
		packetType.Direction = wire.ToClient
	}
	return packetType, Form(data[0] >> formShift), 1 + idSize
}

// readID gives the ID at the start of a payload and its size. An ID that is too long takes the five bytes it may have.
func readID(payload []byte) (id int32, size int) {
	if len(payload) > 0 && payload[0] < 0x80 {
		return int32(payload[0]), 1
	}
	payload = payload[:min(len(payload), binary.MaxVarintLen32)]
	value, size := binary.Uvarint(payload)
	switch {
	case size <= 0:
		return NoID, len(payload)
	case value > math.MaxInt32:
		return NoID, size
	}
	return int32(value), size
}

// deflaters are reused, since each has about a megabyte of tables.
var deflaters = sync.Pool{New: func() any {
	writer, _ := flate.NewWriter(nil, flate.DefaultCompression) // the level is valid
	return writer
}}

func deflate(body []byte) []byte {
	var packed bytes.Buffer
	writer := deflaters.Get().(*flate.Writer)
	defer deflaters.Put(writer)
	writer.Reset(&packed)
	_, _ = writer.Write(body) // a buffer takes every write
	_ = writer.Close()
	return packed.Bytes()
}

// inflate gives the ID followed by the body.
func inflate(id, packed []byte) ([]byte, error) {
	payload, source := bytes.NewBuffer(slices.Clone(id)), bytes.NewReader(packed)
	_, err := payload.ReadFrom(io.LimitReader(flate.NewReader(source), MaxPayload+1))
	switch {
	case err != nil:
		return nil, fmt.Errorf("inflating the packet: %w", err)
	case payload.Len() > MaxPayload:
		return nil, ErrTooLarge
	case source.Len() > 0:
		return nil, errors.New("bytes follow the deflated packet")
	}
	return payload.Bytes(), nil
}
