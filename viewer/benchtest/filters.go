package benchtest

// Filter is a question for benchmarks to time.
type Filter struct{ Name, Text string }

// Filters are one of each sort that has to read packets. They select few records, so that listing those costs little.
func (c Capture) Filters() []Filter {
	common := "fields.position.x"
	switch c.Source {
	case Asheron, AsheronLong:
		common = "fields.objectId" // few of its messages have a position
	case Minecraft, MinecraftLong:
		common = "fields.x"
	}
	return []Filter{
		{"rare", "fields.health < 2"},
		{"common", common + " == 7777777"},
		{"negated", common + " and not " + common + " != 7777777"},
		{"text", `fields contains "race me"`},
		{"any-value", "fields == 7777777"},
	}
}
