package lego

import (
	"brickshark/viewer/audit"
	"brickshark/viewer/game/lego/conduct"
	"brickshark/viewer/index"
)

var _ audit.Auditor = Game{}

func (Game) Judge(x *index.Index, report *audit.Report) audit.Judge { return conduct.New(x, report) }
