package replica

import "brickshark/decode/recent"

// handles maps a connection's network IDs. Servers count those up, so neighbours share a page, and the pages in use
// stay cached in a crowded capture too.
type handles struct{ pages recent.Map[*[pageSize]int32] }

const pageSize = 32

func pageOf(connection int32, networkID uint16) uint64 {
	return uint64(connection)<<16 | uint64(networkID/pageSize)
}

func (h *handles) get(connection int32, networkID uint16) int32 {
	if page := h.pages.Get(pageOf(connection, networkID)); page != nil {
		return page[networkID%pageSize]
	}
	return 0
}

func (h *handles) set(connection int32, networkID uint16, value int32) {
	page := h.pages.Get(pageOf(connection, networkID))
	if page == nil {
		page = new([pageSize]int32)
		h.pages.Set(pageOf(connection, networkID), page)
	}
	page[networkID%pageSize] = value
}
