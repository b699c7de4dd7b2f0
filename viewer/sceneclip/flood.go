package sceneclip

import (
	"slices"

	"brickshark/world3d/voxel"
)

// blockCoder codes the blocks that can be seen. The reader finds out by itself which those are, so that the rest cost nothing.
type blockCoder struct {
	*mixer
	blocks int
}

// flood starts at the sky and at the anchors, and goes on through each block that is not opaque or that changes. It takes
// them layer by layer from the top, but turns back at once for those that it has passed.
func (b *blockCoder) flood(p *piece) {
	g := p.grid
	isReached, isChanging := make([]bool, len(g.cells)), map[int]bool{}
	for _, change := range p.changes {
		index := g.indexOf(change.place)
		b.require("change of a block", index >= 0 && change.time >= p.loads[positionOf(change.place).Column()]-1)
		isChanging[index] = true
	}
	var next int // the first cell that the sweep has yet to pass
	var due []int
	reach := func(index int) {
		if index >= 0 && !isReached[index] {
			isReached[index] = true
			if index < next {
				due = append(due, index)
			}
		}
	}
	for number := range g.shafts {
		reach(number)
	}
	for _, anchor := range p.anchors {
		reach(g.indexOf(anchor))
	}
	for next < len(g.cells) && b.err == nil {
		if isReached[next] {
			due = append(due[:0], next)
		}
		for next++; len(due) > 0 && b.err == nil; {
			index := due[len(due)-1]
			due = due[:len(due)-1]
			number, y := g.locate(index)
			var c cell
			if !b.reading {
				c = p.source(g.shafts[number].at(y))
			}
			g.cells[index] = b.cell(c, g, number, y)
			if g.cells[index].class() == opaque && !isChanging[index] {
				continue
			}
			reach(g.index(number, y-1))
			reach(g.index(number, y+1))
			for _, beside := range g.near[number][:south+1] {
				reach(g.index(int(beside), y))
			}
		}
	}
}

// cell codes a class, and then a block: as that of a neighbour of its class, or else bit by bit.
func (b *blockCoder) cell(c cell, g *grid, number, y int) cell {
	b.blocks++
	if b.blocks > maxBlocks {
		b.fail(ErrTooLarge)
	}
	near := &g.near[number]
	beside := func(way int) cell { return g.at(int(near[way]), y) }
	above := func(way int) cell { return g.at(int(near[way]), y+1) }
	w, n, up := beside(west), beside(north), g.at(number, y+1)
	touching := classes(w, n, beside(east), beside(south), up, g.at(number, y-1))
	layer := classes(beside(northWest), beside(northEast), beside(farWest), beside(farNorth))
	over := classes(above(west), above(north), above(east), above(south))
	blocks := hash(uint32(w), uint32(n), uint32(up))
	contexts := []uint32{
		touching, hash(touching, layer), hash(touching, over), hash(touching, layer, over, classes(above(northEast), g.at(number, y+2))),
		hash(blocks, touching), hash(uint32(y), classes(up)), hash(uint32(up), uint32(above(east)), uint32(above(south)), classes(w, n)),
	}
	class := seeThrough
	if b.ask(isOpaque, c.class() == opaque, contexts...) {
		class = opaque
	} else if b.ask(isEmpty, c.class() == empty, contexts...) {
		return empty
	}
	neighbours := []cell{w, n, up, beside(northEast), beside(east), beside(south), above(west), above(north), above(east), above(south)}
	for i, guess := range neighbours {
		if guess.class() != class || slices.Contains(neighbours[:i], guess) {
			continue
		}
		var alike uint32
		for _, other := range neighbours {
			alike <<= 1
			if other == guess {
				alike++
			}
		}
		it := uint32(guess)
		if b.ask(isAsNeighbour, c == guess, it, hash(alike, touching), hash(it, uint32(up)), hash(it, blocks), hash(it, uint32(y))) {
			return guess
		}
	}
	node := uint32(1)
	for shift := 15; shift >= 0; shift-- {
		at := hash(node, uint32(class))
		isSet := b.ask(bitOfBlock, c>>shift&1 == 1, uint32(shift), at, hash(at, uint32(up)), hash(at, uint32(y)))
		node <<= 1
		if isSet {
			node++
		}
	}
	return class | cell(voxel.Block(node))
}

func classes(cells ...cell) (packed uint32) {
	for _, c := range cells {
		packed = packed<<2 | uint32(c>>16)
	}
	return packed
}
