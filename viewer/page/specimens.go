package page

import (
	"errors"
	"io"

	"brickshark/viewer/index"
	"brickshark/viewer/onepacket"
)

// specimens are the two packets of the inspector. They outlive the captures that they came from.
type specimens [2]*onepacket.Packet

type side bool // the second

func (h *specimens) on(second side) **onepacket.Packet {
	if second {
		return &h[1]
	}
	return &h[0]
}

type pasteRequest struct {
	Second side
	Text   string
	Way    onepacket.Way
}

func (s *Session) paste(request pasteRequest) (Detail, error) {
	x, err := onepacket.Paste(request.Text, request.Way, func(file io.ReaderAt, size int64) (*index.Index, error) {
		x, err := index.Open(file, size, s.games, s.library.tables())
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
	detail, err := (&capture{Index: x, library: &s.library}).detail(detailRequest{})
	if err != nil {
		return Detail{}, err
	}
	// The last line is the record's header, which was made up.
	detail.Fields, detail.Problem = detail.Fields[:len(detail.Fields)-1], taken.Problem
	*s.specimens.on(request.Second) = taken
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
	*s.specimens.on(request.Second) = taken
	return c.detail(detailRequest{Index: request.Index})
}

// Differences is how the two specimens compare.
type Differences struct {
	Summary string      `json:"summary"`
	Fields  []PairField `json:"fields"` // the first maxChildren
	More    int         `json:"more"`
}

var errNoSpecimen = errors.New("no packet has been pasted or pinned there")

func (h *specimens) compare() (Differences, error) {
	if h[0] == nil || h[1] == nil {
		return Differences{}, errNoSpecimen
	}
	found := onepacket.Compare(h[0], h[1])
	answer := Differences{Summary: found.String(), Fields: []PairField{}, More: max(len(found.Fields)-maxChildren, 0)}
	for _, f := range found.Fields[:len(found.Fields)-answer.More] {
		answer.Fields = append(answer.Fields, PairField{f.Path, [2]string{f.Recorded, f.Replayed}, f.Bits})
	}
	return answer, nil
}

type copyRequest struct {
	Second side `json:",omitempty"` // for a specimen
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
		return Copied{}, errNoSpecimen
	}
	text, err := from.Copy(request.Format, request.Path)
	return Copied{text, from.Masked}, err
}

func (h *specimens) copy(request copyRequest) (Copied, error) {
	return copyFrom(*h.on(request.Second), request)
}

func (c *capture) copyPacket(request copyRequest) (Copied, error) {
	taken, err := onepacket.Take(c.Index, request.Index)
	if err != nil {
		return Copied{}, err
	}
	return copyFrom(taken, request)
}
