package filter

import (
	"strings"
	"unicode"
)

// nearest is the candidate that word is most likely a slip for, or "".
func nearest(word string, candidates []string) string {
	return nearestWithin(min(len(word)/4+1, 4), word, candidates)
}

// veryNear is nearest where the word may well be meant as it stands, as in a search for text.
func veryNear(word string, candidates []string) string {
	if len(word) < 3 {
		return nearestWithin(0, word, candidates)
	}
	return nearestWithin(min(len(word)/8+1, 3), word, candidates)
}

func nearestWithin(mostEdits int, word string, candidates []string) (near string) {
	word = strings.ToLower(word)
	for _, candidate := range candidates {
		if max(len(word)-len(candidate), len(candidate)-len(word)) > mostEdits {
			continue
		}
		if edits := editDistance(word, strings.ToLower(candidate)); edits <= mostEdits {
			near, mostEdits = candidate, edits-1
		}
	}
	return near
}

// phrases lists each run of whole words in some texts: "A_B" has "A", "A_B" and "B".
func phrases(texts []string) (runs []string) {
	for _, text := range texts {
		var starts []int
		inWord := false
		for at, r := range text + " " {
			isLetter := unicode.IsLetter(r) || unicode.IsDigit(r)
			if isLetter && !inWord {
				starts = append(starts, at)
			} else if !isLetter && inWord {
				for _, start := range starts {
					runs = append(runs, text[start:at])
				}
			}
			inWord = isLetter
		}
	}
	return runs
}

// editDistance counts two swapped letters as one edit.
func editDistance(a, b string) int {
	older, old, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for i := 0; i <= len(a); i++ {
		older, old, row = old, row, older
		for j := range row {
			if i == 0 || j == 0 {
				row[j] = i + j
				continue
			}
			row[j] = min(old[j], row[j-1], old[j-1]) + 1
			if a[i-1] == b[j-1] {
				row[j] = min(row[j], old[j-1])
			} else if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
				row[j] = min(row[j], older[j-2]+1)
			}
		}
	}
	return row[len(b)]
}
