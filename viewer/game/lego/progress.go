package lego

import (
	books "brickshark/viewer/game/lego/progress"
	"brickshark/viewer/index"
	"brickshark/viewer/progress"
)

var _ progress.Bookkeeper = Game{}

func (Game) NewBooks(x *index.Index) progress.Books { return books.New(x) }
