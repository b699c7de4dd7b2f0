package filter

import "brickshark/decode/packet"

// mayHave is false only if no packet of the kind has the field. So far every kind is read.
func mayHave(packet.ID, path) bool { return true }

func fieldNames() []string { return nil }
