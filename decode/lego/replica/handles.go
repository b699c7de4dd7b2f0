package replica

import "brickshark/decode/recent"

// handles maps the network IDs of each connection or server. Servers count those up, so neighbours share a page, and
// the pages in use stay cached in a crowded capture too.
type handles struct{ pages recent.Map[*[pageSize]int32] }

const pageSize = 32

func pageOf(owner int32, networkID uint16) uint64 {
	return uint64(owner)<<16 | uint64(networkID/pageSize)
}

func (h *handles) get(owner int32, networkID uint16) int32 {
	if page := h.pages.Get(pageOf(owner, networkID)); page != nil {
		return page[networkID%pageSize]
	}
	return 0
}

func (h *handles) set(owner int32, networkID uint16, value int32) {
	page := h.pages.Get(pageOf(owner, networkID))
	if page == nil {
		page = new([pageSize]int32)
		h.pages.Set(pageOf(owner, networkID), page)
	}
	page[networkID%pageSize] = value
}

func (h *handles) isEmpty() bool { return h.pages.Len() == 0 }
