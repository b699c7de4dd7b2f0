package scrub_test

import (
	"bytes"
	"encoding/binary"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"brickshark/bundle"
	"brickshark/bundle/bundletest"
	"brickshark/bundle/lego/scrub"
	"brickshark/decode/fixtures"
	"brickshark/decode/lego/replica"
)

func portable(records []bundle.Record, registry replica.Registry) []byte {
	file, _ := export(bundle.Metadata{"kept": true}, records, scrub.Options{Registry: registry})
	return file
}

func occurrences(records []bundle.Record, needle []byte) (count int) {
	for _, record := range records {
		count += bundletest.NewHaystack(record.Data).Count(needle)
	}
	return count
}

func littleEndian(value any) []byte {
	return fixtures.Must(binary.Append(nil, binary.LittleEndian, value))
}

func TestAPortableBundleHasNoSecretAccountOrRealID(t *testing.T) {
	for _, run := range fixtures.Runs {
		for _, registry := range []replica.Registry{registry, nil} {
			before := bundletest.Run(run)
			after := bundletest.Records(portable(before, registry))
			for k, account := range fixtures.Expect(run).Accounts {
				for _, text := range slices.Concat(account.SessionKeys, account.WrongPasswordsTried, []string{account.Password, account.Username}) {
					if wide := littleEndian(utf16.Encode([]rune(text))); occurrences(before, wide) == 0 || occurrences(after, wide) > 0 {
						t.Errorf("%s: %s is there %d times before and %d after", run, text, occurrences(before, wide), occurrences(after, wide))
					}
				}
				id, placeholder := littleEndian(account.CharacterID), littleEndian(int64(scrub.PlaceholderBase+k+1))
				was, left, now := occurrences(before, id), occurrences(after, id), occurrences(after, placeholder)
				if left+now != was || left > was/10 || len(after) != len(before) {
					t.Errorf("%s: of %d IDs, %d are left and %d replaced", run, was, left, now)
				}
			}
		}
	}
}

func TestPortableMetadata(t *testing.T) {
	records := bundletest.Run("two-players")
	// Bexley now comes first, yet has the higher ID.
	file := portable(append(slices.Clone(records[91:120]), records[:91]...), nil)
	text := string(fixtures.Must(fixtures.Must(bundle.NewReader(bytes.NewReader(file), int64(len(file)))).Metadata().JSON()))
	for _, want := range []string{
		`"ids":{"account#1":{"kind":"account","placeholder":1},"account#2":{"kind":"account","placeholder":2},` +
			`"char#1":{"kind":"character","placeholder":"2300706090888724482"},"char#2":{"kind":"character","placeholder":"2300706090888724481"}}`,
		`"setup":{"characters":[{"name":"Bexley","placeholder":"2300706090888724482","symbol":"char#1","xml":"<obj v=`,
		`"fdbChecksum":"0123456789abcdef0123456789abcdef"`, `"kept":true,"portable":true`, `"zones":{"1000":3407906}`, `<char cc=`,
	} {
		if !strings.Contains(text, want) {
			t.Errorf("%s is not in %.700s", want, text)
		}
	}
}

func TestRedactionZeroesWhatDarkflameServerDoes(t *testing.T) {
	var redactor scrub.Redactor
	records := bundletest.Run("two-players")
	for i, zeroed := range map[int][][2]int{2: {{8, 66}, {74, 82}}, 3: {{279, 66}, {415, 33}}, 6: {{74, 66}}, 17: nil} {
		record, want := records[i], slices.Clone(records[i].Data)
		for _, r := range zeroed {
			clear(want[r[0]:][:r[1]])
		}
		if !redactor.Redact(&record) || !bytes.Equal(record.Data, want) {
			t.Errorf("record %d became %x", i, record.Data)
		}
		record.Data = records[i].Data[:len(want)-10]
		if redactor.Redact(&record) != (zeroed == nil) {
			t.Errorf("record %d, cut short, is kept or dropped wrongly", i)
		}
	}
}

func TestASecretInsideAWrapperIsRedacted(t *testing.T) {
	login := bundletest.Run("two-players")[3]
	login.Data, login.Bits = append([]byte("\x53\x02\x00\x30\x00\x00\x00\x00targetID"), login.Data...), 0
	if !new(scrub.Redactor).Redact(&login) || !bytes.Equal(login.Data[16+279:][:66], make([]byte, 66)) {
		t.Errorf("got %x", login.Data)
	}
}

func TestSecretsInOddPlaces(t *testing.T) {
	wrapper, login := []byte("\x53\x02\x00\x30\x00\x00\x00\x00targetID"), bundletest.Run("two-players")[2]
	if nested := (bundle.Record{Data: slices.Concat(wrapper, wrapper, login.Data)}); new(scrub.Redactor).Redact(&nested) {
		t.Error("a wrapper that is not opened was kept")
	}
	command := utf16.Encode([]rune("/Join hunter2"))
	typed := bundle.Record{Data: slices.Concat(
		[]byte("\x53\x04\x00\x05\x00\x00\x00\x00objectID\x52\x03\x00\x00\x00\x00"), littleEndian(uint32(len(command))), littleEndian(command))}
	if !new(scrub.Redactor).Redact(&typed) || bytes.Contains(typed.Data, littleEndian(command[6:])) {
		t.Errorf("got %q", typed.Data)
	}
}
