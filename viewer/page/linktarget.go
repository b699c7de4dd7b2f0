package page

import (
	"io"

	"brickshark/viewer/viewlink"
)

// A link is to the first bytes of a file, so that it still opens once the file has grown. Its records need care then:
// servers write them a little out of order, so a longer file numbers them otherwise, and so does a capture that was
// followed, where late records cannot move earlier ones.

// address fills in which capture a link is to. The link's records must be filled in already.
func (c *capture) address(link *viewlink.Link) {
	switch {
	case c.clip != "":
		link.Clip = c.clip
	case viewlink.IsDemo(c.linkName) || c.file == nil:
		link.Capture = c.linkName
	default:
		link.Capture, link.Size = c.linkName, c.file.Size()
	}
	c.addMoment(link)
	if link.Size > c.openedSize && c.Len() > 0 {
		link.FirstEnd = c.StoredEnd(0)
		link.Renumber(func(i int) int {
			if i >= c.Listed() {
				return viewlink.None
			}
			return int(c.StoredEnd(i))
		})
	}
}

// adopt reports whether a link is to this capture, and if so gives it this capture's record numbers and clock.
func (c *capture) adopt(link *viewlink.Link) (bool, error) {
	switch {
	case link.Clip != "":
		return link.Clip == c.clip, nil
	case viewlink.IsDemo(link.Capture):
		return c.linkName == link.Capture, nil
	case link.Capture == c.fingerprint && link.FirstEnd == 0:
		c.adoptClock(link)
		return true, nil
	case link.Size == 0 || c.file == nil || link.Size > c.file.Size():
		return false, nil
	case link.Size > c.openedSize && link.FirstEnd == 0:
		return false, nil // it counts records in an order that following has not kept
	}
	fingerprint, err := fingerprintOf(io.NewSectionReader(c.file, 0, link.Size))
	if err != nil || fingerprint != link.Capture {
		return false, err
	}
	numbers := c.numbersFor(link)
	if first := numbers[int(link.FirstEnd)]; first != viewlink.None {
		link.Time += c.Seconds(c.Time(first))
	}
	link.Renumber(func(named int) int { return numbers[named] })
	return true, nil
}

// numbersFor finds a link's records, and the one that its time counts from, by what the link calls them.
func (c *capture) numbersFor(link *viewlink.Link) map[int]int {
	numbers := map[int]int{int(link.FirstEnd): viewlink.None}
	for _, named := range append([]int{link.Object, link.Player, link.Bystander}, link.Records...) {
		numbers[named] = viewlink.None
	}
	counted := 0
	for i := range c.Len() {
		end := c.StoredEnd(i)
		if end > link.Size {
			continue
		}
		named := counted
		if link.FirstEnd != 0 {
			named = int(end)
		}
		if _, wanted := numbers[named]; wanted {
			numbers[named] = i
		}
		counted++
	}
	return numbers
}
