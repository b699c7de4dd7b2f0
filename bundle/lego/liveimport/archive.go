package liveimport

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/klauspost/compress/zip"

	"brickshark/bundle"
	"brickshark/bundle/format"
)

// MaxInflatedSize is the most that one zip's packets may add up to. An hour of play is about 20 MB.
const MaxInflatedSize = 1 << 30

// PacketName is an example of an entry's name.
const PacketName = "12_1001-50000_[53-05-00-00].bin"

// archive is one zip: the traffic of one connection.
type archive struct {
	given   string  // its name
	name    string  // that in lower case
	entries []entry // in play order
	skipped int
}

// entry is one packet, in a file named like "19_50150-2004_2_[53-04-00-02].bin": the datagram's number, the ports
// from and to, and the packet's place in the datagram. The parts of a split packet also come "joined".
type entry struct {
	file                   *zip.File
	number, part, from, to uint64
}

var (
	entryName = regexp.MustCompile(`(?i)(?:^|[/\\])(\d+)_(\d+)-(\d+)(?:_(\d+|joined))?_\[[^/\\]*$`)
	fragment  = regexp.MustCompile(`(?i)\(\d+of\d+\)`)
	worldName = regexp.MustCompile(`world(\d*)_traffic`)
)

const encrypted = 1

func listEntries(file io.ReaderAt, size int64) ([]*zip.File, error) {
	reader, err := zip.NewReader(file, size)
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) { // no path is ever used
		return nil, errors.New("it is not a zip file, or it is cut short or damaged")
	}
	return reader.File, nil
}

// HoldsTraffic reports whether a file is a zip with an entry that is named like a packet.
func HoldsTraffic(file io.ReaderAt, size int64) bool {
	files, err := listEntries(file, size)
	return err == nil && slices.ContainsFunc(files, func(file *zip.File) bool { return entryName.MatchString(file.Name) })
}

func openArchive(source format.TrafficZip) (*archive, error) {
	files, err := listEntries(source.File, source.Size)
	if err != nil {
		return nil, err
	}
	a := &archive{given: source.Name, name: strings.ToLower(source.Name)}
	total := uint64(0)
	for _, file := range files {
		match := entryName.FindStringSubmatch(file.Name)
		if match == nil || fragment.MatchString(file.Name) || file.UncompressedSize64 == 0 || file.Flags&encrypted != 0 {
			if !file.FileInfo().IsDir() {
				a.skipped++
			}
			continue
		}
		total += min(file.UncompressedSize64, bundle.MaxPacketSize)
		if total > MaxInflatedSize {
			return nil, errors.New("its packets add up to more than the limit of 1 GiB")
		}
		a.entries = append(a.entries, entry{file, number(match[1], 0), number(match[4], 1), number(match[2], 0), number(match[3], 0)})
	}
	if len(a.entries) == 0 {
		return nil, errors.New("it holds no packets: no readable entry is named like " + PacketName)
	}
	slices.SortStableFunc(a.entries, func(x, y entry) int {
		return cmp.Or(cmp.Compare(x.number, y.number), cmp.Compare(x.part, y.part))
	})
	for _, e := range a.entries {
		if _, err = e.read(); err == nil {
			return a, nil
		}
	}
	return nil, fmt.Errorf("none of its %d packets could be inflated; the last is %q", len(a.entries), err)
}

// isCopyOf reports whether two zips hold the same packets, as one that was downloaded twice does.
func (a *archive) isCopyOf(other *archive) bool {
	return slices.EqualFunc(a.entries, other.entries, func(x, y entry) bool {
		return x.file.Name == y.file.Name && x.file.CRC32 == y.file.CRC32
	})
}

var copySuffix = regexp.MustCompile(`(?: ?\(\d+\))?\.zip$`)

// comparePlayOrder puts "x (2).zip" after "x.zip" and before "x (10).zip".
func comparePlayOrder(a, b *archive) int {
	stem := func(a *archive) string { return copySuffix.ReplaceAllString(a.name, "") }
	return cmp.Or(cmp.Compare(a.rank(), b.rank()), strings.Compare(stem(a), stem(b)),
		cmp.Compare(len(a.name), len(b.name)), strings.Compare(a.name, b.name))
}

func number(digits string, otherwise uint64) uint64 {
	if n, err := strconv.ParseUint(digits, 10, 63); err == nil {
		return n
	}
	return otherwise
}

// rank puts archives in play order: logging in, picking a character, then the worlds by number.
func (a *archive) rank() uint64 {
	switch match := worldName.FindStringSubmatch(a.name); {
	case strings.HasPrefix(a.name, "auth"):
		return 0
	case strings.HasPrefix(a.name, "char"):
		return 1
	case match != nil:
		return 2 + number(match[1], 0)
	}
	return 1000
}

// read returns the packet, up to what a record can hold.
func (e *entry) read() ([]byte, error) {
	content, err := e.file.Open()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", e.file.Name, err)
	}
	defer content.Close()
	data, err := io.ReadAll(io.LimitReader(content, bundle.MaxPacketSize+1))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", e.file.Name, err)
	}
	return data[:min(len(data), bundle.MaxPacketSize)], nil
}

// time is the entry's DOS timestamp, which has no zone and steps of two seconds, read as UTC.
func (e *entry) time() int64 {
	return e.file.ModTime().UnixMicro() //nolint:staticcheck // Modified would prefer an extended timestamp
}
