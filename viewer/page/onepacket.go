package page

import (
	"errors"
	"io"

	"brickshark/viewer/index"
	"brickshark/viewer/onepacket"
)

// packetPair is the two packets of the packet inspector. They outlive the captures that they came from.
type packetPair [2]*onepacket.Packet

type side bool // the second

func (p *packetPair) on(second side) **onepacket.Packet {
	if second {
		return &p[1]
	}
	return &p[0]
}

type pasteRequest struct {
	Second side
	Text   string
	Way    onepacket.Way
}

func (s *Session) paste(request pasteRequest) (Detail, error) {
	x, err := onepacket.Paste(s.games, request.Text, request.Way, func(file io.ReaderAt, size int64) (*index.Index, error) {
		x, err := index.Open(file, size, s.games, s.gameData.Data(false)...)
		if err != nil {
			return nil, err
		}
		return x, x.Finish()
	})
	if err != nil {
		return Detail{}, err
	}
	taken, err := onepacket.TakePasted(x)
	if err != nil {
		return Detail{}, err
	}
	detail, err := (&capture{Index: x}).detail(detailRequest{})
	if err != nil {
		return Detail{}, err
	}
	// The last line is the record's header, which was made up.
	detail.Fields, detail.Problem = detail.Fields[:len(detail.Fields)-1], taken.Problem
	*s.inspected.on(request.Second) = taken
	return detail, nil
}

type pinRequest struct {
	Second side
	Index  int
}

func (s *Session) pin(c *capture, request pinRequest) (Detail, error) {
	taken, err := onepacket.Take(c.Index, request.Index)
	if err != nil {
		return Detail{}, err
	}
	*s.inspected.on(request.Second) = taken
	return c.detail(detailRequest{Index: request.Index})
}

// Differences is how the two inspected packets compare.
type Differences struct {
	Summary string      `json:"summary"`
	Fields  []PairField `json:"fields"` // the first maxChildren
	More    int         `json:"more"`
}

var errNoPacket = errors.New("no packet has been pasted or pinned there")

func (p *packetPair) compare() (Differences, error) {
	if p[0] == nil || p[1] == nil {
		return Differences{}, errNoPacket
	}
	found := onepacket.Compare(p[0], p[1])
	fields, more := pairFields(found.Fields)
	return Differences{found.String(), fields, more}, nil
}

type copyRequest struct {
	Second side `json:",omitempty"` // for an inspected packet
	Index  int  `json:",omitempty"` // for a capture's record
	Format string
	Path   []onepacket.Step
}

// Copied is text for the clipboard.
type Copied struct {
	Text   string `json:"text"`
	Masked bool   `json:"masked"` // the packet has secrets, which the text lacks
}

func copyFrom(from *onepacket.Packet, request copyRequest) (Copied, error) {
	if from == nil {
		return Copied{}, errNoPacket
	}
	text, err := from.Copy(request.Format, request.Path)
	return Copied{text, from.Masked}, err
}

func (p *packetPair) copy(request copyRequest) (Copied, error) {
	return copyFrom(*p.on(request.Second), request)
}

func (c *capture) copyPacket(request copyRequest) (Copied, error) {
	taken, err := onepacket.Take(c.Index, request.Index)
	if err != nil {
		return Copied{}, err
	}
	return copyFrom(taken, request)
}
