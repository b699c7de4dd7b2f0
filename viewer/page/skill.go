package page

import (
	"strings"

	"brickshark/decode/wire"
	"brickshark/viewer/skills"
	"brickshark/viewer/summary"
)

// addSkill puts the tree of a skill's stream above a packet's other fields, or says why there is none.
func (c *capture) addSkill(detail *Detail, packet summary.Packet) {
	if !skills.In(c.Index, c.KindAt(packet.Index).ID) {
		return
	}
	skill := skills.Of(c.Index, packet.Index, packet.Record)
	if skill == nil {
		detail.Problem = strings.TrimSpace(detail.Problem + " " + skills.Missing(c.Index))
		return
	}
	nodes := c.nodes(packet, &wire.Field{Children: []*wire.Field{skill.TreeIn(packet.Root)}}, "")
	nodes[0].Quiet, nodes[0].Note = false, strings.Trim(nodes[0].Note+": "+detail.Gist, ": ")
	detail.Fields = append(nodes, detail.Fields...)
	detail.Problem = strings.TrimSpace(detail.Problem + " " + skill.Problem)
}
