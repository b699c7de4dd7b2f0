package userdata

import "brickshark/viewer/game"

// SavedParser is a game.Game whose importers also read what a server has saved. That is its players' data, so it is
// never stored, and captures are not opened with it.
type SavedParser interface {
	// IsSaved tells that from the other things that an importer makes.
	IsSaved(tables []byte) bool
	// ParseSaved gives a pointer.
	ParseSaved(tables []byte) (saved game.Data, notices []string, err error)
}

// SavedFile is what the page shows of the server's file.
type SavedFile struct {
	Name    string   `json:"name"`
	Notices []string `json:"notices"`
}

// UseSaved reports false for a file that is for Use.
func (f *Files) UseSaved(imported ImportedFile) (isSaved bool, err error) {
	parser, found := game.First[SavedParser](f.games)
	if !found || !parser.IsSaved(imported.Tables) {
		return false, nil
	}
	saved, notices, err := parser.ParseSaved(imported.Tables)
	if err == nil {
		f.saved, f.savedFile = saved, &SavedFile{imported.Name, append([]string{}, notices...)}
	}
	return true, err
}

// Saved is the server's file as its game has read it, or nil.
func (f *Files) Saved() game.Data { return f.saved }

// CloseSaved lets go of that file alone.
func (f *Files) CloseSaved() GameData {
	f.saved, f.savedFile = nil, nil
	return f.Status()
}
