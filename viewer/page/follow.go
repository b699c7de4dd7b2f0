package page

import "io"

type grown struct {
	Taken bool `json:"taken"` // not while the capture is being read or exported; the page asks again
}

// grow goes on with a longer copy of the capture's file. The page then asks for "index" as at first.
func (c *capture) grow(file *io.SectionReader) grown {
	if !c.Done() || c.job != nil {
		return grown{}
	}
	c.Grow(file, file.Size())
	return grown{Taken: true}
}
