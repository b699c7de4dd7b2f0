package client

import (
	"cmp"
	"fmt"
	"io"
	"io/fs"
	"path"

	"brickshark/decode/lego/gamedata/pack"
)

// packs opens each pack and the index at most once, when first needed. The index only says where to look first,
// since it may be missing or older than the packs.
type packs struct {
	all    []*archive
	byName map[string]*archive // without the folder

	indexName    string
	indexContent *io.SectionReader // nil once read
	index        *pack.Index
	indexErr     error
}

type archive struct {
	name    string
	content *io.SectionReader
	pack    *pack.Pack
	err     error
}

// add takes note of a file if it is a pack or an index.
func (p *packs) add(name string, content *io.SectionReader) {
	const usualIndex = "primary.pki"
	switch base := path.Base(name); path.Ext(base) {
	case ".pk":
		if p.byName == nil {
			p.byName = map[string]*archive{}
		}
		a := &archive{name: base, content: content}
		p.all, p.byName[base] = append(p.all, a), cmp.Or(p.byName[base], a)
	case ".pki":
		if p.indexName == "" || base == usualIndex && p.indexName != usualIndex {
			p.indexName, p.indexContent = base, content
		}
	}
}

func (p *packs) read(key pack.Key) ([]byte, error) {
	listed := p.listedIn(key)
	failure := fs.ErrNotExist
	if a := p.byName[listed]; a != nil {
		if data, err := a.read(key); !absent(err) {
			return data, err
		}
		if a.err != nil {
			failure = fmt.Errorf("its pack %s: %w", a.name, a.err)
		}
	} else if listed != "" {
		failure = fmt.Errorf("its pack %s: %w", listed, fs.ErrNotExist)
	}
	for _, a := range p.all {
		if data, err := a.read(key); !absent(err) {
			return data, err
		}
	}
	return nil, failure
}

// listedIn is the pack that the index gives for a file, or "".
func (p *packs) listedIn(key pack.Key) string {
	if p.indexContent != nil {
		var data []byte
		data, p.indexErr = readWhole(p.indexContent)
		if p.indexErr == nil {
			p.index, p.indexErr = pack.ParseIndex(data)
		}
		p.indexContent = nil
	}
	if p.index != nil {
		if name, ok := p.index.Find(key); ok {
			return path.Base(normal(name))
		}
	}
	return ""
}

// read treats a pack that cannot be opened as an empty one.
func (a *archive) read(key pack.Key) ([]byte, error) {
	if a.pack == nil && a.err == nil {
		a.pack, a.err = pack.Open(a.content)
	}
	if a.err != nil {
		return nil, fs.ErrNotExist
	}
	data, err := a.pack.Read(key)
	if err != nil && !absent(err) {
		err = fmt.Errorf("in %s: %w", a.name, err)
	}
	return data, err
}

func (p *packs) notices() (notices []string) {
	if p.indexErr != nil {
		notices = append(notices, fmt.Sprintf("The packs are searched without %s: %v.", p.indexName, p.indexErr))
	}
	var broken []*archive
	for _, a := range p.all {
		if a.err != nil {
			broken = append(broken, a)
		}
	}
	if len(broken) == 1 {
		notices = append(notices, fmt.Sprintf("The pack %s cannot be read: %v.", broken[0].name, broken[0].err))
	} else if len(broken) > 1 {
		notices = append(notices, fmt.Sprintf("%d packs cannot be read, such as %s: %v.", len(broken), broken[0].name, broken[0].err))
	}
	return notices
}
