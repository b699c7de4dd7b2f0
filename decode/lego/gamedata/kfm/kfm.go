// Package kfm reads which mesh an animation set belongs to. It is not public API and may change.
//
// A file is a line with its version, one byte, and the mesh's path as a u32 length and bytes. The animations that
// follow are not read.
package kfm

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"path"
	"strings"
	"unicode"
)

const (
	// MaxPath is the most bytes that the mesh's path may have.
	MaxPath = 1024

	magic      = ";Gamebryo KFM File Version "
	maxVersion = 32
)

// Set is an animation set.
type Set struct {
	Version string
	Mesh    string // the NIF's path from the set's folder, as stored
}

// Sniff reports whether a file that starts like this is a KFM.
func Sniff(start []byte) bool { return bytes.HasPrefix(start, []byte(magic)) }

// Parse reads the start of a file.
func Parse(data []byte) (Set, error) {
	if !Sniff(data) {
		return Set{}, errors.New("it is not a KFM animation set")
	}
	cutShort := errors.New("the animation set is cut short")
	line, rest, _ := bytes.Cut(data[len(magic):], []byte("\n"))
	version := strings.TrimSpace(string(line[:min(len(line), maxVersion)]))
	if !strings.HasPrefix(version, "2.") || !strings.HasSuffix(version, "b") {
		return Set{}, fmt.Errorf("the animation set has version %q, and only the binary form of version 2 is read", version)
	}
	const pathAt = 5
	if len(rest) < pathAt {
		return Set{}, cutShort
	}
	length := binary.LittleEndian.Uint32(rest[1:])
	if length > MaxPath {
		return Set{}, fmt.Errorf("the animation set's mesh has a path of more than %d bytes", MaxPath)
	}
	if int(length) > len(rest)-pathAt {
		return Set{}, cutShort
	}
	mesh := string(rest[pathAt : pathAt+length])
	if mesh == "" || strings.ContainsFunc(mesh, unicode.IsControl) {
		return Set{}, errors.New("the animation set names no mesh")
	}
	return Set{Version: version, Mesh: mesh}, nil
}

// MeshPath is the mesh's path below res, given the set's own.
func (s Set) MeshPath(setPath string) (string, error) {
	slashed := strings.NewReplacer(`\`, "/").Replace
	found := path.Join(path.Dir(slashed(setPath)), slashed(s.Mesh))
	if found == ".." || strings.HasPrefix(found, "../") {
		return "", fmt.Errorf("the animation set's mesh, %s, lies outside res", s.Mesh)
	}
	return found, nil
}
