package page

import "io"

type grown struct {
	Taken bool `json:"taken"` // not while the capture is being read or exported; the page asks again
}

// grow goes on with a longer copy of the capture's file. The page then asks for "index" as at first.
func (c *capture) grow(file *io.SectionReader) (grown, error) {
	if !c.Done() || c.job != nil {
		return grown{}, nil
	}
	fingerprint, err := fingerprintOf(file)
	if err != nil {
		return grown{}, err
	}
	c.Grow(file, file.Size())
	c.file, c.linkName = file, fingerprint
	clear(c.anchors) // what had no record may have one now
	return grown{Taken: true}, nil
}
